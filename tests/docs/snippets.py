#!/usr/bin/env python3
"""Runs the manual's snippets.

A page's `cpp` blocks run in order in one function, except that those starting with
`// outside main` stand before it. Its `sh` blocks run in order in one shell. A `text` block right
after either holds lines that the page must print. A `cpp` block with its own `main` is left to
tests/consumer, and `console` blocks are not run.

usage: snippets.py write OUT.cpp | snippets.py run BIN
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\s*^```text\n(.*?)^```\n)?", re.M | re.S)


def blocks(page, language):
    """Pairs of code and the output that the page shows for it."""
    return [(code, output) for name, code, output in BLOCK.findall(page.read_text())
            if name == language and "int main(" not in code]


def program():
    includes = {"#include <iostream>", "#include <langspan/langspan.hpp>"}
    pages = []
    for number, page in enumerate(PAGES):
        outside, inside = "", ""
        for code, _ in blocks(page, "cpp"):
            includes.update(re.findall(r"^#include <.*?>", code, re.M))
            code = re.sub(r"^#include .*\n", "", code, flags=re.M)
            if code.lstrip().startswith("// outside main"):
                outside += code
            else:
                inside += code
        pages.append(f"namespace page{number} {{  // {page.name}\n{outside}"
                     f"void run() {{\n{inside}}}\n}}\n")
    table = ", ".join(f"page{number}::run" for number in range(len(PAGES)))
    return "\n".join([*sorted(includes), *pages,
                      f"int main(int, char** words) {{ std::array{{{table}}}"
                      ".at(std::stoul(words[1]))(); }\n"])


def check(page, language, command, folder, binaries):
    done = subprocess.run(command, cwd=folder, text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env={**os.environ, "PATH": f"{binaries}:{os.environ['PATH']}"})
    printed = {" ".join(line.split()) for line in done.stdout.splitlines()}
    missing = [line for _, output in blocks(page, language) for line in output.splitlines()
               if line.strip() not in ("", "...") and " ".join(line.split()) not in printed]
    if done.returncode != 0 or missing:
        print(f"{page.name}, {language}: exit status {done.returncode}; not printed: {missing}\n"
              f"{done.stdout[-3000:]}")
    return done.returncode == 0 and not missing


def broken_links(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", BLOCK.sub("", page.read_text()))
    return [target for target in targets if not (page.parent / target).exists()]


def run(binaries):
    passed = True
    for number, page in enumerate(PAGES):
        for target in broken_links(page):
            print(f"{page.name}: no such file {target}")
            passed = False
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "examples/data", Path(folder) / "examples/data")
            script = "".join(code for code, _ in blocks(page, "sh"))
            passed &= check(page, "sh", ["bash", "-ec", script], folder, binaries)
            passed &= check(page, "cpp", [binaries / "doc_snippets", str(number)], folder, binaries)
    return passed


if __name__ == "__main__":
    if sys.argv[1] == "write":
        Path(sys.argv[2]).write_text(program())
    else:
        sys.exit(0 if run(Path(sys.argv[2]).resolve()) else 1)
