#!/usr/bin/env python3
"""Times exact SPAN beside FLINT and beside a byte histogram, as whole processes."""

import argparse
import json
import random
import string
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple, Sequence

PAIRS = "parikh+subsequence:2"
WEIGHTED = "gap-weighted-plus:2:1/2"


class Run(NamedTuple):
    seconds: float
    output: str


def timed(command: Sequence[object], repeats: int) -> Run:
    """The fastest of several runs, which must all succeed."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                              check=True)
        runs.append(Run(time.perf_counter() - start, done.stdout))
    return min(runs)


def peak_megabytes(command: Sequence[object]) -> float:
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], capture_output=True,
                          text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def scrambled(rng: random.Random, symbols: Sequence[str], least: int, most: int) -> list[str]:
    """Symbols of the first half of the alphabet, then their partners in any order."""
    half = len(symbols) // 2
    chosen = rng.choices(range(half), k=rng.randint(least // 2, most // 2))
    return [symbols[i] for i in chosen] + [symbols[half + i] for i in
                                           rng.sample(chosen, len(chosen))]


def workflow(rng: random.Random) -> list[str]:
    """One of 25 procedures over 20 events each: fixed steps, options and a retry loop."""
    first = 20 * rng.randrange(25)
    steps = [*range(6), *[6, 7] * rng.randint(1, 4),
             *(step for step in range(8, 16) if rng.random() < 0.6), *range(16, 20)]
    return [f"event{first + step}" for step in steps]


class Bench:
    def __init__(self, binaries: Path, folder: Path) -> None:
        self.langspan = binaries / "langspan"
        self.peers = binaries / "bench_span_peers"
        self.folder = folder
        self.model = folder / "model.json"

    def file(self, name: str, count: int, line: Callable[[random.Random], str]) -> Path:
        path = self.folder / name
        if not path.exists():
            rng = random.Random(name)
            path.write_text("".join(line(rng) + "\n" for _ in range(count)))
        return path

    def letters(self, count: int, size: int, least: int = 8, most: int = 24) -> Path:
        symbols = string.ascii_lowercase[:size]
        return self.file(f"letters-{count}-{size}-{most}.txt", count,
                         lambda rng: "".join(scrambled(rng, symbols, least, most)))

    def repeated(self, path: Path, size: int) -> Path:
        """Whole lines of the file, over and over, up to that many bytes."""
        longer = path.with_suffix(f".{size}.txt")
        if not longer.exists():
            data = path.read_bytes()
            data = (data * (size // len(data) + 1))[:size]
            longer.write_bytes(data[:data.rindex(b"\n") + 1])
        return longer

    def learn_command(self, path: Path, kernel: str) -> list[object]:
        return [self.langspan, "learn", path, "--kernel", kernel, "-o", self.model]

    def check_command(self, path: Path) -> list[object]:
        return [self.langspan, "check", self.model, path, "--quiet"]

    def learn(self, job: str, path: Path) -> None:
        ours = timed(self.learn_command(path, PAIRS), 7)
        peer = timed([self.peers, "flint", path], 1)
        shown = json.loads(timed([self.langspan, "show", self.model, "--format", "json"], 1).output)
        if shown["dimension"] != int(peer.output):
            raise SystemExit(f"{job}: dimension {shown['dimension']}, but FLINT has {peer.output}")
        print(f"| learn, {job} | {ours.seconds:.3f} s | FLINT {peer.seconds:.2f} s "
              f"| {peer.seconds / ours.seconds:.0f}x faster |", flush=True)

    def check(self, job: str, path: Path, kernel: str = PAIRS, size: int = 80_000_000) -> None:
        """Every string is accepted, which is the slower verdict."""
        large = self.repeated(path, size)
        learning = timed(self.learn_command(large, kernel), 3)
        ours = timed(self.check_command(large), 7)
        peer = timed([self.peers, "histogram", large], 7)
        print(f"| check {size // 10**6} MB, {job} | {ours.seconds:.3f} s "
              f"(learn {learning.seconds:.3f} s) | histogram {peer.seconds:.3f} s "
              f"| {ours.seconds / peer.seconds:.1f}x its time |", flush=True)

    def learning(self) -> None:
        self.learn("600,000 strings, alphabet 8", self.letters(600_000, 8))
        self.learn("20,000 strings, alphabet 24", self.letters(20_000, 24))
        self.learn("400 strings, alphabet 25, not filled", self.file(
            "uniform.txt", 400,
            lambda rng: "".join(rng.choices(string.ascii_lowercase[:25], k=rng.randint(8, 24)))))

    def checking(self) -> None:
        self.check("8-24 symbols", self.letters(600_000, 8))
        self.check("about 800 symbols", self.letters(10_000, 8, 700, 900))

    def others(self) -> None:
        events = "open lock read write close unlock ack commit".split()
        self.check("alphabet 24", self.letters(20_000, 24))
        self.check("8-24 words", self.file(
            "words.txt", 100_000, lambda rng: " ".join(scrambled(rng, events, 8, 24))))
        self.check("gap-weighted, 8-24 symbols", self.letters(600_000, 8), WEIGHTED)
        self.check("gap-weighted, about 800 symbols", self.letters(10_000, 8, 700, 900), WEIGHTED,
                   8_000_000)
        self.check("500 events", self.file(
            "events.txt", 100_000, lambda rng: " ".join(workflow(rng))))

    def memory(self) -> None:
        for millions in (1, 10):
            path = self.repeated(self.letters(600_000, 8), 17_000_000 * millions)
            learn = peak_megabytes(self.learn_command(path, PAIRS))
            print(f"| peak memory, {millions} million strings | learn {learn:.0f} MB, "
                  f"check {peak_megabytes(self.check_command(path)):.0f} MB | | |", flush=True)


def main() -> None:
    jobs = ["learning", "checking", "others", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the build's bin folder")
    parser.add_argument("--only", choices=jobs, action="append")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the inputs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binaries, arguments.keep or Path(scratch))
        print("| Job | langspan | Peer | Ratio |\n|---|---|---|---|")
        for job in arguments.only or jobs:
            getattr(bench, job)()


if __name__ == "__main__":
    main()
