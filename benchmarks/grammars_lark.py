#!/usr/bin/python3
"""Times `langspan check` on one thread beside Lark's Earley parser, on ambiguous grammars.

Usage: grammars_lark.py PATH/TO/langspan
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

import lark

from timing import cpu_seconds


def brackets(length: int, rng: random.Random) -> str:
    string = ""
    while len(string) < length:
        at = rng.randint(0, len(string))
        string = string[:at] + "ab" + string[at:]
    return string


def sum_of_products(length: int, rng: random.Random) -> str:
    return "x" + "".join(rng.choice("+*") + "x" for _ in range(length // 2))


GRAMMARS: dict[str, Callable[[int, random.Random], str]] = {
    "S -> S S | a S b | a b": brackets,
    "E -> E + E | E * E | x": sum_of_products,
}


def main(program: str, folder: Path) -> None:
    def run(*arguments: str, text: str = "") -> str:
        return subprocess.run([program, *arguments], input=text, text=True, check=True,
                              capture_output=True).stdout

    model, strings = str(folder / "grammar.json"), folder / "strings.txt"
    print(f"{'grammar':<26}{'length':>8}{'ours µs':>10}{'Lark ms':>10}{'ratio':>8}")
    for grammar, draw in GRAMMARS.items():
        run("import", "-", "-o", model, text=grammar)
        # The shared forest, without building a tree, is the least that Lark can be asked for.
        parser = lark.Lark(run("show", model, "--format", "lark"), ambiguity="forest")
        for length in (100, 200):
            rng = random.Random(length)
            lines = [draw(length, rng) for _ in range(5000)]
            strings.write_text("\n".join(lines))
            start = cpu_seconds()
            run("check", model, str(strings), "--quiet", "--threads", "1")
            ours = (cpu_seconds() - start) / len(lines)
            start = cpu_seconds()
            for line in lines[:3]:
                parser.parse(line)
            theirs = (cpu_seconds() - start) / 3
            print(f"{grammar:<26}{length:>8}{1e6 * ours:>10.1f}{1e3 * theirs:>10.1f}"
                  f"{theirs / ours:>8.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
