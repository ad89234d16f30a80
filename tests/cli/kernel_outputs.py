"""Loads what gram and project write into NumPy and scikit-learn. It runs in a scratch folder."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
from sklearn.datasets import load_svmlight_file  # type: ignore
from sklearn.decomposition import KernelPCA  # type: ignore
from sklearn.feature_extraction.text import CountVectorizer  # type: ignore
from sklearn.metrics.pairwise import cosine_similarity  # type: ignore


def langspan(line: str) -> list[str]:
    return subprocess.run([sys.argv[1], *line.split()], check=True, capture_output=True,
                          text=True).stdout.splitlines()


def sample(name: str, count: int) -> list[str]:
    rng = random.Random(name)
    strings = ["".join(rng.choices("acgt", k=rng.randint(2, 30))) for _ in range(count)]
    Path(name).write_text("\n".join(strings))
    return strings


def main() -> None:
    train, test = sample("train.txt", 300), sample("test.txt", 20)
    for k in (2, 4):  # of low rank, and of high
        counts = CountVectorizer(analyzer="char", ngram_range=(k, k)).fit_transform(train + test)
        expected = cosine_similarity(counts)
        kernel = f"--kernel spectrum:{k} --normalize"

        langspan(f"gram train.txt {kernel} -o square.npy")
        square = np.load("square.npy")
        np.testing.assert_allclose(square, expected[:300, :300], rtol=1e-13)
        np.testing.assert_array_equal(square, square.T)
        for ending in ("npy", "tsv", "libsvm"):
            langspan(f"gram test.txt train.txt {kernel} -o rows.{ending}")
        rows = np.load("rows.npy")
        np.testing.assert_allclose(rows, expected[300:, :300], rtol=1e-13)
        np.testing.assert_array_equal(np.loadtxt("rows.tsv"), rows)
        np.testing.assert_array_equal(load_svmlight_file("rows.libsvm")[0].toarray(),
                                      np.column_stack([np.arange(1, 21), rows]))

        langspan(f"learn train.txt --method kpca {kernel} --components 3 -o pca.json")
        ours = np.loadtxt(langspan("project pca.json test.txt"), usecols=(2, 3, 4))
        theirs = KernelPCA(3, kernel="precomputed").fit(square).transform(rows)
        np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=1e-8)


if __name__ == "__main__":
    main()
