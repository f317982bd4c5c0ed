"""Prints clang-tidy's arguments for each translation unit, one per line.

Usage: lint_files.py COMPILE_COMMANDS SOURCE...
A source that the build compiles, alone or as part of a suite, is linted as it is built. Any other is linted on its own.
"""

import json
import sys
from pathlib import Path

INCLUDES = "-Iinclude -Itests -Iexamples -isystem /usr/include/imgui -isystem build/conda/entt/include"


def main(database: Path, sources: list[Path]) -> None:
    built = sorted({Path(entry["file"]) for entry in json.loads(database.read_text())})
    suites = "".join(file.read_text() for file in built if file.suffix == ".cxx")
    for file in built:
        if "_deps" not in file.parts:
            print(f"-p {database.parent} --checks=-bugprone-suspicious-include {file}")
    for source in sources:
        if source.resolve() not in built and f'"{source.resolve()}"' not in suites:
            print(f'{source} -- -std=c++20 {INCLUDES} -DURGE_SOURCE_DIR=\\".\\"')


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
