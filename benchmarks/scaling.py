#!/usr/bin/env python3
"""Measures threads, ranks, shards and pipes."""

import argparse
import random
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from timing import child_seconds

# Every rank runs on this machine, and talks TCP over loopback as it would over a network.
MPIRUN = ("mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 "
          "--mca btl self,tcp --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo "
          "--mca mpi_yield_when_idle 1")


class Run(NamedTuple):
    seconds: float
    processor: float  # of all its processes
    output: str
    messages: str


def session(rng: random.Random) -> str:
    events = ["login"]
    for _ in range(rng.randint(1, 4)):
        steps = rng.choices(["read", "seek", "lock write unlock"], k=rng.randint(0, 4))
        events += ["open", *steps, "close"]
    return " ".join(events) + " logout\n"


class Bench:
    def __init__(self, binaries: Path, folder: Path, repeats: int, methods: list[str]) -> None:
        self.methods = methods
        self.langspan = shlex.quote(str(binaries.resolve() / "langspan"))
        self.folder = folder
        self.repeats = repeats
        rng = random.Random(1)
        lines = "".join(session(rng) for _ in range(1_200_000))
        (folder / "100MB.txt").write_text(lines[:lines.rfind("\n", 0, 100_000_000) + 1])
        (folder / "small.txt").write_text(lines[:lines.rfind("\n", 0, 10_000) + 1])

    def run(self, command: str, repeats: int = 1) -> Run:
        """The fastest of some runs. Status 1 only means that a string was rejected."""
        runs = []
        for _ in range(repeats):
            start, before = time.perf_counter(), child_seconds()
            done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True,
                                  text=True)
            if done.returncode not in (0, 1):
                raise RuntimeError(f"{command}: {done.stderr}")
            runs.append(Run(time.perf_counter() - start, child_seconds() - before, done.stdout,
                            done.stderr))
        return min(runs)

    def ranks(self) -> None:
        files = "100MB.txt " * 10
        print("| 1 GB | Learn, s (CPU) | Check, s (CPU) | Most bytes from one rank |\n"
              "|---|---|---|---|")
        for method in self.methods:
            programs = {f"{n} thread(s)": f"{self.langspan} {{}} --threads {n}" for n in (1, 2)}
            for n in (1, 2):
                programs[f"{n} rank(s)"] = (f"{MPIRUN} --host localhost:{n} -n {n} "
                                            f"{self.langspan}-mpi {{}} --threads 1")
            for title, program in programs.items():
                learn = self.run(program.format(f"learn {files} --method {method} -o m.json"),
                                 self.repeats)
                check = self.run(program.format(f"check m.json {files} --quiet"), self.repeats)
                sent = re.search(r"at most (\d+) byte", learn.messages)
                print(f"| `{method}`, {title} | {learn.seconds:.2f} ({learn.processor:.2f}) "
                      f"| {check.seconds:.2f} ({check.processor:.2f}) "
                      f"| {sent[1] if sent else ''} |", flush=True)
        start = self.run(f"{MPIRUN} -n 2 --host localhost:2 {self.langspan}-mpi --version", 3)
        print(f"\nStarting two ranks takes {start.seconds:.2f} s.")

    def pipes(self) -> None:
        print("| From a pipe | 200 MB: CPU s | peak MB | 2 GB: CPU s | peak MB |\n"
              "|---|---|---|---|---|")
        for method in self.methods:
            for title, job in (("learn", f"learn - --method {method} -o m.json"),
                               ("check", "check m.json - >/dev/null")):
                cells = []
                for copies in (2, 20):
                    run = self.run(f"cat {'100MB.txt ' * copies}| env time -f '%U %S %M' "
                                   f"{self.langspan} {job}")
                    user, system, kilobytes = map(float, run.messages.split()[-3:])
                    cells += [f"{user + system:.2f}", f"{kilobytes / 1024:.0f}"]
                print(f"| `{title}`, `{method}` | {' | '.join(cells)} |", flush=True)

    def shards(self) -> None:
        print("| 100 shards of 1 MB | Bytes in one model | Merge, CPU s |\n|---|---|---|")
        self.run("split --number l/100 100MB.txt shard-")
        shards = sorted(self.folder.glob("shard-??"))
        for method in self.methods:
            for shard in shards:
                self.run(f"{self.langspan} learn {shard.name} --method {method} "
                         f"-o {shard.name}.json")
            merge = self.run(f"{self.langspan} merge shard-*.json -o m.json", self.repeats)
            size = shards[0].with_suffix(".json").stat().st_size
            print(f"| `{method}` | {size} | {merge.processor:.3f} |", flush=True)

    def start_up(self) -> None:
        print("| 10 kB | ms |\n|---|---|")
        for job in ("learn small.txt --method span -o m.json", "check m.json small.txt"):
            loop = f"for i in $(seq 100); do {self.langspan} {job}; done"
            print(f"| `{job}` | {10 * self.run(loop, self.repeats).seconds:.1f} |")

    def agreement(self, hdfs: Path) -> None:
        lines = (hdfs / "train.txt").read_text().splitlines(keepends=True)
        tests = shlex.join(str(hdfs / name) for name in ("normal-sample.txt", "abnormal.txt"))

        def learn(name: str, part: list[str]) -> str:
            (self.folder / name).write_text("".join(part))
            self.run(f"{self.langspan} learn {name} -o {name}.json")
            return f"{name}.json"

        def verdicts(model: str) -> list[str]:
            rows = self.run(f"{self.langspan} check {model} {tests}").output.splitlines()
            return [row.split("\t")[0] for row in rows]

        whole = verdicts(learn("whole", lines))
        print("| HDFS cut after lines | Examples rejected | Verdicts as the whole's |\n"
              "|---|---|---|")
        for cuts in ([50], [len(lines) - 50], [2400], [50, 100, 1000, 3000]):
            bounds = zip([0, *cuts], [*cuts, len(lines)])
            models = [learn(f"part{start}", lines[start:end]) for start, end in bounds]
            self.run(f"{self.langspan} merge {' '.join(reversed(models))} -o m.json")
            rejected = self.run(f"{self.langspan} check m.json whole --quiet").output.split()[2]
            same = sum(a == b for a, b in zip(whole, verdicts("m.json")))
            print(f"| {', '.join(map(str, cuts))} | {rejected} | {same / len(whole):.2%} |")


def main() -> None:
    parts = ["start_up", "ranks", "pipes", "shards"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="the folder with langspan and langspan-mpi")
    parser.add_argument("--only", nargs="*", choices=parts, default=parts)
    parser.add_argument("--methods", nargs="+", default=["span", "auto"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--data", type=Path, help="a folder that holds hdfs/")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binaries, Path(folder), arguments.repeats, arguments.methods)
        for part in arguments.only:
            getattr(bench, part)()
            print()
        if arguments.data:
            bench.agreement(arguments.data.resolve() / "hdfs")


if __name__ == "__main__":
    main()
