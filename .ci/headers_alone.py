"""Checks that each of the library's headers compiles with nothing but what it includes.

Usage: headers_alone.py COMPILER FLAG...
They are compiled in the compiled mode, whose own builds cover the definitions in implementation/. So that what they share
is parsed once, each starts from the largest precompiled header that it includes anyway, and they go in chains in which
each includes the one before it. None sees more than it would see alone.
"""

import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include"
PRECOMPILED = [INCLUDE / "urge" / name for name in (
    "core/memory.hpp", "core/result.hpp", "decide/brain.hpp", "decide/state/mind_view.hpp", "json/problems.hpp",
    "inspect/prove/term.hpp", "imgui/model/session.hpp")]
# The entry headers that no other check compiles alone in the default mode.
HEADER_ONLY = [["testing.hpp", "tools.hpp"], ["plot.hpp"]]


@functools.cache
def included_by(header: Path) -> frozenset[Path]:
    """The library's headers that `header` includes, at any depth, before it declares anything."""
    opening = re.split(r"^(?:namespace|#if)", header.read_text(), maxsplit=1, flags=re.MULTILINE)[0]
    direct = {(header.parent / name).resolve() for name in re.findall(r'#include "(.+\.hpp)"', opening)}
    direct |= {INCLUDE / name for name in re.findall(r"#include <(urge/.+\.hpp)>", opening)}
    return frozenset(direct.union(*map(included_by, direct)))


def fewest_chains(headers: list[Path]) -> list[list[Path]]:
    """Gives as many headers as can have one a follower of their own, by bipartite matching."""
    follower: dict[Path, Path] = {}

    def attach(header: Path, tried: set[Path]) -> bool:
        for inner in sorted(included_by(header).intersection(headers)):
            if inner not in tried:
                tried.add(inner)
                if inner not in follower or attach(follower[inner], tried):
                    follower[inner] = header
                    return True
        return False

    chains = [[header] for header in headers if not attach(header, set())]
    for chain in chains:
        while chain[-1] in follower:
            chain.append(follower[chain[-1]])
    assert sorted(sum(chains, [])) == headers
    return chains


def base_of(header: Path) -> Path | None:
    bases = [base for base in PRECOMPILED if base in included_by(header)]
    return max(bases, key=lambda base: len(included_by(base)), default=None)


def compiles(chain: list[Path], command: list[str]) -> bool:
    source = "".join(f'#include "{header}"\n' for header in chain)
    return subprocess.run([*command, "-fsyntax-only", "-x", "c++", "-"], input=source, text=True).returncode == 0


def precompiled(base: Path | None, command: list[str], folder: Path) -> list[str]:
    """The command that starts from `base`. g++ and clang both look for the result beside the file that is included."""
    if base is None:
        return command
    file = folder / f"{base.stem}.hpp"
    file.write_text(f'#include "{base}"\n')
    once = ["-fpch-instantiate-templates"] if "clang" in command[0] else []
    subprocess.run([*command, *once, "-x", "c++-header", str(file), "-o", f"{file}.gch"], check=True)
    return [*command, "-Winvalid-pch", "-include", str(file)]


def main(arguments: list[str]) -> int:
    header_only = [*arguments, f"-I{INCLUDE}"]
    command = [*header_only, "-DURGE_COMPILED"]
    headers = sorted(path for path in INCLUDE.rglob("*.hpp") if "implementation" not in (path.stem, path.parent.name))
    chain_count = failures = 0
    for base in (None, *PRECOMPILED):
        chains = fewest_chains([header for header in headers if base_of(header) == base])
        with tempfile.TemporaryDirectory() as folder:
            from_base = precompiled(base, command, Path(folder))
            failures += sum(not compiles(chain, from_base) for chain in chains)
        chain_count += len(chains)
    failures += sum(not compiles([INCLUDE / "urge" / name for name in chain], header_only) for chain in HEADER_ONLY)
    print(f"{len(headers)} headers in {chain_count} chains, of which {failures} failed")
    return 1 if failures or not headers else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
