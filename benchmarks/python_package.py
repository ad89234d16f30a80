#!/usr/bin/python3
"""Times the Python package beside the program on the same data, and beside scikit-learn's usual
ways to find odd strings. Times are CPU seconds on one thread."""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.ensemble import IsolationForest
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

import langspan
from fresh_kinds import processes
from fresh_samples import sample_of, varied_language
from timing import cpu_seconds


def timed(work: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = cpu_seconds()
        result = work()
        times.append(cpu_seconds() - start)
    return min(times), result


def beside_program(program: Path, label: str, data: Any, path: Path, **columns: Any) -> None:
    def run(*words: object) -> None:
        subprocess.run([program, *map(str, words), "--threads=1"], check=True, capture_output=True)

    saved = path.with_suffix(".json")
    options = [f"--{name}={value}" for name, value in columns.items()]
    learning, model = timed(lambda: langspan.learn(data, **columns))
    checking, _ = timed(lambda: model.check(data))
    theirs = (timed(lambda: run("learn", path, "-o", saved, *options))[0],
              timed(lambda: run("check", saved, path, "--quiet"))[0])
    cells = (f"{ours:.3f} s, {ours / its:.1f}x" for ours, its in zip((learning, checking), theirs))
    print(f"| {label} |", " | ".join(cells), "|", flush=True)


def events_of(traces: list[tuple[str, ...]]) -> Any:
    """Cases start at random and overlap; the rows are in order of time."""
    lengths = np.array([len(trace) for trace in traces])
    cases = np.repeat(np.arange(len(traces)), lengths)
    places = np.arange(len(cases)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    seconds = np.random.default_rng(1).integers(10**7, size=len(traces))[cases] + 600 * places
    table = pd.DataFrame({"id": np.array([f"case{i}" for i in range(len(traces))], object)[cases],
                          "step": [event for trace in traces for event in trace],
                          "at": pd.to_datetime(seconds + 1_700_000_000, unit="s")})
    return table.sort_values("at")


Checker = Callable[[list[str]], Any]


def forest(train: list[str]) -> Checker:
    counts = CountVectorizer(analyzer=str.split)
    model = IsolationForest(random_state=0).fit(counts.fit_transform(train).toarray())
    return lambda lines: model.predict(counts.transform(lines).toarray()) > 0


def residuals(train: list[str]) -> Checker:
    """Rejects what lies farther from the principal components than any example does."""
    counts = CountVectorizer(analyzer=str.split)
    vectors = counts.fit_transform(train).toarray()
    model = PCA(0.95).fit(vectors)

    def distances(points: Any) -> Any:
        return ((points - model.inverse_transform(model.transform(points))) ** 2).sum(axis=1)

    threshold = distances(vectors).max()
    return lambda lines: distances(counts.transform(lines).toarray()) <= threshold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the langspan program")
    parser.add_argument("--strings", type=int, default=1_000_000)
    options = parser.parse_args()
    langspan.set_thread_count(1)
    threadpool_limits(1)

    rng = random.Random(1)
    sample = sample_of(varied_language(processes, rng), 50_000, 1000, rng)
    traces = rng.choices(sample.train, k=options.strings)
    lines = [" ".join(trace) for trace in traces]
    letters = ["".join(chr(ord("A") + int(event[1:])) for event in trace) for trace in traces]
    cases = traces[:np.searchsorted(np.cumsum([len(t) for t in traces]), 5 * options.strings)]

    print("| Given as | Learn, and times the program's | Check |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "strings.txt")
        for label, data, text in (("texts of characters", letters, letters),
                                  ("texts of words", lines, lines),
                                  ("lists of tokens", [list(t) for t in traces], lines)):
            path.write_text("\n".join(text))
            beside_program(options.program, f"{len(text):,} {label}", data, path)
        path = Path(folder, "events.csv")
        table = events_of(cases)
        table.to_csv(path, index=False)
        beside_program(options.program, f"a DataFrame of {len(table):,} events", table, path,
                       case="id", event="step", time="at")

    print("\n| Method | Learn | Check a tenth | Accuracy |\n|---|---|---|---|")
    good, bad = ([" ".join(word) for word in words] for words in (sample.positive, sample.negative))
    learners: dict[str, Callable[[list[str]], Checker]] = {
        "langspan": lambda train: langspan.learn(train).check,
        "langspan, a plane of counts": lambda train: langspan.learn(train, kernel="parikh").check,
        "CountVectorizer, PCA": residuals, "CountVectorizer, IsolationForest": forest}
    for name, learner in learners.items():
        runs = 3 if name.startswith("langspan") else 1
        learning, check = timed(lambda: learner(lines), runs)
        checking, _ = timed(lambda: check(lines[:len(lines) // 10]), runs)
        accuracy = (check(good).mean() + 1 - check(bad).mean()) / 2
        print(f"| {name} | {learning:.3f} s | {checking:.3f} s | {accuracy:.1%} |", flush=True)


if __name__ == "__main__":
    main()
