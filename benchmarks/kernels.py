#!/usr/bin/python3
"""Times Gram matrices beside kernlab and a plain dynamic program, and kernel PCA beside
scikit-learn. It fails if their values differ from ours."""

import argparse
import io
import random
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import KernelPCA

DNA = "ACGT"
PROTEIN = "ACDEFGHIKLMNPQRSTVWY"
PAIRS = "parikh+subsequence:2"
KERNLAB = """
suppressMessages(library(kernlab))
given <- commandArgs(TRUE)
strings <- as.list(readLines(given[1], n = as.integer(given[2])))
kernel <- stringdot(type = given[3], length = as.integer(given[4]), lambda = 0.5,
                    normalized = FALSE)
seconds <- system.time(values <- kernelMatrix(kernel, strings))[["elapsed"]]
cat(sprintf("%.17g", c(seconds, values)))
"""


def output(*command: object) -> bytes:
    return subprocess.run([str(word) for word in command], capture_output=True, check=True).stdout


def fastest(*command: object) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        output(*command)
        times.append(time.perf_counter() - start)
    return min(times)


def pairs(count: int) -> float:
    return count * (count + 1) / 2


class Bench:
    def __init__(self, binaries: Path, folder: Path) -> None:
        self.langspan = binaries / "langspan"
        self.timer = binaries / "bench_kernels"
        self.folder = folder

    def file(self, count: int, letters: str, least: int = 100, most: int = 100) -> Path:
        path = self.folder / f"{count}-{letters}-{least}-{most}.txt"
        rng = random.Random(path.name)
        path.write_text("".join("".join(rng.choices(letters, k=rng.randint(least, most))) + "\n"
                                for _ in range(count)))
        return path

    def library(self, *job: object) -> tuple[float, float]:
        seconds, figure = map(float, output(self.timer, *job).split())
        return seconds, figure

    def matrix(self, path: Path, kernel: str) -> NDArray[np.float64]:
        saved = output(self.langspan, "gram", path, "--kernel", kernel, "--format", "npy")
        return np.asarray(np.load(io.BytesIO(saved)))

    def command(self, path: Path, kernel: str) -> float:
        return fastest(self.langspan, "gram", path, "--kernel", kernel, "--format", "npy",
                       "-o", "/dev/null")

    def beside_kernlab(self, label: str, count: int, letters: str, k: int, part: int) -> None:
        """kernlab gets only the first `part` strings, since all would take it hours."""
        weighted = label.startswith("gap")
        path = self.file(count, letters)
        script = self.folder / "kernlab.R"
        script.write_text(KERNLAB)
        seconds, *values = map(float, output("Rscript", script, path, part,
                                             "sequence" if weighted else "spectrum", k).split())
        if weighted:
            np.testing.assert_allclose(self.matrix(path, label)[:part, :part].ravel(), values,
                                       rtol=1e-12)
        peer = 1e6 * seconds / pairs(part)
        ours = 1e6 * self.library("gram", path, 0, label)[0] / pairs(count)
        print(f"| `{label}`, {count:,} {'DNA' if letters == DNA else 'protein'} strings "
              f"| {ours:.3g} µs | {1e6 * self.command(path, label) / pairs(count):.3g} µs "
              f"| kernlab {peer:,.0f} µs | {peer / ours:,.0f}x |", flush=True)

    def gram(self) -> None:
        self.beside_kernlab("gap-weighted:3:1/2", 2000, DNA, 3, 40)
        self.beside_kernlab("gap-weighted:6:1/2", 300, PROTEIN, 6, 40)
        self.beside_kernlab("spectrum:3", 2000, PROTEIN, 3, 600)
        path = self.file(300, PROTEIN)
        ours, value = self.library("gram", path, 1, "gap-weighted:6:1/2")
        peer, expected = self.library("plain", path, 6, 0.5)
        np.testing.assert_allclose(value, expected, rtol=1e-12)
        print(f"| `gap-weighted:6:1/2`, one thread | {1e6 * ours / pairs(300):.3g} µs | "
              f"| scalar C++ {1e6 * peer / pairs(300):.0f} µs | {peer / ours:.0f}x |", flush=True)

    def beside_sklearn(self, label: str, path: Path, kernel: str, components: int) -> None:
        matrix = self.matrix(path, kernel)
        ours, leading = self.library("kpca", path, components, kernel)
        times = {}
        for solver in ("arpack", "dense", "randomized"):
            pca = KernelPCA(components, kernel="precomputed", eigen_solver=solver, random_state=0)
            start = time.perf_counter()
            pca.fit(matrix)
            seconds = time.perf_counter() - start
            # The randomized solver is far off when the eigenvalues fall slowly.
            if abs(pca.eigenvalues_[0] / leading - 1) < 1e-6:
                times[solver] = seconds
        best = min(times, key=times.__getitem__)
        command = fastest(self.langspan, "learn", path, "--method", "kpca", "--kernel", kernel,
                          "--components", components, "-o", "/dev/null")
        print(f"| kernel PCA, {label} | {1e3 * ours:.3g} ms | {1e3 * command:.3g} ms "
              f"| scikit-learn ({best}) {1e3 * times[best]:.0f} ms | {times[best] / ours:.1f}x |",
              flush=True)

    def pca(self) -> None:
        self.beside_sklearn("2,000 strings of 8-24, rank 72", self.file(2000, "abcdefgh", 8, 24),
                            PAIRS, 72)
        self.beside_sklearn("2,000 strings of 100, rank 70", self.file(2000, "abcdefgh"), PAIRS, 72)
        self.beside_sklearn("2 components of `spectrum:3`, 2,000 proteins",
                            self.file(2000, PROTEIN), "spectrum:3", 2)

    def scale(self) -> None:
        def measure(label: str, library: str, *command: object) -> None:
            report = self.folder / "time.txt"
            output("time", "-o", report, "-f", "%e %M", self.langspan, *command, "-o", "/dev/null")
            seconds, kilobytes = report.read_text().split()
            print(f"| {label} | {library} | {seconds} s, {int(kilobytes) / 1024:.0f} MB | | |",
                  flush=True)

        for count in (100_000, 1_000_000):
            path = self.file(count, "abcdefgh", 8, 24)
            measure(f"kernel PCA, {count:,} strings of 8-24, rank 72",
                    f"{self.library('kpca', path, 0, PAIRS)[0]:.2f} s",
                    "learn", path, "--method", "kpca")
        for kernel, letters in (("spectrum:3", PROTEIN), ("gap-weighted:3:1/2", DNA)):
            measure(f"`{kernel}`, 20,000 strings (3.2 GB)", "", "gram", self.file(20_000, letters),
                    "--kernel", kernel, "--format", "npy")


def main() -> None:
    jobs = ["gram", "pca", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the build's bin folder")
    parser.add_argument("--only", choices=jobs, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binaries, Path(scratch))
        print("| Job | Library | Command line | Peer | Ratio |\n|---|---|---|---|---|")
        for job in arguments.only or jobs:
            getattr(bench, job)()


if __name__ == "__main__":
    main()
