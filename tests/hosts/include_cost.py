#!/usr/bin/env python3
"""Reports what it costs to compile a file that only includes one header: the least CPU time, and the peak memory."""

import argparse
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
OURS = "urge/urge.hpp"
YARDSTICK = "nlohmann/json.hpp"


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def measure(compiler: str, header: str) -> Cost:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as source:
        print(f"#include <{header}>", file=source, flush=True)
        command = [compiler, "-std=c++20", f"-I{INCLUDE}", "-isystem/usr/include/imgui", "-c", source.name, "-o", os.devnull]
        _, status, usage = os.wait4(os.posix_spawnp(compiler, command, os.environ), 0)
    if status != 0:
        sys.exit(f"{compiler} cannot compile <{header}>")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def report(compilers: list[str], headers: list[str], rounds: int) -> dict[tuple[str, str], Cost]:
    pairs = [(compiler, header) for compiler in compilers for header in headers]
    # The headers take turns, so that a busy spell slows them all.
    runs = [{pair: measure(*pair) for pair in pairs} for _ in range(rounds)]
    costs = {pair: min(run[pair] for run in runs) for pair in pairs}
    print(f"| header | {' | '.join(compilers)} |\n|{'---|' * (len(compilers) + 1)}")
    for header in headers:
        print(f"| `<{header}>` | {' | '.join(str(costs[compiler, header]) for compiler in compilers)} |")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="*", default=["g++", "clang++-22"], metavar="COMPILER")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N", help="by default 5")
    parser.add_argument("--guard", action="store_true",
                        help=f"only fail if <{OURS}> takes more memory than <{YARDSTICK}>: unlike time, that repeats")
    arguments = parser.parse_args()
    if not arguments.guard:
        entries = sorted(f"urge/{path.name}" for path in INCLUDE.glob("urge/*.hpp") if path.name != "urge.hpp")
        report(arguments.compilers, [YARDSTICK, OURS, *entries], arguments.rounds)
        return
    costs = report(arguments.compilers, [YARDSTICK, OURS], 1)
    for compiler in arguments.compilers:
        if costs[compiler, OURS].mebibytes >= costs[compiler, YARDSTICK].mebibytes:
            sys.exit(f"With {compiler}, <{OURS}> outweighs <{YARDSTICK}>; see Compile time in docs/architecture.md.")


if __name__ == "__main__":
    main()
