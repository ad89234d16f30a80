#!/usr/bin/env python3
"""Scores the default method, with no options, on languages drawn afresh from a seed, beside
n-grams and ALERGIA. Accuracy is on new members and as many non-members one edit away.
The n-gram column takes the best n from 2 to 4 on each language's test strings, which flatters it.
"""

import argparse
import itertools
import json
import random
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple

from fresh_baselines import Accepts, alergia, ngrams
from fresh_kinds import KINDS, large
from fresh_samples import Sample, mlregtest_sample, sample_of, varied_language


class Task(NamedTuple):
    group: str  # a row of the table
    name: str
    sample: Sample


def drawn_tasks(kind: str, options: argparse.Namespace) -> Iterator[Task]:
    """Every size is drawn from the same languages."""
    make, sizes, count = ((large, [10_000], 2) if kind == "large"
                          else (KINDS[kind], options.sizes, options.languages))
    for size, index in itertools.product(sizes, range(count)):
        rng = random.Random(f"{options.seed} {kind} {index}")
        sample = sample_of(varied_language(make, rng), size, options.tests, rng)
        yield Task(f"{kind}, {size:,} examples", f"{kind}-{size}-{index}", sample)


def mlregtest_tasks(options: argparse.Namespace) -> Iterator[Task]:
    """Takes languages from each alphabet and class in turn."""
    rng = random.Random(options.seed)
    groups: dict[tuple[str, str], list[Path]] = {}
    paths = sorted((options.data / "mlregtest").glob("*.att"))
    for path in rng.sample(paths, len(paths)):
        alphabet, _, language_class, *_ = path.name.split(".")
        groups.setdefault((alphabet, language_class), []).append(path)
    for path in filter(None, itertools.chain(*itertools.zip_longest(*groups.values()))):
        if sample := mlregtest_sample(path, options.tests, rng):
            yield Task("MLRegTest", f"mlreg-{path.stem}", sample)


def tasks(options: argparse.Namespace) -> Iterator[Task]:
    for kind in options.only or [*KINDS, "large", *(["mlregtest"] if options.data else [])]:
        if kind == "mlregtest":
            yield from itertools.islice(mlregtest_tasks(options), options.mlregtest)
        else:
            yield from drawn_tasks(kind, options)


def accuracy(accepts: Accepts, sample: Sample) -> float:
    right = sum(map(accepts, sample.positive)) + sum(not accepts(word) for word in sample.negative)
    return right / (len(sample.positive) + len(sample.negative))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def score(program: Path, folder: Path, sample: Sample, baselines: bool) -> dict[str, float]:
    model = folder / "model.json"
    before = children_seconds()
    subprocess.run([program, "learn", folder / "train.txt", "-o", model],
                   check=True, capture_output=True)
    seconds = children_seconds() - before
    rates = json.loads(subprocess.check_output(
        [program, "eval", model, "--positive", folder / "positive.txt",
         "--negative", folder / "negative.txt", "--json"]))
    scores = {"langspan": rates["accuracy"],
              "members rejected": rates["false_negative_rate"],
              "non-members accepted": rates["false_positive_rate"]}
    if baselines:
        scores["n-gram"] = max(accuracy(ngrams(sample.train, n), sample) for n in (2, 3, 4))
        scores["ALERGIA"] = accuracy(alergia(sample.train), sample)
    return {**scores, "CPU s to learn": seconds}


def print_row(label: str, scores: list[dict[str, float]]) -> None:
    *rates, seconds = (statistics.mean(each[column] for each in scores) for column in scores[0])
    print("|", " | ".join([label, *(f"{rate:.1%}" for rate in rates), f"{seconds:.2f}"]), "|",
          flush=True)


def report(options: argparse.Namespace, root: Path) -> None:
    headed = False
    for group, members in itertools.groupby(tasks(options), lambda task: task.group):
        scores = []
        for task in members:
            task.sample.write(root / task.name)
            if not options.program:
                continue
            scores.append(score(options.program, root / task.name, task.sample, options.baselines))
            if not headed:
                print("| Languages |", " | ".join(scores[0]), "|\n|---|" + "---|" * len(scores[0]))
                headed = True
            if options.each:
                print_row(task.name, scores[-1:])
        if scores:
            print_row(group, scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, nargs="?",
                        help="the langspan program; without it the sets are only written")
    parser.add_argument("--write", type=Path, metavar="FOLDER",
                        help="keep each language's train.txt, positive.txt and negative.txt here")
    parser.add_argument("--data", type=Path, help="holds mlregtest/*.att")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=[*KINDS, "large", "mlregtest"], action="append")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 200])
    parser.add_argument("--languages", type=int, default=6, help="how many of each kind")
    parser.add_argument("--mlregtest", type=int, default=40, help="how many of MLRegTest's")
    parser.add_argument("--tests", type=int, default=500, help="how many new members")
    parser.add_argument("--each", action="store_true", help="add a row for each language")
    parser.add_argument("--no-baselines", dest="baselines", action="store_false")
    options = parser.parse_args()
    if not (options.program or options.write):
        parser.error("give the program, or --write")
    if "mlregtest" in (options.only or []) and not options.data:
        parser.error("mlregtest needs --data")
    with tempfile.TemporaryDirectory() as scratch:
        report(options, options.write or Path(scratch))


if __name__ == "__main__":
    main()
