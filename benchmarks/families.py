#!/usr/bin/env python3
"""Gapped kernels and half-spaces on sequence families. Times are CPU seconds on one thread."""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path


def run(*command: object) -> tuple[float, str]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          check=True)
    return spent() - before, done.stdout


class Bench:
    def __init__(self, binaries: Path, data: Path, folder: Path) -> None:
        self.binaries = binaries
        self.data = data / "families"
        self.folder = folder

    def langspan(self, *words: object) -> tuple[float, str]:
        return run(self.binaries / "langspan", *words, "--threads", 1)

    def write(self, name: str, lines: list[str]) -> Path:
        path = self.folder / name
        path.write_text("".join(line + "\n" for line in lines))
        return path

    def records(self, name: str) -> list[tuple[str, str]]:
        """Each record's label and its string."""
        records = (self.data / f"{name}.fasta").read_text().split(">")[1:]
        return [(label, "".join(lines).upper()) for label, *lines in map(str.split, records)]

    def gram(self, family: str, g: int, m: int, with_peer: bool = True) -> None:
        path = self.write("strings.txt", [string for _, string in self.records(f"{family}-train")])

        def seconds(kernel: str) -> float:
            return min(self.langspan("gram", path, "--kernel", kernel, "--format", "npy",
                                     "-o", "/dev/null")[0] for _ in range(2))

        ours = seconds(f"gapped:{g}:{m}")
        spectrum = seconds("spectrum:6")
        peer = ""
        if with_peer:
            theirs, shown = run(self.binaries / "bench_kernels", "sorted", path, g, m)
            first_two = self.write("two.txt", path.read_text().split()[:2])
            value = self.langspan("gram", first_two, "--kernel", f"gapped:{g}:{m}")[1].split()[1]
            if value != shown.split()[1]:
                raise SystemExit(f"gapped:{g}:{m} gives {value}, and the peer {shown}")
            peer = f"{theirs:.1f} s, {theirs / ours:.1f}x"
        print(f"| `gapped:{g}:{m}`, {family} | {ours:.2f} s | {ours / spectrum:.1f} | {peer} |",
              flush=True)

    def learn(self, family: str, kernel: str, with_negatives: bool) -> None:
        training = self.data / f"{family}-train.fasta"
        if not with_negatives:
            training = self.write("members.txt", [
                string for label, string in self.records(f"{family}-train") if label == "1"])
        model = self.folder / "model.json"
        seconds, _ = self.langspan("learn", training, "--method", "half-space", "--kernel", kernel,
                                   "--tokens", "chars", "-o", model)
        checking, shown = self.langspan("eval", model, self.data / f"{family}-test.fasta", "--json")
        result = json.loads(shown)
        print(f"| {family}, `{kernel}` | {'both' if with_negatives else 'members'} "
              f"| {seconds:.2f} s | {checking:.2f} s | {result['auc']:.4f} "
              f"| {100 * result['false_negative_rate']:.1f}% "
              f"| {100 * result['false_positive_rate']:.1f}% |", flush=True)

    def libsvm(self, family: str, kernel: str) -> None:
        labels = self.write("labels.txt", [label for label, _ in self.records(f"{family}-train")])
        matrix = self.folder / "gram.libsvm"
        gram, _ = self.langspan("gram", self.data / f"{family}-train.fasta", "--kernel", kernel,
                                "--normalize", "--labels", labels, "-o", matrix)
        training, _ = run("svm-train", "-q", "-t", 4, matrix, self.folder / "libsvm.model")
        print(f"| {family}, `{kernel}`: `gram`, then `svm-train` with one C | both "
              f"| {gram + training:.2f} s | | | | |", flush=True)


def main() -> None:
    jobs = ["gram", "learn"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the build's bin folder")
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds families/")
    parser.add_argument("--only", choices=jobs, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binaries, arguments.data, Path(scratch))
        if "gram" in (arguments.only or jobs):
            print("| Job | langspan | Times `spectrum:6` | Sort and count |\n|---|--:|--:|--:|")
            bench.gram("dna", 10, 4)
            bench.gram("dna", 14, 8, with_peer=False)
            bench.gram("protein", 8, 4)
        if "learn" in (arguments.only or jobs):
            print("\n| Job | From | `learn` | `eval` | AUC | False rejections "
                  "| False acceptances |")
            print("|---|---|--:|--:|--:|--:|--:|")
            bench.learn("dna", "gapped:10:4", True)
            bench.libsvm("dna", "gapped:10:4")
            bench.learn("dna", "both-strands(gapped:10:4)", True)
            bench.learn("protein", "gapped:8:4", True)
            bench.learn("dna", "gapped:10:4", False)
            bench.learn("dna", "spectrum:6", False)


if __name__ == "__main__":
    main()
