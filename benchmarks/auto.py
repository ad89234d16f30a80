#!/usr/bin/env python3
"""Measures the default method through the built program: accuracy, its bound, noise and speed."""

import argparse
import json
import os
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import correlation
from typing import Callable, NamedTuple, Sequence

from span import PAIRS, peak_megabytes

NORMAL_BLOCKS = 553_366  # in the whole HDFS test set, of which normal-sample.txt is a sample

Trace = Callable[[random.Random], list[str]]


class Score(NamedTuple):
    good: int
    good_rejected: int
    bad: int
    bad_accepted: int

    @property
    def accuracy(self) -> float:
        return 1 - (self.good_rejected + self.bad_accepted) / (self.good + self.bad)


def process_tree(rng: random.Random, events: Sequence[str], top: bool = True) -> Trace:
    """A random process over the events: sequences, choices, concurrency and loops."""
    if len(events) == 1:
        optional = rng.random() < 0.15
        return lambda draw: [] if optional and draw.random() < 0.5 else [events[0]]
    kinds = ["sequence"] * 4 + ["choice"] * 2 + ["parallel", "loop"]
    kind = "sequence" if top else "choice" if len(events) > 40 else rng.choice(kinds)
    cut = rng.randint((len(events) + 3) // 4, len(events) - (len(events) + 3) // 4)
    first, second = process_tree(rng, events[:cut], False), process_tree(rng, events[cut:], False)

    def run(draw: random.Random) -> list[str]:
        if kind == "choice":
            return (first if draw.random() < 0.5 else second)(draw)
        trace = first(draw)
        if kind == "loop":
            while draw.random() < 0.3:
                trace += second(draw) + first(draw)
            return trace
        rest = second(draw)
        if kind == "sequence":
            return trace + rest
        sides = [iter(trace)] * len(trace) + [iter(rest)] * len(rest)
        draw.shuffle(sides)
        return [next(side) for side in sides]
    return run


def process(types: int, seed: int) -> Trace:
    return process_tree(random.Random(seed), [f"e{i}" for i in range(types)])


class Bench:
    def __init__(self, binaries: Path, data: Path, folder: Path) -> None:
        self.langspan = binaries / "langspan"
        self.data = data
        self.folder = folder
        self.model = folder / "model.json"

    def run(self, *words: object) -> str:
        done = subprocess.run([self.langspan, *map(str, words)], capture_output=True, text=True)
        if done.returncode > 1:
            raise SystemExit(done.stderr)
        return done.stdout

    def write(self, name: str, lines: Sequence[str]) -> Path:
        path = self.folder / name
        path.write_text("".join(line + "\n" for line in lines))
        return path

    def verdicts(self, path: Path) -> list[bool]:
        rows = self.run("check", self.model, path).splitlines()
        return [row.startswith("accept") for row in rows]

    def score(self, good: Path, bad: Path) -> Score:
        members, others = self.verdicts(good), self.verdicts(bad)
        return Score(len(members), members.count(False), len(others), others.count(True))

    def learn_and_score(self, folder: Path, *options: object) -> Score:
        self.run("learn", folder / "train.txt", "-o", self.model, *options)
        return self.score(folder / "positive.txt", folder / "negative.txt")

    def suite(self, name: str, *options: str) -> None:
        scores = {folder.name: self.learn_and_score(folder, *options)
                  for folder in sorted((self.data / name).iterdir())}
        misses = [f"{language} {score.accuracy:.1%}" for language, score in scores.items()
                  if score.accuracy < 1]
        mean = sum(score.accuracy for score in scores.values()) / len(scores)
        print(f"| {name} | {len(scores) - len(misses)} of {len(scores)} without error, "
              f"mean accuracy {mean:.2%} | {', '.join(misses)} |", flush=True)

    def accuracy(self) -> None:
        self.suite("table1")
        self.suite("flare", "--keep-empty")
        self.suite("pdc2019")
        hdfs = self.data / "hdfs"
        self.run("learn", hdfs / "train.txt", "-o", self.model)
        score = self.score(hdfs / "normal-sample.txt", hdfs / "abnormal.txt")
        found = score.bad - score.bad_accepted
        errors = score.bad_accepted + score.good_rejected * NORMAL_BLOCKS / score.good
        print(f"| hdfs | F1 {2 * found / (2 * found + errors):.4f} | {score.good_rejected} of "
              f"{score.good} normal rejected, {score.bad_accepted} of {score.bad} abnormal "
              "accepted |")
        score = self.learn_and_score(self.data / "quechua", "--false-reject", 0.01)
        print(f"| quechua | {1 - score.good_rejected / score.good:.1%} of legal words accepted "
              f"| {score.bad_accepted} of {score.bad} illegal words accepted |", flush=True)

    def exceptions(self) -> None:
        score = self.learn_and_score(self.data / "hdfs-xu")
        print(f"| hdfs-xu | {score.bad_accepted} of {score.bad} anomalies accepted "
              f"| {score.good_rejected} of {score.good} normal rejected |")
        hdfs = self.data / "hdfs"
        lines = (hdfs / "train.txt").read_text().splitlines()
        anomalies = (hdfs / "abnormal.txt").read_text().splitlines()
        kinds = [line for line, _ in Counter(anomalies).most_common()]
        hidden = []
        for planted in kinds[:10] + random.Random(1).sample(kinds[10:], 30):
            self.run("learn", self.write("planted.txt", [*lines, planted]), "-o", self.model)
            others = self.verdicts(self.write("others.txt", [a for a in anomalies if a != planted]))
            hidden.append(sum(others) / len(others))
        print(f"| one planted anomaly | {sum(h <= 0.01 for h in hidden)} of {len(hidden)} hide at "
              f"most 1% of the others | worst {max(hidden):.1%} |", flush=True)

    def ratings(self) -> None:
        """Spearman's correlation of the scores with speakers' ratings."""
        def ranks(values: list[float]) -> list[float]:
            return [sum(v < value for v in values) + values.count(value) / 2 for value in values]

        for folder in sorted((self.data / "phonotactics").iterdir()):
            rows = [row.split("\t") for row in (folder / "ratings.tsv").read_text().splitlines()]
            self.run("learn", folder / "train.txt", "-o", self.model, "--tokens", "words")
            scores = self.run("score", self.model, self.write("forms.txt", [r[0] for r in rows]))
            rho = correlation(ranks([-float(row.split()[0]) for row in scores.splitlines()]),
                              ranks([float(row[1]) for row in rows]))
            print(f"| {folder.name} | Spearman {rho:.3f} | |", flush=True)

    def noise(self) -> None:
        """2,000 lines of which 20 are wrong, from each language's test files."""
        for name in ("table1", "flare"):
            options = ["--keep-empty"] if name == "flare" else []
            errors = {}
            for folder in sorted((self.data / name).iterdir()):
                rng = random.Random(folder.name)
                good = (folder / "train.txt").read_text().splitlines()
                bad = (folder / "negative.txt").read_text().splitlines()
                lines = (good * 2)[:1980] + rng.sample(bad, 20)
                self.run("learn", self.write("noisy.txt", lines), "-o", self.model,
                         "--noise", 0.02, *options)
                score = self.score(folder / "positive.txt", folder / "negative.txt")
                errors[folder.name] = 1 - score.accuracy
            worst = max(errors, key=lambda language: errors[language])
            print(f"| {name}, 1% wrong lines | {sum(e < 0.01 for e in errors.values())} of "
                  f"{len(errors)} under 1% error | worst {worst}, {errors[worst]:.2%} |")

    def bound(self) -> None:
        """How often the true rate of false rejections is within the stated bound."""
        runs = 60
        for size in (50, 500, 5000):
            held = 0
            rates = []
            for seed in range(runs):
                rng = random.Random(seed)
                trace = process(20, seed)
                lines = []
                for _ in range(size + 3000):
                    events = ["start", *trace(rng)]
                    if rng.random() < 0.2:  # twenty rare events
                        events.insert(rng.randint(1, len(events)), f"rare{rng.randrange(20)}")
                    lines.append(" ".join(events))
                self.run("learn", self.write("train.txt", lines[:size]), "-o", self.model,
                         "--tokens", "words")
                shown = json.loads(self.run("show", self.model, "--format", "json"))
                future = self.verdicts(self.write("test.txt", lines[size:]))
                rates.append(future.count(False) / len(future))
                held += rates[-1] <= shown["false_reject_bound"]
            print(f"| bound, {size} examples | held in {held} of {runs} runs "
                  f"| mean true rate {sum(rates) / runs:.2%} |", flush=True)

    def merging(self) -> None:
        hdfs = self.data / "hdfs"
        tests = [hdfs / "normal-sample.txt", hdfs / "abnormal.txt"]
        lines = (hdfs / "train.txt").read_text().splitlines()
        self.run("learn", hdfs / "train.txt", "-o", self.model)
        whole = [verdict for path in tests for verdict in self.verdicts(path)]
        shards = [self.folder / f"shard{i}.json" for i in range(3)]
        for options in (list[str](), ["--keep-examples"]):
            for start, shard in enumerate(shards):
                self.run("learn", self.write("shard.txt", lines[start::3]), "-o", shard, *options)
            self.run("merge", *shards, "-o", self.model)
            merged = [verdict for path in tests for verdict in self.verdicts(path)]
            agreeing = sum(a == b for a, b in zip(whole, merged))
            print(f"| hdfs in three shards | {agreeing / len(whole):.2%} of verdicts as from the "
                  f"whole | {' '.join(options)} |", flush=True)

    def traces(self, name: str, count: int, trace: Trace) -> Path:
        path = self.folder / name
        rng = random.Random(name)
        return path if path.exists() else self.write(
            name, [" ".join(trace(rng)) for _ in range(count)])

    def inputs(self) -> dict[str, Path]:
        hdfs = (self.data / "hdfs" / "train.txt").read_text().splitlines()
        return {"HDFS, repeated to a million lines": self.write("hdfs.txt", (hdfs * 206)[:10**6]),
                "200,000 traces, 30 types": self.traces("narrow.txt", 200_000, process(30, 12)),
                "100,000 traces, 500 types": self.traces("wide.txt", 10**5, process(500, 1))}

    def seconds(self, *words: object) -> float:
        """Processor time on one thread, the least of two runs."""
        def once() -> float:
            before = os.times()
            self.run(*words, "--threads", 1)
            after = os.times()
            return (after.children_user + after.children_system
                    - before.children_user - before.children_system)
        return min(once(), once())

    def speed(self) -> None:
        for job, path in self.inputs().items():
            learn: list[object] = ["learn", path, "-o", self.model]
            check: list[object] = ["check", self.model, path, "--quiet"]
            # The plane of pairs of 500 types takes minutes.
            kernel = "parikh" if "500" in job else PAIRS
            plane = self.seconds(*learn, "--kernel", kernel), self.seconds(*check)
            noisy = self.seconds(*learn, "--noise", 0.02)
            ours = self.seconds(*learn), self.seconds(*check)
            print(f"| {job} | learn {ours[0]:.2f} s, {ours[0] / plane[0]:.1f}x `{kernel}`; "
                  f"{peak_megabytes([self.langspan, *learn]):.0f} MB; with noise {noisy:.2f} s "
                  f"| check {ours[1]:.2f} s, {ours[1] / plane[1]:.1f}x |", flush=True)


def main() -> None:
    jobs = ["accuracy", "exceptions", "ratings", "noise", "bound", "merging", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the build's bin folder")
    parser.add_argument("--data", type=Path, required=True,
                        help="holds table1, flare, hdfs, hdfs-xu, pdc2019, phonotactics, quechua")
    parser.add_argument("--only", choices=jobs, action="append")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the inputs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binaries, arguments.data, arguments.keep or Path(scratch))
        print("| Job | Result | Detail |\n|---|---|---|")
        for job in arguments.only or jobs:
            getattr(bench, job)()


if __name__ == "__main__":
    main()
