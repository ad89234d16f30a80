"""Seeded inputs for commands.py. Each kind writes its files, at a given size, into a folder.

`good` has members only. `mixed` has other members, a fifth of them spoiled. `few` trains the models
that are used for checking.
"""

import gzip
import itertools
import random
import time
from pathlib import Path
from typing import Callable, Iterable, NamedTuple, Sequence

from fresh_grammar import draw
from fresh_kinds import names, process_tree

Words = Sequence[str]
Maker = Callable[[], Words]


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(line + "\n" for line in lines))


def spoiled(string: Words, rng: random.Random) -> Words:
    if rng.random() >= 0.2:
        return string
    place = rng.randrange(len(string))
    return [*string[:place], rng.choice(string), *string[place + 1:]]


def write_strings(folder: Path, make: Maker, count: int, few: int, rng: random.Random,
                  space: str = " ") -> None:
    write(folder / "few", (space.join(make()) for _ in range(few)))
    write(folder / "good", (space.join(make()) for _ in range(count)))
    write(folder / "mixed", (space.join(spoiled(make(), rng)) for _ in range(count)))


def stages(rng: random.Random, activities: int) -> list[list[Words]]:
    """Random processes of ten activities, each as a pool of its runs, which is quick to draw."""
    events = names("e", activities)
    forms = (process_tree(rng, events[first:first + 10]) for first in range(0, activities, 10))
    return [[draw(form, rng) for _ in range(300)] for form in forms]


def process(rng: random.Random) -> Maker:
    pools = stages(rng, 30)
    return lambda: ["start", *(event for pool in pools for event in rng.choice(pool)), "end"]


def write_substitution(folder: Path) -> None:
    events = sorted(set((folder / "few").read_text().split()))
    write(folder / "table", (f"{event}\t{new}" for event in events
                             for new in (event, f"begin_{event} finish")))


def traces(folder: Path, count: int, rng: random.Random) -> None:
    write_strings(folder, process(rng), count, 2000, rng)
    (folder / "good.gz").write_bytes(gzip.compress((folder / "good").read_bytes(), 1))
    write_substitution(folder)


def long_traces(folder: Path, length: int, rng: random.Random) -> None:
    round_of = process(rng)

    def make() -> Words:
        string: list[str] = []
        while len(string) < length:
            string += round_of()
        return string

    write_strings(folder, make, 40, 40, rng)


def wide_traces(folder: Path, activities: int, rng: random.Random) -> None:
    """Each trace runs two of many processes. There are 40 traces for each activity."""
    pools = stages(rng, activities)
    write_strings(folder, lambda: ["start", *rng.choice(rng.choice(pools)), "next",
                                   *rng.choice(rng.choice(pools)), "end"],
                  40 * activities, 20 * activities, rng)
    write_substitution(folder)


def shards(folder: Path, count: int, rng: random.Random) -> None:
    make = process(rng)
    for shard in range(min(count, 4)):
        write(folder / f"shard{shard}", (" ".join(make()) for _ in range(1000)))


def events_of(make: Maker, count: int, rng: random.Random) -> list[tuple[int, int, str]]:
    """Second, case and event, in order of time. One case in fifty is spoiled."""
    events: list[tuple[int, int, str]] = []
    case = 0
    while len(events) < count:
        case += 1
        pause = rng.randint(1, 200)
        trace = spoiled(make(), rng) if case % 10 == 9 else make()
        events += [(1_700_000_000 + 7 * case + pause * i, case, event)
                   for i, event in enumerate(trace)]
    return sorted(events)


def stamp(second: int, form: str = "%Y-%m-%d %H:%M:%S") -> str:
    return time.strftime(form, time.gmtime(second))


def tables(folder: Path, count: int, rng: random.Random) -> None:
    make = process(rng)
    for name, size, form in (("few", 20_000, "%Y-%m-%d %H:%M:%S"),
                             ("iso", count, "%Y-%m-%d %H:%M:%S"),
                             ("local", count, "%m/%d/%Y %I:%M:%S %p")):
        write(folder / f"{name}.csv", ["case,event,time", *(
            f"order-{case},{event},{stamp(second, form)}"
            for second, case, event in events_of(make, size, rng))])


def xes(folder: Path, count: int, rng: random.Random) -> None:
    events = sorted(events_of(process(rng), count, rng), key=lambda event: event[1])
    lines = ["<log>"]
    for case, own in itertools.groupby(events, lambda event: event[1]):
        lines += [f'<trace><string key="concept:name" value="{case}"/>', *(
            f'<event><string key="concept:name" value="{event}"/><date key="time:timestamp" '
            f'value="{stamp(second, "%Y-%m-%dT%H:%M:%S")}.000+01:00"/></event>'
            for second, _, event in own), "</trace>"]
    write(folder / "log.xes", [*lines, "</log>"])


def write_log(path: Path, events: list[tuple[int, int, str]], rng: random.Random) -> None:
    """Each kind of event has a message of made-up words, with numbers and addresses among them."""
    words = random.Random(0)
    vocabulary = ["".join(words.choices("ghijklmnopqrstuvw", k=6)) for _ in range(400)]
    messages = {}
    for event in {event for _, _, event in events}:
        own = random.Random(event)
        parts = own.choices(vocabulary, k=own.randint(3, 7)) + ["{0}", "10.0.{1}.7", "job={2}"]
        messages[event] = " ".join(parts[:1] + own.sample(parts[1:], len(parts) - 1))
    write(path, (f"{stamp(second)} INFO "
                 + messages[event].format(rng.getrandbits(20), rng.getrandbits(8), case)
                 for second, case, event in events))


def logs(folder: Path, count: int, rng: random.Random) -> None:
    make = process(rng)
    write_log(folder / "few.log", events_of(make, 20_000, rng), rng)
    write_log(folder / "app.log", events_of(make, count, rng), rng)


def wide_logs(folder: Path, kinds: int, rng: random.Random) -> None:
    pools = stages(rng, kinds)
    events = events_of(lambda: ["start", *rng.choice(rng.choice(pools))], 100 * kinds, rng)
    write_log(folder / "app.log", events, rng)


def files(folder: Path, count: int, rng: random.Random) -> None:
    make = process(rng)
    (folder / "folder").mkdir()
    for number in range(count):
        write(folder / "folder" / str(number), make())


def proteins(folder: Path, count: int, rng: random.Random) -> None:
    """Members have a motif, with one residue changed."""
    def residues(size: int) -> str:
        return "".join(rng.choices("ACDEFGHIKLMNPQRSTVWY", k=size))

    motif = residues(9)
    records = []
    for number in range(count):
        place = rng.randrange(9)
        middle = motif[:place] + residues(1) + motif[place + 1:] if number % 2 else residues(9)
        records += [f">{number % 2}", residues(rng.randint(20, 80)) + middle + residues(40)]
    write(folder / "all.fasta", records)
    write(folder / "few.fasta", records[:400])


Rules = dict[str, list[list[str]]]


def rules_of(text: str) -> Rules:
    heads = (line.split(" -> ") for line in text.strip().splitlines())
    return {head.strip(): [body.split() for body in bodies.split(" | ")] for head, bodies in heads}


def derive(rules: Rules, symbol: str, rng: random.Random, depth: int, bracketed: bool) -> Words:
    """At depth 0 it takes a symbol's first rule, which must lead to an end."""
    if symbol not in rules:
        return [symbol]
    body = rng.choice(rules[symbol]) if depth > 0 else rules[symbol][0]
    words = [word for part in body for word in derive(rules, part, rng, depth - 1, bracketed)]
    return [f"({symbol} {' '.join(words)})"] if bracketed else words


def write_grammar(folder: Path, rules: Rules, count: int, few: int, rng: random.Random,
                  space: str = " ") -> None:
    write(folder / "grammar", (f"{head} -> {' | '.join(map(' '.join, bodies))}"
                               for head, bodies in rules.items()))
    write_strings(folder, lambda: derive(rules, "S", rng, 4, False), count, few, rng, space)


def english() -> Rules:
    rules = rules_of("""
        S -> NP VP
        NP -> Name | Det Noun | Det Noun | Det Adj Noun | Det Noun PP
        VP -> Verb | Transitive NP | Transitive NP | Verb PP | thinks S
        PP -> Prep NP""")
    sizes = {"Name": 6, "Det": 3, "Noun": 12, "Adj": 5, "Verb": 5, "Transitive": 6, "Prep": 3}
    return rules | {head: [[word] for word in names(head.lower(), size)]
                    for head, size in sizes.items()}


def sentences(folder: Path, count: int, rng: random.Random) -> None:
    write_grammar(folder, english(), count, 300, rng)


def treebanks(folder: Path, count: int, rng: random.Random) -> None:
    rules = english()
    write(folder / "trees", (derive(rules, "S", rng, 4, True)[0] for _ in range(count)))


def grammars(folder: Path, size: int, rng: random.Random) -> None:
    """Five rules for each nonterminal, and 1,000 strings."""
    heads = ["S", *names("N", size // 5 - 1)]
    words = names("w", max(4, size // 10))
    rules = {head: [[rng.choice(words)], [rng.choice(words), heads[(i + 1) % len(heads)]], *(
        [rng.choice(words if rng.random() < 0.4 else heads) for _ in range(rng.randint(2, 3))]
        for _ in range(3))] for i, head in enumerate(heads)}
    write_grammar(folder, rules, 1000, 0, rng)


def formulas(folder: Path, count: int, rng: random.Random) -> None:
    rules = rules_of("S -> p | q | ~ S . | { S & S } | < S , S >")
    write_grammar(folder, rules, count, 100, rng, "")


def long_formulas(folder: Path, length: int, rng: random.Random) -> None:
    def make(size: int) -> list[str]:
        if size < 5:
            return [rng.choice("pq")]
        left = rng.randint(1, size - 4)
        return ["{", *make(left), "&", *make(size - 3 - left), "}"]

    formulas(folder, 0, rng)
    write_strings(folder, lambda: make(length), 10, 0, rng, "")


def crossings(folder: Path, count: int, rng: random.Random) -> None:
    def make() -> Words:
        m, n = rng.randint(0, 3), rng.randint(0, 3)
        return "p" * m + "k" + "q" * n + "m" + "r" * m + "l" + "s" * n + "n"

    write(folder / "grammar", ["S(x1 y1 x2 y2) <- A(x1, x2), B(y1, y2)", "A(k, l)", "B(m, n)",
                               "A(p x1, r x2) <- A(x1, x2)", "B(q x1, s x2) <- B(x1, x2)"])
    write_strings(folder, make, count, 100, rng, "")


def twins(folder: Path, count: int, rng: random.Random) -> None:
    depths = (rng.randint(0, 4) for _ in range(count))
    write(folder / "trees", ("(g {0} {0})".format("(f a " * n + "b" + ")" * n) for n in depths))


class Kind(NamedTuple):
    write: Callable[[Path, int, random.Random], None]
    unit: str  # what the size counts


KINDS = {make.__name__: Kind(make, unit) for make, unit in (
    (traces, "traces"), (long_traces, "events in each of 40 traces"),
    (wide_traces, "kinds of event"), (shards, "models"), (tables, "rows"), (xes, "events"),
    (logs, "lines"), (wide_logs, "templates"), (files, "files"), (proteins, "proteins"),
    (sentences, "sentences"), (treebanks, "trees"), (grammars, "rules"), (formulas, "formulas"),
    (long_formulas, "symbols in each of 10 formulas"), (crossings, "crossing strings"),
    (twins, "twin trees"))}
