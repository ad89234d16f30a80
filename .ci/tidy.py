#!/usr/bin/env python3
"""Runs clang-tidy, with the compiler's warnings as errors, on one part of the code.

usage: tidy.py tests|cli|programs

Nearly all the time goes into the headers that files share, so a part is one translation unit.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def part_of(path: Path) -> str:
    if path.name.endswith("_test.cpp"):
        return "tests"
    return "cli" if path.parent == ROOT / "examples/cli" else "programs"


def programs_as_one(files: list[Path]) -> str:
    """Each has a `main`, so it goes into a namespace, after everything that it includes."""
    lines = [f'#include "{path.parent / name}"' if (path.parent / name).exists()
             else f"#include <{name}>"
             for path in files
             for name in re.findall(r'^#include [<"](.*)[>"]', path.read_text(), re.M)]
    lines.sort(key=lambda line: "flint" in line)  # FLINT's macros must come last
    return "\n".join([*dict.fromkeys(lines), *(
        f'namespace program_{number} {{\n#include "{path}"\n}}  // namespace program_{number}'
        for number, path in enumerate(files))])


def main(part: str) -> int:
    files = [path for folder in ("benchmarks", "examples", "tests")
             for path in sorted((ROOT / folder).rglob("*.cpp"))
             if part_of(path) == part and path.name != "catch_main.cpp"]
    source = (programs_as_one(files) if part == "programs"
              else "\n".join(f'#include "{path}"' for path in files))
    mpi = subprocess.check_output(["mpicxx", "--showme:incdirs"], text=True).split()
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        print(source, file=unit, flush=True)
        return subprocess.run([
            "clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
            "--checks=clang-diagnostic-*,-bugprone-suspicious-include",
            unit.name, "--", "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-ferror-limit=0",
            f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests'}", '-DLANGSPAN_VERSION="0"',
            "-DOMPI_SKIP_MPICXX", "-Wno-deprecated-declarations",  # see CMakeLists.txt
            *(f"-isystem{folder}" for folder in ["/usr/include/eigen3", *mpi])]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
