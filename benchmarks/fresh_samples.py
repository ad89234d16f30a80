"""Training members, new members, and non-members one edit away from new members."""

import random
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Optional, Sequence

from fresh_grammar import TooLong, Word
from fresh_kinds import Language


class Sample(NamedTuple):
    train: list[Word]
    positive: list[Word]
    negative: list[Word]
    separator: str = " "

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("train", "positive", "negative"):
            lines = (self.separator.join(word) + "\n" for word in getattr(self, name))
            (folder / f"{name}.txt").write_text("".join(lines), encoding="utf-8")


def near_miss(word: Word, alphabet: Sequence[str], contains: Callable[[Word], bool],
              rng: random.Random) -> Optional[Word]:
    """A non-member made by one insertion, deletion or substitution, if a few tries find one."""
    for _ in range(30):
        removed, added = rng.choice([(0, 1), (1, 0), (1, 1)])
        place = rng.randint(0, len(word) - removed)
        edited = (*word[:place], *rng.sample(alphabet, added), *word[place + removed:])
        if edited and not contains(edited):
            return edited
    return None


def members(language: Language, rng: random.Random, tries: int) -> Iterator[Word]:
    for _ in range(tries):
        try:
            if word := language.draw(rng):
                yield word
        except TooLong:
            pass


def varied_language(kind: Callable[[random.Random], Language], rng: random.Random) -> Language:
    """Draws again while the language is so small that a sample would list it, or runs away."""
    while True:
        language = kind(rng)
        trial = list(members(language, rng, 400))
        if len(trial) >= 380 and len(set(trial)) >= 160:
            return language


def sample_of(language: Language, size: int, tests: int, rng: random.Random) -> Sample:
    """The new members are draws that are not among the training members."""
    draws = members(language, rng, 2 * size + 200 * tests)
    train = [next(draws) for _ in range(size)]
    seen = set(train)
    alphabet = sorted({symbol for word in seen for symbol in word})
    sample = Sample(train, [], [], language.separator)
    for word in draws:
        if word not in seen and (miss := near_miss(word, alphabet, language.contains, rng)):
            assert language.contains(word)
            sample.positive.append(word)
            sample.negative.append(miss)
            if len(sample.positive) == tests:
                break
    return sample


class Acceptor:
    """A deterministic acceptor in AT&T's text format, as MLRegTest's languages are given."""

    def __init__(self, path: Path, longest: int) -> None:
        rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line]
        self.start = rows[0][0]
        self.finals = {row[0] for row in rows if len(row) < 3}
        self.moves: dict[str, dict[str, str]] = {state: {} for row in rows for state in row[:2]}
        for source, target, symbol, *_ in (row for row in rows if len(row) >= 3):
            self.moves[source][symbol] = target
        self.alphabet = sorted({symbol for moves in self.moves.values() for symbol in moves})

        # endings[n][state] is the number of strings of n symbols that the state accepts.
        self.endings = [{state: float(state in self.finals) for state in self.moves}]
        for _ in range(longest):
            self.endings.append({state: sum(self.endings[-1][target] for target in moves.values())
                                 for state, moves in self.moves.items()})

    def contains(self, word: Word) -> bool:
        state = self.start
        for symbol in word:
            if symbol not in self.moves[state]:
                return False
            state = self.moves[state][symbol]
        return state in self.finals

    def uniform(self, lengths: range, count: int, rng: random.Random) -> Iterator[Word]:
        """Equally many members of each length that has any, uniform within the length."""
        possible = [length for length in lengths if self.endings[length][self.start]]
        for i in range(count if possible else 0):
            state, word = self.start, []
            for left in reversed(range(possible[i % len(possible)])):
                moves, endings = self.moves[state], self.endings[left]
                word += rng.choices(list(moves), [endings[target] for target in moves.values()])
                state = moves[word[-1]]
            yield tuple(word)


def mlregtest_sample(path: Path, tests: int, rng: random.Random) -> Optional[Sample]:
    """5,000 members of 20 to 29 symbols to learn from, and pairs of 31 to 50 to test on.
    Nothing if hardly any member has a non-member one edit away."""
    acceptor = Acceptor(path, 50)
    sample = Sample([], [], [])
    for tried, word in enumerate(acceptor.uniform(range(31, 51), 20 * tests, rng)):
        if miss := near_miss(word, acceptor.alphabet, acceptor.contains, rng):
            sample.positive.append(word)
            sample.negative.append(miss)
        if len(sample.positive) == tests:
            sample.train.extend(acceptor.uniform(range(20, 30), 5000, rng))
            rng.shuffle(sample.train)
            return sample
        if tried > 100 + 20 * len(sample.positive):
            break
    return None
