#!/usr/bin/env python3
"""Fails if a link in the manual leads to no file or heading, or if its table of contents lacks a page."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONTENTS = ROOT / "docs/README.md"


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[str]:
    return [link for link in re.findall(r"\]\(([^) ]+)\)", prose_of(page)) if "://" not in link]


def problems() -> Iterator[str]:
    pages = sorted(ROOT.glob("docs/*.md"))
    for page in [ROOT / "README.md", *pages, *sorted(ROOT.glob("examples/*/README.md"))]:
        for link in links_of(page):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.relative_to(ROOT)}: the link to {link} leads nowhere"
    for page in pages:
        if page != CONTENTS and page.name not in links_of(CONTENTS):
            yield f"docs/README.md does not list {page.name}"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
