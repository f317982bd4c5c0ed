#!/usr/bin/python3
"""Fails unless docs/reference.md names every public name of the library, and has no entry for one that is gone.

Usage: reference.py [COMPILER FLAGS]

An entry is a table row whose first cell is code, or all that is under a heading that is code. A name in namespace urge
needs an entry. A member needs one too, or to stand as code in the entry of its type.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index, TranslationUnit

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/reference.md"
TYPES = {CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.CLASS_TEMPLATE, CursorKind.ENUM_DECL,
         CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION}
OTHERS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD, CursorKind.FIELD_DECL,
          CursorKind.VAR_DECL, CursorKind.ENUM_CONSTANT_DECL, CursorKind.TYPE_ALIAS_DECL, CursorKind.CONCEPT_DECL,
          CursorKind.TYPE_ALIAS_TEMPLATE_DECL}
NAME = re.compile(r"[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*")


def parse(flags: list[str]) -> Cursor:
    source = "".join(f'#include "{header}"\n' for header in sorted((ROOT / "include/urge").rglob("*.hpp"))
                     if "implementation" not in str(header.relative_to(ROOT)))
    unit = Index.create().parse("all.cpp", ["-std=c++20", "-DURGE_COMPILED", f"-I{ROOT}/include", *flags], [("all.cpp", source)],
                                TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    if errors := [str(found) for found in unit.diagnostics if found.severity >= Diagnostic.Error]:
        sys.exit("\n".join(errors))
    return unit.cursor


def needs_naming(child: Cursor, scope: Cursor) -> bool:
    """Not operators, constructors, iterators or overrides, nor a definition that stands apart from its declaration."""
    if child.kind == CursorKind.NAMESPACE:
        return child.spelling != "detail"
    return (child.kind in TYPES | OTHERS and NAME.fullmatch(child.spelling) is not None
            and child.spelling not in ("Iterator", scope.spelling) and child.semantic_parent == child.lexical_parent
            and not any(part.kind == CursorKind.CXX_OVERRIDE_ATTR for part in child.get_children()))


def names_in(scope: Cursor, prefix: str) -> Iterator[str]:
    """What a type inherits from `detail` counts as its own."""
    for child in scope.get_children():
        if child.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED):
            continue
        if child.kind == CursorKind.CXX_BASE_SPECIFIER:
            if "detail::" in child.type.spelling:
                base = [part for part in child.get_children() if part.kind == CursorKind.TEMPLATE_REF]
                yield from names_in((base[0] if base else child).referenced.get_definition(), prefix)
        elif child.kind == CursorKind.NAMESPACE and child.spelling == "exact_maths":  # It is inline.
            yield from names_in(child, prefix)
        elif needs_naming(child, scope):
            yield prefix + child.spelling
            if child.kind not in OTHERS:
                yield from names_in(child.get_definition() or child, f"{prefix}{child.spelling}::")


def public_names(unit: Cursor) -> set[str]:
    spaces = (child for child in unit.get_children() if child.kind == CursorKind.NAMESPACE and child.spelling == "urge")
    return {name for space in spaces for name in names_in(space, "")}


def code_in(text: str) -> list[str]:
    return re.findall(r"`([^`]+)`", text)


def entries(page: str) -> dict[str, set[str]]:
    """For each name with an entry, the words that stand as code in it."""
    found: dict[str, set[str]] = defaultdict(set)
    section: list[str] = []
    for line in page.splitlines():
        is_heading = line.startswith("#")
        head = line if is_heading else line.split("|")[1] if line.startswith("| `") else ""
        named = [match[0] for code in code_in(head) if (match := NAME.match(code)) and not code.startswith("URGE_")]
        if is_heading:
            section, named = named, []
        for name in section + [f"{owner}::{name}" for owner in section for name in named] if section else named:
            found[name].update(word for code in code_in(line) for word in re.findall(r"\w+", code))
    return found


def main() -> int:
    names = public_names(parse(sys.argv[1:]))
    listed = entries(PAGE.read_text(encoding="utf-8"))
    problems = [f"has an entry for urge::{name}, which is not public" for name in sorted(listed.keys() - names)]
    for name in sorted(names - listed.keys()):
        owner, _, member = name.rpartition("::")
        if member not in listed.get(owner, ()):
            problems.append(f"does not name urge::{name}")
    for problem in problems:
        print(f"docs/reference.md {problem}")
    print(f"{len(names)} public names, {len(problems)} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
