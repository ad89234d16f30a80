"""Weighted context-free grammars with shuffle, which draw members and decide membership exactly.

Membership is by Antimirov's partial derivatives, so a grammar must not be left-recursive.
"""

import itertools
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Iterable, Iterator, Union

Word = tuple[str, ...]
Node = Union[str, "Choice", "Shuffle"]
Form = tuple[Node, ...]  # a sequence of nodes


class Choice:
    """A nonterminal. Options can be added after it is made, so that they can refer to it."""

    def __init__(self, options: Iterable[Form] = ()) -> None:
        self.options = list(options)
        self.weights = [1.0] * len(self.options)
        self.known: dict[str, set[Form]] = {}

    def add(self, option: Form, weight: float) -> "Choice":
        self.options.append(option)
        self.weights.append(weight)
        return self

    @cached_property
    def nullable(self) -> bool:
        return any(map(nullable, self.options))

    @cached_property
    def cumulative(self) -> list[float]:
        return list(itertools.accumulate(self.weights))

    def after(self, symbol: str) -> Iterable[Form]:
        if symbol not in self.known:
            self.known[symbol] = {rest for form in self.options for rest in after(form, symbol)}
        return self.known[symbol]

    def expand(self, rng: random.Random) -> Form:
        return rng.choices(self.options, cum_weights=self.cumulative)[0]


@dataclass(frozen=True)
class Shuffle:
    """Every interleaving of a string of `left` with one of `right`."""
    left: Form
    right: Form

    @property
    def nullable(self) -> bool:
        return nullable(self.left) and nullable(self.right)

    def after(self, symbol: str) -> Iterable[Form]:
        return [*((Shuffle(rest, self.right),) for rest in after(self.left, symbol)),
                *((Shuffle(self.left, rest),) for rest in after(self.right, symbol))]

    def expand(self, rng: random.Random) -> Form:
        left, right = draw(self.left, rng), draw(self.right, rng)
        turns = [iter(left)] * len(left) + [iter(right)] * len(right)
        rng.shuffle(turns)
        return tuple(next(side) for side in turns)


def nullable(form: Form) -> bool:
    return all(not isinstance(node, str) and node.nullable for node in form)


def after(form: Form, symbol: str) -> Iterator[Form]:
    """What may remain of the form once it has produced the symbol."""
    for place, node in enumerate(form, 1):
        if isinstance(node, str):
            if node == symbol:
                yield form[place:]
            return
        for rest in node.after(symbol):
            yield rest + form[place:]
        if not node.nullable:
            return


def derives(form: Form, word: Word) -> bool:
    forms = {form}
    for symbol in word:
        forms = {rest for each in forms for rest in after(each, symbol)}
    return any(map(nullable, forms))


class TooLong(Exception):
    """A recursive grammar's draw has run away."""


def draw(form: Form, rng: random.Random, longest: int = 300) -> Word:
    word: list[str] = []
    pending = list(reversed(form))
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            word.append(node)
        else:
            pending.extend(reversed(node.expand(rng)))
        if len(word) > longest:
            raise TooLong
    return tuple(word)


def one_of(symbols: Iterable[str]) -> Form:
    return (Choice((symbol,) for symbol in symbols),)


def optional(form: Form, chance: float) -> Form:
    return (Choice().add(form, chance).add((), 1 - chance),)


def repeated(form: Form, chance: float) -> Form:
    """Zero or more of a form that is never empty."""
    loop = Choice()
    return (loop.add((*form, loop), chance).add((), 1 - chance),)
