"""Two usual ways to learn a language from its members."""

import math
from collections import Counter
from typing import Callable, Sequence

from fresh_grammar import Word

Accepts = Callable[[Word], bool]
END = ""  # stands for either end of a string


def ngrams(train: Sequence[Word], n: int) -> Accepts:
    """Accepts a string if each of its n-grams occurs in an example."""
    def grams(word: Word) -> set[Word]:
        padded = (END,) * (n - 1) + word + (END,)
        return set(zip(*(padded[i:] for i in range(n))))

    seen = {gram for word in set(train) for gram in grams(word)}
    return lambda word: grams(word) <= seen


class State:
    __slots__ = ("visits", "counts", "next")

    def __init__(self) -> None:
        self.visits = 0
        self.counts: dict[str, int] = {}  # of each next symbol, and of END
        self.next: dict[str, State] = {}

    def count(self, symbol: str, times: int) -> None:
        self.visits += times
        self.counts[symbol] = self.counts.get(symbol, 0) + times


def prefix_tree(train: Sequence[Word]) -> State:
    root = State()
    for word, times in Counter(train).items():
        state = root
        for symbol in word:
            state.count(symbol, times)
            state = state.next.get(symbol) or state.next.setdefault(symbol, State())
        state.count(END, times)
    return root


def compatible(red: State, blue: State, width: float) -> bool:
    """Hoeffding's test on the next symbol, here and after every common continuation."""
    margin = width * (red.visits ** -0.5 + blue.visits ** -0.5)
    if margin >= 1:
        return True
    return (all(abs(red.counts.get(symbol, 0) / red.visits
                    - blue.counts.get(symbol, 0) / blue.visits) < margin
                for symbol in red.counts.keys() | blue.counts.keys())
            and all(compatible(red.next[symbol], child, width)
                    for symbol, child in blue.next.items() if symbol in red.next))


def distance(red: State, blue: State, depth: int = 2) -> float:
    """How many of the blue state's next few steps the red one has never taken."""
    return sum(times if symbol not in red.counts
               else distance(red.next[symbol], blue.next[symbol], depth - 1)
               if depth > 0 and symbol != END else 0
               for symbol, times in blue.counts.items())


def fold(red: State, blue: State) -> None:
    for symbol, times in blue.counts.items():
        red.count(symbol, times)
    for symbol, child in blue.next.items():
        if red.next.setdefault(symbol, child) is not child:
            fold(red.next[symbol], child)


def alergia(train: Sequence[Word], alpha: float = 0.05) -> Accepts:
    """ALERGIA in red-blue form, most visited state first. Of the compatible states it takes the
    nearest, which errs far less than taking the first. Accepts what has any probability."""
    width = math.sqrt(math.log(2 / alpha) / 2)
    root = prefix_tree(train)
    reds = {root: None}  # a set that keeps its order
    while fringe := [(red, symbol) for red in reds for symbol, child in red.next.items()
                     if child not in reds]:
        parent, symbol = max(fringe, key=lambda edge: edge[0].next[edge[1]].visits)
        blue = parent.next[symbol]
        nearest_first = sorted(reds, key=lambda red: distance(red, blue))
        if match := next((red for red in nearest_first if compatible(red, blue, width)), None):
            parent.next[symbol] = match
            fold(match, blue)
        else:
            reds[blue] = None

    def accepts(word: Word) -> bool:
        state = root
        for symbol in word:
            if symbol not in state.next:
                return False
            state = state.next[symbol]
        return END in state.counts
    return accepts
