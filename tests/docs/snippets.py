#!/usr/bin/env python3
"""Runs the manual's snippets.

A page's `cpp` blocks run in order in one function, except that those starting with
`// outside main` stand before it. Its `sh` blocks run in order in one shell, and its `python`
blocks in one interpreter. A `text` block right after any holds lines that the page must print.
A `cpp` block with its own `main` is left to tests/consumer, and `console` blocks are not run.

usage: snippets.py write OUT.cpp | snippets.py run|python BIN [PAGE...]
`run` tests the links and the `sh` and `cpp` blocks. `python` needs the package on its path.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")),
         *sorted(ROOT.glob("docs/tutorials/*.md"))]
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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page):
    text = re.sub(r"`.*?`", "", BLOCK.sub("", page.read_text()))
    passed = True
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            print(f"{page.name}: broken link {name}#{anchor}")
            passed = False
    return passed


def run(languages, binaries, pages):
    passed = True
    for page in pages:
        code = {language: "".join(block for block, _ in blocks(page, language))
                for language in languages}
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "examples/data", Path(folder) / "examples/data")
            for language in filter(code.get, languages):
                command = {"sh": ["bash", "-ec", code[language]],
                           "cpp": [binaries / "doc_snippets", str(PAGES.index(page))],
                           "python": [sys.executable, "-c", code[language]]}[language]
                passed &= check(page, language, command, folder, binaries)
    return passed


def main(task, path, *names):
    if task == "write":
        Path(path).write_text(program())
        return True
    binaries = Path(path).resolve()
    pages = [Path(name).resolve() for name in names] or PAGES
    if task == "python":
        return run(["python"], binaries, pages)
    linked = pages if names else [ROOT / "CHANGELOG.md", *ROOT.glob("docs/benchmarks/*.md"), *PAGES]
    reference = [sys.executable, ROOT / "docs/reference.py", "--check"]
    return all([*map(check_links, linked), run(["sh", "cpp"], binaries, pages),
                names or subprocess.run(reference).returncode == 0])


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
