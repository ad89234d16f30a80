#!/usr/bin/env python3
"""Compiles every header alone, and checks that includes point one way.

A header is compiled on top of the precompiled form of a header that it includes. It
sees nothing that it would not see anyway, and the run takes a fraction of the time.
That is done with LANGSPAN_COMPILED. Without it, a header ends by including its `_impl` file, which
goes wrong only where that closes a cycle. So those headers, and the entry headers, are compiled
header-only too.
"""

import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[1] / "include"
COMPILE = (f"clang++-19 -std=c++20 -Wall -Wextra -Wshadow -Werror -I{INCLUDE} "
           "-Wno-deprecated-declarations "  # see CMakeLists.txt
           "-isystem /usr/include/eigen3 -fpch-instantiate-templates -x c++-header")
MAY_INCLUDE: dict[str, set[str]] = {
    "core": set(),
    "algebra": {"core"},
    "maps": {"core"},
    "views": {"core", "maps"},
    "kernels": {"core", "maps"},
    "hulls": {"core", "algebra", "maps", "kernels"},
    "constraints": {"core", "algebra", "maps", "views"},
    "selection": {"core", "algebra", "maps", "views", "constraints"},
    "combination": {"core"},
    "grammar": {"core"},
    "distributional": {"core", "grammar"},
    "baselines": {"core", "grammar"},
}
# These two choose by name or by type among things that are defined further up.
DISPATCHERS = {
    "langspan/maps/detail/kernel_names_impl.hpp": {"views"},
    "langspan/grammar/sampling/detail/generate_impl.hpp": {"baselines"},
}


@functools.cache
def includes(header: str, header_only: bool = False) -> list[str]:
    if not header.startswith("langspan/"):
        return []
    text = (INCLUDE / header).read_text()
    if not header_only:
        text = text.partition("\n#ifndef LANGSPAN_COMPILED")[0]
    return re.findall(r"^#include <(.*)>", text, re.M)


@functools.cache
def closure(header: str) -> frozenset[str]:
    return frozenset([header]).union(*map(closure, includes(header)))


@functools.cache
def parsing_cost(header: str) -> int:
    return sum(30 if re.search("cpp_int|nlohmann|Eigen|asio|boost/process|date/", name) else 1
               for name in closure(header))


def wrong_way(header: str) -> list[str]:
    module = header.split("/")[1]
    if module not in MAY_INCLUDE:
        return []
    allowed = MAY_INCLUDE[module] | {module} | DISPATCHERS.get(header, set())
    return [f"{header} includes {other}" for other in includes(header, header_only=True)
            if other.startswith("langspan/") and other.split("/")[1] not in allowed]


def on_a_cycle(header: str) -> bool:
    """Whether, header-only, something that the header needs first includes it in turn."""
    seen: set[str] = set()
    waiting = list(includes(header))
    while waiting:
        other = waiting.pop()
        if other not in seen:
            seen.add(other)
            waiting += includes(other, header_only=True)
    return header in seen


def best_base(header: str, bases: list[str]) -> str:
    return max((base for base in bases if base in closure(header)), key=parsing_cost, default="")


def choose_bases(headers: list[str]) -> list[str]:
    """The headers that save more parsing, precompiled, than it takes to precompile them."""
    bases: list[str] = []
    while True:
        saved = {header: parsing_cost(best_base(header, bases)) for header in headers}
        gain, base = max((sum(max(0, parsing_cost(base) - saved[header]) for header in headers
                              if base in closure(header)) - 3 * parsing_cost(base), base)
                         for base in headers)
        if gain <= 0:
            return bases
        bases.append(base)


def build_step(header: str, bases: list[str], folder: Path) -> str:
    source = header.replace("/", "-")
    (folder / source).write_text(f"#include <{header}>\n")
    # Clang 19 crashes on some headers that were precompiled on top of others.
    base = "" if header in bases else best_base(header, bases).replace("/", "-")
    needs, flags = (f"| {base}.pch", f"-include-pch {base}.pch") if base else ("", "")
    output, mode = ("pch", f"-o {source}.pch") if header in bases else ("checked", "-fsyntax-only")
    step = (f"build {source}.{output}: compile {source} {needs}\n"
            f"  mode = -DLANGSPAN_COMPILED {mode} {flags}\n")
    if header.count("/") == 1 or (on_a_cycle(header) and not header.endswith("_impl.hpp")):
        step += f"build {source}.header-only: compile {source}\n  mode = -fsyntax-only\n"
    return step


def main() -> int:
    headers = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.hpp"))
    faults = [fault for header in headers for fault in wrong_way(header)]
    if faults:
        sys.exit("\n".join(faults))
    bases = choose_bases(headers)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "build.ninja").write_text(
            f"rule compile\n  command = {COMPILE} $mode $in\n"
            + "".join(build_step(header, bases, Path(folder)) for header in headers))
        return subprocess.run(["ninja", "--quiet", "-k0", "-C", folder, *sys.argv[1:]]).returncode


if __name__ == "__main__":
    sys.exit(main())
