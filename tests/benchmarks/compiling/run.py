"""Reports what it costs to compile programs that use urge, beside one that uses nlohmann_json: the least CPU time."""

import argparse
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PROGRAMS = [ROOT / "tests/standalone/api/first.cpp", HERE / "brain_test.cpp"]
MODES = {"compiled": ("-DURGE_COMPILED",), "header-only": ()}


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    mebibytes: float


@dataclass(frozen=True)
class Job:
    """`source` is a file, or else a header to include and nothing more."""

    source: Path | str
    flags: tuple[str, ...] = ()

    def cost(self, compiler: str, include: Path) -> Cost:
        with tempfile.NamedTemporaryFile("w", suffix=".cpp") as alone:
            print(f"#include <{self.source}>", file=alone, flush=True)
            command = [compiler, "-std=c++20", "-O2", f"-I{include}", "-isystem/usr/include/imgui", *self.flags, "-c",
                       alone.name, "-o", os.devnull]
            _, status, usage = os.wait4(os.posix_spawnp(compiler, command, os.environ), 0)
        if status != 0:
            sys.exit(f"{compiler} cannot compile {self.source}")
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def report(yardstick: Path | str, sources: list[Path] | list[str], compiler: str, include: Path, rounds: int) -> None:
    jobs = [Job(yardstick), *(Job(source, flags) for source in sources for flags in MODES.values())]
    # The jobs take turns, so that a busy spell slows them all.
    runs = [{job: job.cost(compiler, include).seconds for job in jobs} for _ in range(rounds)]
    seconds = {job: min(run[job] for run in runs) for job in jobs}
    unit = seconds[Job(yardstick)]

    def name(source: Path | str) -> str:
        return f"`{source.name}`" if isinstance(source, Path) else f"`<{source}>`"

    print(f"\n| against {name(yardstick)}, {unit:.1f} s | {' | '.join(MODES)} |\n|---|{'---|' * len(MODES)}")
    for source in sources:
        times = (seconds[Job(source, flags)] for flags in MODES.values())
        print(f"| {name(source)} | {' | '.join(f'{time / unit:.2f} ({time:.1f} s)' for time in times)} |", flush=True)


def guard(include: Path) -> None:
    """Unlike time, a compiler's peak memory repeats."""
    for compiler in ("g++", "clang++-22"):
        unit = Job("nlohmann/json.hpp").cost(compiler, include).mebibytes
        for mode, most in (("compiled", 0.9), ("header-only", 1.6)):
            ratio = Job("urge/urge.hpp", MODES[mode]).cost(compiler, include).mebibytes / unit
            print(f"{compiler}, {mode}: <urge/urge.hpp> takes {ratio:.2f} of the memory of <nlohmann/json.hpp>")
            if ratio > most:
                sys.exit(f"That is above {most}; see Compile time in docs/architecture.md.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=os.environ.get("CXX", "g++"))
    parser.add_argument("--include", type=Path, default=ROOT / "include", help="the headers of another version")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N", help="by default 3")
    parser.add_argument("--only", choices=("programs", "headers"))
    parser.add_argument("--guard", action="store_true", help="only fail if <urge/urge.hpp> has grown heavy")
    arguments = parser.parse_args()
    if arguments.guard:
        return guard(arguments.include)
    how = (arguments.compiler, arguments.include, arguments.rounds)
    if arguments.only != "headers":
        report(HERE / "yardstick.cpp", PROGRAMS, *how)
    if arguments.only != "programs":
        entries = sorted(path.name for path in arguments.include.glob("urge/*.hpp") if path.stem != "implementation")
        report("nlohmann/json.hpp", [f"urge/{name}" for name in entries], *how)


if __name__ == "__main__":
    main()
