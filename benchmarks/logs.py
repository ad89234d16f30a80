#!/usr/bin/env python3
"""Measures templates, the reading of raw logs, scores, open cases and `watch`."""

import argparse
import json
import random
import resource
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path


class Bench:
    def __init__(self, program: Path, data: Path, folder: Path) -> None:
        self.program = program
        self.data = data
        self.folder = folder
        self.model = folder / "model.json"

    def output(self, *words: str | Path) -> str:
        done = subprocess.run([self.program, *words], capture_output=True, text=True)
        if done.returncode > 1:
            raise SystemExit(done.stderr)
        return done.stdout

    def seconds(self, *words: str | Path) -> float:
        """The least processor time of three runs on one thread."""
        def spent() -> float:
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

        times = []
        for _ in range(3):
            before = spent()
            done = subprocess.run([self.program, *words, "--threads", "1"],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
            if done.returncode > 1:
                raise SystemExit(done.stderr)
            times.append(spent() - before)
        return min(times)

    def templates(self) -> None:
        def groups(labels: list[str]) -> set[frozenset[int]]:
            lines = defaultdict(set)
            for number, label in enumerate(labels):
                lines[label].add(number)
            return {frozenset(group) for group in lines.values()}

        print("| Log | Lines grouped exactly | `templates`, MB/s |\n|---|--:|--:|")
        shares = []
        for log in sorted(self.data.glob("raw-logs/*.log")):
            truth = log.with_suffix(".truth").read_text().split()
            found = [row.split("\t")[0] for row in self.output("templates", log).splitlines()]
            shares.append(sum(map(len, groups(truth) & groups(found))) / len(truth))
            text = log.read_bytes().rstrip() + b"\n"
            size = (self.folder / "big.log").write_bytes(text * (40_000_000 // len(text)))
            speed = size / self.seconds("templates", self.folder / "big.log") / 1e6
            print(f"| {log.stem} | {shares[-1]:.1%} | {speed:.0f} |")
        print(f"| mean | {sum(shares) / len(shares):.1%} | |\n")

    def reading(self) -> None:
        text = (self.data / "raw-logs/HDFS.log").read_text().rstrip() + "\n"
        log = self.folder / "big.log"
        size = log.write_text("".join(text.replace("blk_", f"blk_{i % 20}") for i in range(200)))
        for options in (["--case-pattern", r"blk_[\d-]+"], ["--case-pattern", r"blk_([\d-]+)"],
                        ["--window", "600", "--time-format", "%y%m%d %H%M%S"]):
            learning = self.seconds("learn", log, *options, "--kernel", "parikh", "-o", self.model)
            checking = self.seconds("check", self.model, log, "--quiet")
            watching = self.seconds("watch", self.model, log, "--finished")
            print(f"{' '.join(options)}: learn {size / learning / 1e6:.0f} MB/s, "
                  f"check {size / checking / 1e6:.0f} MB/s, watch {size / watching / 1e6:.0f} MB/s")

    def scores(self) -> None:
        for split in ("hdfs", "hdfs-xu"):
            folder = self.data / split
            [good] = [*folder.glob("normal-sample.txt"), *folder.glob("positive*.txt")]
            [bad] = [*folder.glob("abnormal.txt"), *folder.glob("negative.txt")]
            self.output("learn", folder / "train.txt", "-o", self.model)
            figures = json.loads(self.output("eval", self.model, "--positive", good,
                                             "--negative", bad, "--json"))
            early = self.output("check", self.model, bad, "--open", "--quiet").strip()
            print(f"{split}: AUC {figures['auc']:.5f}; the anomalies as open cases: {early}")
            for command in ("check", "check --open", "check --json", "score"):
                took = self.seconds(*command.split(), self.model, *[good, bad] * 5)
                print(f"  {command}: {took:.3f} s")

    def watch(self) -> None:
        """Good HDFS traces, interleaved at random with 100,000 open at a time."""
        train = self.data / "hdfs/train.txt"
        traces = [line.split() for line in train.read_text().splitlines()]
        rng = random.Random(1)
        cases = [(number, iter(rng.choice(traces))) for number in range(100_000)]
        rows = ["case,event\n"]
        for number in range(len(cases), len(cases) + 2_000_000):
            place = rng.randrange(len(cases))
            while (event := next(cases[place][1], None)) is None:
                cases[place] = (number, iter(rng.choice(traces)))
            rows.append(f"case-{cases[place][0]},{event}\n")
        table = self.folder / "events.csv"
        table.write_text("".join(rows))
        self.output("learn", train, "-o", self.model)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with table.open() as events:
            subprocess.run([self.program, "watch", self.model, "-", "--case", "case", "--event",
                            "event"], stdin=events, check=True)
        took = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
        print(f"watch: {(len(rows) - 1) / took / 1e6:.2f} million events a second")


def main() -> None:
    parts = ["templates", "reading", "scores", "watch"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binaries / "langspan", arguments.data, Path(folder))
        for part in arguments.only:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
