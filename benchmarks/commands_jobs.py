"""What commands.py times. A job is a command line, run in the folder of its inputs."""

from typing import NamedTuple

COLUMNS = "--case case --event event --time time"
PATTERN = "--case-pattern job=([0-9]+)"

# How to make each model that a job names. That is not timed.
MODELS = {
    **{f"{method}.json": f"learn few --method {method}" for method in (
        "auto", "span", "lattice", "bounds", "support", "kpca", "half-space", "substitutable",
        "grammar", "mcfg")},
    **{f"{method}{shard}.json": f"learn shard{shard} --method {method}"
       for method in ("auto", "span", "lattice", "bounds", "support") for shard in range(4)},
    **{f"kept{shard}.json": f"learn shard{shard} --keep-examples" for shard in range(4)},
    "other.json": "learn good",
    "counts.json": "learn few --kernel parikh",
    "hmm.json": "learn few --method hmm --states 8 --restarts 1 --iterations 10",
    "pcfg.json": "learn few --method pcfg --states 8 --restarts 1 --iterations 10",
    "both.json": "intersect auto.json counts.json",
    "either.json": "unite auto.json support.json",
    "replaced.json": "substitute auto.json table",
    "table.json": f"learn few.csv {COLUMNS}",
    "log.json": f"learn few.log {PATTERN}",
    "wide-log.json": f"learn app.log {PATTERN}",
    "svm.json": "learn few.fasta --method half-space --kernel spectrum:3",
    "pca.json": "learn few.fasta --method kpca --kernel spectrum:3 --components 3",
    "written.json": "import grammar",
    "bank.json": "learn trees --method treebank",
    "stubs.json": "learn trees --method substitutable-tree",
}


class Group(NamedTuple):
    kind: str  # of inputs
    usual: int
    # SIZE is the size. NAME*.json is that many models. JUDGE answers for a model, as an oracle.
    jobs: list[str]


def learning(*methods: str) -> list[str]:
    return [f"learn good --method {method}" for method in methods]


def each(command: str, *models: str) -> list[str]:
    return [command.replace("MODEL", f"{model}.json") for model in models]


def uses(*models: str) -> list[str]:
    """The commands that judge strings with any model."""
    commands = ("check MODEL mixed", "check MODEL mixed --json", "check MODEL mixed --open",
                "score MODEL mixed", "show MODEL mixed --format html")
    return [job for model in models for command in commands for job in each(command, model)]


HULLS = ("span", "lattice", "bounds", "support", "kpca")
GROUPS = [
    Group("traces", 5000, [
        *learning("auto", "auto --noise 0.02", *HULLS, "span --noise 0.02", "bounds --prefixes"),
        "learn few --negative mixed", "learn good.gz --kernel parikh",
        "check auto.json mixed --quiet", *uses("auto", "span"),
        *each("check MODEL mixed", *HULLS[1:], "half-space", "hmm", "both", "either", "replaced"),
        "eval auto.json --positive good --negative mixed", "project kpca.json mixed"]),
    Group("traces", 1000, [
        *learning("half-space", "hmm --states 8 --restarts 1 --iterations 20"),
        "edit auto.json --allow mixed"]),
    Group("long_traces", 1000, [
        *learning("auto", *HULLS, "half-space"), *uses("auto"),
        *each("check MODEL mixed", *HULLS), "edit auto.json --allow mixed"]),
    Group("wide_traces", 30, [
        *learning("auto", "span", "lattice", "bounds", "support", "kpca --kernel parikh"),
        *uses("auto"), *each("check MODEL mixed", "span", "lattice", "bounds", "support"),
        *(f"show auto.json --format {form}" for form in ("text", "json", "declare")),
        "show span.json", "edit auto.json --allow mixed", "diff auto.json other.json",
        "merge auto.json other.json", "intersect auto.json counts.json",
        "unite auto.json support.json", "substitute auto.json table"]),
    Group("shards", 10, [f"merge {method}*.json" for method in (
        "auto", "kept", "span", "lattice", "bounds", "support")]),
    Group("tables", 100_000, [
        f"learn iso.csv {COLUMNS}", f"learn iso.csv {COLUMNS} --drop-open",
        "check table.json iso.csv", "check table.json local.csv",
        "watch table.json iso.csv --finished"]),
    Group("xes", 20_000, ["learn log.xes --time time:timestamp"]),
    Group("logs", 50_000, [
        "templates app.log", f"learn app.log {PATTERN}", "learn app.log --window 60",
        "check log.json app.log", "watch log.json app.log --finished"]),
    Group("wide_logs", 100, [
        "templates app.log", f"learn app.log {PATTERN}", "check wide-log.json app.log",
        "watch wide-log.json app.log --finished"]),
    Group("files", 1000, ["learn folder --kernel parikh"]),
    Group("proteins", 200, [
        *(f"gram all.fasta --kernel {kernel} --format npy" for kernel in (
            "spectrum:3", "gapped:6:2", "mismatch:4:1", "gap-weighted:2:1/2")),
        "gram all.fasta --kernel spectrum:3",
        "learn all.fasta --method half-space --kernel spectrum:3",
        "learn all.fasta --method kpca --kernel spectrum:3 --components 3"]),
    Group("proteins", 5000, ["eval svm.json all.fasta", "project pca.json all.fasta"]),
    Group("sentences", 300, learning("grammar", "pcfg --states 8 --restarts 1 --iterations 10")),
    Group("sentences", 2000, [
        *learning("substitutable", "substitutable:1:1", "substitutable --online"),
        *uses("written"), *each("check MODEL mixed", "grammar", "substitutable", "pcfg"),
        "score grammar.json mixed", "parse written.json mixed", "parse grammar.json mixed",
        *each("generate MODEL -n SIZE", "written", "grammar")]),
    Group("treebanks", 500, [
        "learn trees --method treebank", "learn trees --method substitutable-tree",
        "yields stubs.json", "check stubs.json trees", "generate stubs.json -n SIZE"]),
    Group("grammars", 500, [
        "import grammar", "prune written.json --max-length 3", "generate written.json -n 1000",
        *uses("written"), "parse written.json mixed",
        *(f"show written.json --format {form}" for form in ("text", "lark", "antlr", "dot"))]),
    Group("long_formulas", 1000, [*uses("written"), "parse written.json mixed"]),
    Group("formulas", 100, [
        f"learn good --method {method} --oracle-lines JUDGE:written.json"
        for method in ("congruential", "congruential --lexer yes", "context-deterministic")]),
    Group("crossings", 100, [
        "learn good --method mcfg",
        "learn good --method congruential-mcfg --oracle-lines JUDGE:written.json"]),
    Group("crossings", 5000, ["check written.json mixed", "parse written.json mixed"]),
    Group("twins", 100, [
        "learn trees --method congruential-tree --oracle-lines JUDGE:stubs.json"]),
]
