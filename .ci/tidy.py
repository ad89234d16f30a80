#!/usr/bin/python3
"""Runs clang-tidy, with the compiler's warnings as errors, on all the code, or on the named units.

Nearly all the time goes into the headers that files share, so there are only two translation units.
"""

import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UNITS = {"product": ("src", "cli", "python"), "tests": ("benchmarks", "examples", "tests")}


def as_one(files: list[Path]) -> str:
    """Programs come last, after everything that they include, and each gets its own names."""
    programs = [path for path in files
                if re.search(r"^(int main|extern .C.)", path.read_text(), re.M)]
    lines = [f'#include "{path}"' for path in files if path not in programs]
    included = [f'#include "{path.parent / name}"' if (path.parent / name).exists()
                else f"#include <{name}>"
                for path in programs
                for name in re.findall(r'^#include [<"](.*)[>"]', path.read_text(), re.M)]
    # FLINT's macros must come last.
    lines += sorted(dict.fromkeys(included), key=lambda line: "flint" in line)
    for number, path in enumerate(programs):
        if re.search("^namespace langspan", path.read_text(), re.M):
            lines.append(f'#define main main_{number}\n#include "{path}"\n#undef main')
        else:
            lines.append(f'namespace program_{number} {{\n#include "{path}"\n}}')
    return "\n".join(lines)


def lint(folders: tuple[str, ...]) -> int:
    source = as_one([path for folder in folders
                     for path in sorted((ROOT / folder).rglob("*.cpp"))
                     if path.name != "catch_main.cpp"])
    mpi = subprocess.check_output(["mpicxx", "--showme:incdirs"], text=True).split()
    system = ["/usr/include/eigen3", sysconfig.get_path("include"), *mpi]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        print(source, file=unit, flush=True)
        return subprocess.run([
            "clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
            # With LANGSPAN_COMPILED the `_impl` headers define functions on purpose. The stage
            # `installed` finds a missing `inline`, by linking two header-only units.
            "--checks=clang-diagnostic-*,-bugprone-suspicious-include,-misc-definitions-in-headers",
            unit.name, "--", "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-ferror-limit=0",
            f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests'}", '-DLANGSPAN_VERSION="0"',
            "-DLANGSPAN_COMPILED", "-DOMPI_SKIP_MPICXX",
            "-Wno-deprecated-declarations",  # see CMakeLists.txt
            *(f"-isystem{folder}" for folder in system)]).returncode


if __name__ == "__main__":
    sys.exit(any([lint(UNITS[name]) for name in sys.argv[1:] or UNITS]))
