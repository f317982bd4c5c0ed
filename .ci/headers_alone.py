"""Checks that each of the library's headers compiles with nothing but what it includes.

Usage: headers_alone.py COMPILER FLAG...
Headers are compiled in chains, where each includes the one before it. So none sees more than it would see alone, and
what they share is parsed once. clang finishes each link as a precompiled header, with all its templates instantiated.
"""

import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include"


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
        for inner in sorted(included_by(header)):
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


def compiles(chain: list[Path], command: list[str]) -> bool:
    def run(headers: list[Path], *flags: str) -> bool:
        source = "".join(f'#include "{header}"\n' for header in headers)
        return subprocess.run([*command, f"-I{INCLUDE}", *flags, "-"], input=source, text=True).returncode == 0

    if "clang" not in command[0]:
        return run(chain, "-fsyntax-only", "-x", "c++")
    with tempfile.TemporaryDirectory() as folder:
        so_far: list[str] = []
        for number, header in enumerate(chain):
            link = f"{folder}/{number}.pch"
            if not run([header], *so_far, "-fpch-instantiate-templates", "-o", link, "-x", "c++-header"):
                return False
            so_far = ["-include-pch", link]
            if not run([], *so_far, "-fsyntax-only", "-x", "c++"):  # Some warnings wait for the end of a file.
                return False
    return True


def main(command: list[str]) -> int:
    headers = sorted(INCLUDE.rglob("*.hpp"))
    chains = fewest_chains(headers)
    failures = sum(not compiles(chain, command) for chain in chains)
    print(f"{len(headers)} headers in {len(chains)} chains, of which {failures} failed")
    return 1 if failures or not headers else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
