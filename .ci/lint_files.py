"""Prints clang-tidy's arguments for each translation unit, one per line.

Usage: lint_files.py COMPILE_COMMANDS SOURCE...
A source that the build compiles, alone or as part of a suite, is linted as it is built. Any other is linted on its own.
The library is linted in the files that the build generates: its own, and the suites, which use its templates.
Elsewhere it counts as a system header, which clang-tidy does not walk.
"""

import json
import sys
from pathlib import Path

INCLUDES = "-Itests -Iexamples -isystem /usr/include/imgui -isystem build/conda/entt/include"
WITHOUT_LIBRARY = f"--extra-arg=-DURGE_COMPILED --extra-arg=-isystem{Path('include').resolve()}"


def main(database: Path, sources: list[Path]) -> None:
    built = sorted({Path(entry["file"]) for entry in json.loads(database.read_text())})
    suites = "".join(file.read_text() for file in built if file.suffix == ".cxx")
    for file in built:
        if "_deps" not in file.parts:
            scope = "" if file.suffix == ".cxx" or file.parent.name == "targets" else WITHOUT_LIBRARY
            print(f"{file} -p {database.parent} --checks=-bugprone-suspicious-include {scope}")
    for source in sources:
        if source.resolve() not in built and f'"{source.resolve()}"' not in suites:
            print(f'{source} {WITHOUT_LIBRARY} -- -std=c++20 {INCLUDES} -DURGE_SOURCE_DIR=\\".\\"')


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
