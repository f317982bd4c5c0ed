"""Checks that each of the library's headers compiles with nothing but what it includes.

Usage: headers_alone.py COMPILER FLAG...
Headers are compiled in chains, where each includes the one before it. So none sees more than it would see alone, and
what they share is parsed once.
"""

import functools
import re
import subprocess
import sys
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
    source = "".join(f'#include "{header}"\n' for header in chain)
    flags = [f"-I{INCLUDE}", "-fsyntax-only", "-x", "c++", "-"]
    return subprocess.run(command + flags, input=source, text=True).returncode == 0


def main(command: list[str]) -> int:
    headers = sorted(INCLUDE.rglob("*.hpp"))
    chains = fewest_chains(headers)
    failures = sum(not compiles(chain, command) for chain in chains)
    print(f"{len(headers)} headers in {len(chains)} chains, of which {failures} failed")
    return 1 if failures or not headers else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
