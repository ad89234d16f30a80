"""Random languages of the kinds that users have. Each kind draws its own details, such as the
number of symbols and the skew of its choices, so that two languages of a kind differ widely."""

import random
import string
from typing import Callable, NamedTuple, Sequence

from fresh_grammar import Choice, Form, Shuffle, Word
from fresh_grammar import derives, draw, nullable, one_of, optional, repeated


class Language(NamedTuple):
    draw: Callable[[random.Random], Word]
    contains: Callable[[Word], bool]
    separator: str = " "  # between the symbols of a line


def language_of(form: Form, separator: str = " ") -> Language:
    return Language(lambda rng: draw(form, rng), lambda word: derives(form, word), separator)


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{i}" for i in range(count)]


def automaton(rng: random.Random, size: int, labels: Sequence[Form], degree: int,
              stop: float) -> Form:
    """A deterministic automaton with up to `degree` ways out of a state. A chain through all the
    states makes each reachable, and able to reach the last, which is final."""
    states = [Choice() for _ in range(size)]
    skew = rng.choice([1, 2, 4])
    finals = rng.choice([0.1, 0.25, 0.5])
    # Edges that lead far back would make the end of a long chain too rare to be seen.
    local = rng.random() < 0.4 and size <= 40
    for place, state in enumerate(states):
        ways = min(len(labels), rng.randint(max(1, degree - 2), degree))
        for way, label in enumerate(rng.sample(labels, ways)):
            if way == 0 and place + 1 < size:
                target = states[place + 1]
            else:
                target = rng.choice(states[max(0, place - 2):place + 6] if local else states)
            state.add((*label, target), rng.uniform(1, skew))
        if place + 1 == size or (place > 0 and rng.random() < finals):
            chance = min(0.7, stop / finals * (3 if place + 1 == size else 1))
            state.add((), sum(state.weights) * chance / (1 - chance))
    return (states[0],)


def messages(prefix: str, count: int) -> list[Form]:
    return [(name,) for name in names(prefix, count)]


def protocols(rng: random.Random) -> Language:
    """Sparse automata of 8 to 40 states."""
    return language_of(automaton(rng, rng.randint(8, 40), messages("m", rng.randint(5, 24)),
                                 rng.randint(2, 4), rng.uniform(0.04, 0.1)))


def large(rng: random.Random) -> Language:
    """Automata of 200 states over 50 symbols."""
    return language_of(automaton(rng, 200, messages("m", 50), rng.randint(3, 5), 0.04))


def process_tree(rng: random.Random, activities: Sequence[str]) -> Form:
    operators = {"sequence": rng.uniform(3, 6), "choice": rng.uniform(1, 3),
                 "parallel": rng.uniform(0.5, 2), "option": rng.uniform(0.3, 1.2),
                 "loop": rng.uniform(0.3, 1.2)}
    widest = rng.randint(2, 4)

    def children(part: Sequence[str], most: int) -> list[Form]:
        cuts = sorted(rng.sample(range(1, len(part)), rng.randint(1, min(most, len(part)) - 1)))
        return [tree(part[begin:end]) for begin, end in zip([0, *cuts], [*cuts, len(part)])]

    def loop(part: Sequence[str]) -> Form:
        body, redo = children(part, 2) if len(part) > 1 and rng.random() < 0.6 else (tree(part), ())
        if nullable(redo + body):
            return body + redo
        return body + repeated(redo + body, rng.uniform(0.2, 0.45))

    def tree(part: Sequence[str]) -> Form:
        if len(part) == 1 and rng.random() < 0.75:
            return (part[0],)
        operator = rng.choices(list(operators), list(operators.values()))[0]
        if operator == "option":
            return optional(tree(part), rng.uniform(0.3, 0.7))
        if operator == "loop":
            return loop(part)
        if len(part) == 1:
            return (part[0],)
        first, *others = children(part, widest)
        if operator == "choice":
            choice = Choice()
            for branch in (first, *others):
                choice.add(branch, rng.uniform(1, 3))
            return (choice,)
        for other in others:
            first = (Shuffle(first, other),) if operator == "parallel" else first + other
        return first

    return sum(children(activities, 4), ())


def processes(rng: random.Random) -> Language:
    """Trees of sequence, choice, parallel, option and loop over 15 to 40 activities."""
    return language_of(process_tree(rng, names("a", rng.randint(15, 40))))


def modes(rng: random.Random) -> Language:
    """A mix of 2 to 4 processes over the same activities."""
    activities = names("a", rng.randint(10, 25))
    share = rng.choice([0.7, 1, 1])
    mix = Choice()
    for _ in range(rng.randint(2, 4)):
        used = rng.sample(activities, round(share * len(activities)))
        mix.add(process_tree(rng, used), rng.uniform(1, 3))
    return language_of((mix,))


def nested(rng: random.Random) -> Language:
    """Procedures, each a small automaton, that call each other inside brackets."""
    procedures = [Choice() for _ in range(rng.randint(2, 6))]
    one_return = rng.random() < 0.25
    recursive = rng.random() < 0.7
    shared_steps = messages("s", rng.randint(4, 10)) if rng.random() < 0.6 else []
    calls: list[Form] = [(f"call{i}", procedure, "return" if one_return else f"return{i}")
                         for i, procedure in enumerate(procedures)]
    for i, procedure in enumerate(procedures):
        steps = shared_steps or messages(f"s{i}_", rng.randint(3, 5))
        callees = calls if recursive else calls[i + 1:]
        labels = steps + rng.sample(callees, min(len(callees), rng.randint(1, 3)))
        procedure.add(automaton(rng, rng.randint(3, 6), labels, rng.randint(2, 3), 0.15), 1)
    return language_of(calls[0] if rng.random() < 0.5 else (procedures[0],))


def identifiers(rng: random.Random) -> Language:
    """1 to 3 patterns of digit, letter and fixed fields."""
    classes = [string.digits] * 3 + [string.ascii_uppercase] * 2 + [string.ascii_lowercase]
    if rng.random() < 0.3:
        classes += ["0123456789abcdef", string.ascii_uppercase + string.digits]
    varying = rng.choice([0, 0.3, 0.6])

    def field() -> Form:
        if rng.random() < 0.2:
            return tuple(rng.choices(string.ascii_uppercase, k=rng.randint(1, 3)))
        symbol = one_of(rng.choice(classes))
        least = rng.randint(1, 5)
        most = least + (rng.randint(1, 3) if rng.random() < varying else 0)
        return (Choice(symbol * width for width in range(least, most + 1)),)

    patterns = Choice()
    for _ in range(rng.randint(1, 3)):
        pattern = field()
        for _ in range(rng.randint(1, 4)):
            pattern += tuple(rng.choice(["-", "-", "_", ".", "/", ":", "", ""])) + field()
        patterns.add(pattern, rng.uniform(1, 3))
    return language_of((patterns,), "")


def threads(rng: random.Random) -> Language:
    """The interleaved events of 2 or 3 components, each a small automaton."""
    log: Form = ()
    for component in "abc"[:rng.randint(2, 3)]:
        events = messages(component, rng.randint(3, 6))
        log = (Shuffle(log, automaton(rng, rng.randint(3, 7), events, 2, 0.1)),)
    return language_of(log)


def resources(rng: random.Random) -> Language:
    """Resources that are taken, used while held and given back, in any interleaving."""
    log = repeated(one_of(names("work", rng.randint(1, 4))), 0.7)
    for i in range(rng.randint(1, 3)):
        held = Choice()
        inside = repeated((f"use{i}",), 0.4) if rng.random() < 0.5 else (held,)
        held.add((f"take{i}", *inside, f"give{i}", held), rng.uniform(0.6, 0.8)).add((), 1)
        log = (Shuffle(log, (held,)),)
    return language_of(("begin", *log, "end"))


def words(rng: random.Random) -> Language:
    """Words of syllables, whose vowels are all of one class or neutral."""
    consonants = rng.sample("ptkbdgmnszlrfvh", rng.randint(6, 14))
    vowels = rng.sample("aeiouyäöü", rng.randint(5, 9))
    neutral = [vowels.pop()] if rng.random() < 0.5 else []
    onset = one_of(consonants)
    coda = optional(one_of(rng.sample(consonants, rng.randint(2, 4))), 0.3)
    harmony = Choice()
    for group in (vowels[::2], vowels[1::2]):
        syllable = onset + one_of(group + neutral) + coda
        harmony.add(syllable * 2 + repeated(syllable, 0.5), 1)
    return language_of((harmony,))


def expressions(rng: random.Random) -> Language:
    """Operands, infix operators, brackets and calls with lists of arguments."""
    expression = Choice()
    operand = Choice((name,) for name in names("x", rng.randint(2, 6)))
    nesting = len(operand.options) * rng.uniform(0.1, 0.2)
    operand.add(("(", expression, ")"), nesting)
    opening, closing = rng.choice([("(", ")"), ("[", "]")])
    operand.add(("f", opening, expression, *repeated((",", expression), 0.3), closing), nesting)
    operator = one_of(rng.sample("+-*/<&", rng.randint(2, 5)))
    expression.add((operand, *repeated((*operator, operand), 0.5)), 1)
    return language_of((expression,))


KINDS: dict[str, Callable[[random.Random], Language]] = {kind.__name__: kind for kind in (
    protocols, processes, nested, modes, identifiers, threads, resources, words, expressions)}
