#!/usr/bin/python3
"""Times every command and method at three sizes: through the program, the library and Python.

The three take the same command line. The last two hold plain strings in memory, and print the time
of the call alone. All times are CPU milliseconds on one thread.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional, Sequence

from commands_inputs import KINDS
from commands_jobs import GROUPS, MODELS, Group
from timing import child_seconds

SAVING = {"learn", "edit", "merge", "intersect", "unite", "substitute", "import", "yields"}
NOT_OFFERED = 3  # the exit status of a front end that lacks the feature


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


class Failure(Exception):
    pass


class Bench:
    def __init__(self, options: argparse.Namespace, root: Path) -> None:
        self.options = options
        self.root = root
        self.program = options.build.resolve() / "bin/langspan"
        self.library = options.build.resolve() / "bin/bench_commands"
        self.python = options.build.resolve() / "python"
        self.environment = {**os.environ, "LC_ALL": "C.UTF-8", "PYTHONPATH": str(self.python),
                            "OPENBLAS_NUM_THREADS": "1"}

    def folder(self, kind: str, size: int) -> Path:
        folder = self.root / f"{kind}-{size}-{self.options.seed}"
        if not folder.exists():
            folder.mkdir(parents=True)
            KINDS[kind].write(folder, size, random.Random(f"{kind} {self.options.seed}"))
        return folder

    def run(self, words: Sequence[object], folder: Path) -> tuple[int, Cost, str]:
        """The status, the cost and the messages. A child of Python would inherit its peak memory,
        so GNU time stands between."""
        before = child_seconds()
        done = subprocess.run(["time", "--quiet", "--format=%M", *map(str, words)], cwd=folder,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
                              env=self.environment)
        seconds = child_seconds() - before
        *messages, kilobytes = done.stderr.splitlines()
        if done.returncode not in (0, 1, NOT_OFFERED):
            raise Failure(" ".join(messages[-1:]) or f"status {done.returncode}")
        return done.returncode, Cost(1e3 * seconds, int(kilobytes) / 1024), "\n".join(messages)

    def words(self, job: str, folder: Path, size: int, output: str = "out") -> list[str]:
        """The job's command line, with its models made."""
        words = []
        for word in job.replace("SIZE", str(size)).split():
            words += [word.replace("*", str(i % 4)) for i in range(size if "*" in word else 1)]
        for model in {word.removeprefix("JUDGE:") for word in words} & MODELS.keys():
            if not (folder / model).exists():
                self.run([self.program, *self.words(MODELS[model], folder, size, model)], folder)
        words = [word.replace("JUDGE:", f"{self.library} judge ") for word in words]
        return [*words, *(["-o", output] if words[0] in SAVING else []), "--threads", "1"]

    def cost(self, words: Sequence[object], folder: Path) -> Cost:
        """The least of three runs, if they are quick."""
        first = self.run(words, folder)[1]
        return min([first, *(self.run(words, folder)[1] for _ in range(2 * (first[0] < 30)))])

    def reading(self, words: list[str], folder: Path) -> float:
        """The time of wc on the files that the job reads, its models included."""
        paths = [folder / word.split()[-1] for word in words[1:] if word != "out"]
        files = [file for path in paths if path.exists()
                 for file in (path.iterdir() if path.is_dir() else [path])]
        return self.cost(["wc", *files], folder).milliseconds

    def call(self, front_end: Sequence[object], words: list[str], folder: Path) -> Optional[float]:
        status, _, messages = self.run([*front_end, *words], folder)
        if status == 1:
            raise Failure(messages.splitlines()[-1])
        return None if status == NOT_OFFERED else float(messages.split()[-1])

    def front_ends(self) -> list[Sequence[object]]:
        script = Path(__file__).resolve().with_name("commands_python.py")
        both: list[Sequence[object]] = [[self.library], [sys.executable, script]]
        return [] if self.options.program_only else both

    def row(self, group: Group, job: str) -> str:
        cells = []
        try:
            costs = []
            for size in (max(10, group.usual // 100) if group.usual > 10 else 2, group.usual,
                         10 * group.usual):
                folder = self.folder(group.kind, size)
                words = self.words(job, folder, size)
                reading = self.reading(words, folder)  # first, so that the files are cached
                costs.append(self.cost([self.program, *words], folder))
                times = [costs[-1].milliseconds,
                         *(self.call(front, words, folder) for front in self.front_ends())]
                cells.append(" / ".join("–" if time is None else f"{time:,.0f}" for time in times))
            _, usual, large = costs
            cells += [f"{large.milliseconds / usual.milliseconds:.1f}",
                      f"{usual.megabytes:.0f}, {large.megabytes:.0f}",
                      f"{large.milliseconds / reading:,.1f}"]
        except Failure as failure:
            cells.append(str(failure))
        return f"| `{job}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder, with bin/ and python/")
    parser.add_argument("--only", default="", help="a pattern that `KIND: JOB` must hold")
    parser.add_argument("--program-only", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="keep the inputs and models in this folder")
    options = parser.parse_args()
    print("| Job | Small | Usual | Tenfold | Growth | MB: usual, tenfold | Times `wc` |\n"
          "|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(options, (options.keep or Path(temporary)).resolve())
        for group in GROUPS:
            jobs = [job for job in group.jobs if re.search(options.only, f"{group.kind}: {job}")]
            if jobs:
                print(f"| **{group.usual:,} {KINDS[group.kind].unit}** |")
            for job in jobs:
                print(bench.row(group, job), flush=True)


if __name__ == "__main__":
    main()
