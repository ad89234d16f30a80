"""A learned language."""

import html
import json
from typing import Any, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

from . import _core, _options
from ._strings import Data, Path, String, Strings, labelled, read


class Rule(NamedTuple):
    """Only the default method's rules have an `id` and a `support`."""
    id: Optional[str]
    kind: str
    text: str
    support: Optional[int]  # how many examples put it to the test


class Rejection(NamedTuple):
    """Why a string is rejected. It prints as the program's message."""
    message: str
    rule: str  # in the same words for every string that breaks it
    position: Optional[int]  # counted from 0, if the rule breaks at one place
    id: Optional[str]

    def __str__(self) -> str:
        return self.message


class Rejected(NamedTuple):
    """A rejected string among many."""
    number: int  # counted from 0
    source: Any  # its case id, its file and line, or its place in a list
    reason: str
    broken: list[Rejection]


def _rejection(found: _core.Rejection) -> Rejection:
    return Rejection(found.message(), found.rule, found.position, found.id or None)


class Model:
    """A language, from `learn` or `load`. It never changes, and threads may share it.

    One string is a `str` or a list of tokens. Many strings are given in any form that `learn`
    takes, and are read as the examples were, unless keywords such as `case=` say otherwise.
    """

    def __init__(self, held: _core.Model) -> None:
        self._held = held

    def _read(self, strings: Data, options: dict[str, Any]) -> Strings:
        return read(strings, options, self._held.settings())

    def accepts(self, string: String) -> bool:
        """Whether one string is in the language. For many, `check` is much faster."""
        return self._held.accepts(string)

    def __contains__(self, string: String) -> bool:
        return self.accepts(string)

    def explain(self, string: String) -> Optional[Rejection]:
        """Why the string is rejected, or None if it is accepted."""
        found = self._held.explain(string)
        return _rejection(found) if found else None

    def explain_all(self, string: String) -> list[Rejection]:
        """Every rule that the string breaks."""
        return [_rejection(found) for found in self._held.explain_all(string)]

    def explain_open(self, prefix: String) -> Optional[Rejection]:
        """Why no accepted string starts so, or None if one may."""
        found = self._held.explain_open(prefix)
        return _rejection(found) if found else None

    def check(self, strings: Data, **options: Any) -> NDArray[np.bool_]:
        """True for each accepted string. For a DataFrame it is a Series, by case."""
        given = self._read(strings, options)
        return labelled(self._held.check(given.held).view(np.bool_), given, "accepted")

    def score(self, strings: Data, **options: Any) -> NDArray[np.float64]:
        """How strange each string is: higher is stranger. For a DataFrame it is a Series."""
        given = self._read(strings, options)
        return labelled(self._held.score(given.held), given, "score")

    def rejections(self, strings: Data, **options: Any) -> list[Rejected]:
        """The rejected strings with their reasons, as rows for a DataFrame."""
        given = self._read(strings, options)
        rows = []
        for number, found in enumerate(self._held.rejections(given.held)):
            if found:
                source = found[0] if given.cases is None else given.cases[number]
                broken = [_rejection(each) for each in found[1]]
                rows.append(Rejected(number, source, broken[0].message, broken))
        return rows

    def rules(self) -> list[Rule]:
        """What was learned: constraints, a plane's equations, or the lines of a grammar."""
        described = self.describe()
        rules = described.get("rules")
        if isinstance(rules, list) and all("text" in rule for rule in rules):
            return [Rule(*(rule[key] for key in Rule._fields)) for rule in rules]
        return [Rule(None, described["kind"], line, None) for line in str(self).splitlines()
                if line and not line.startswith("# ")]

    def describe(self) -> dict[str, Any]:
        """What `langspan show --format json` writes, with `kind` and `alphabet`."""
        return dict(json.loads(self.show("json")))

    def show(self, format: str = "text") -> str:
        """The model in a format of `langspan show`, such as "lark", "antlr", "dot" or "declare"."""
        return self.report() if format == "html" else self._held.show(format)

    def report(self, strings: Data = (), title: str = "langspan report", **options: Any) -> str:
        """A page of HTML about the model and its verdicts on the strings."""
        return self._held.report(self._read(strings, options).held, title)

    def generate(self, n: int = 10, *, seed: int = 0,
                 max_length: Optional[int] = None) -> list[str]:
        """Random strings of a grammar. Words are joined by spaces."""
        if min(n, seed, max_length or 0) < 0:
            raise _core.InputError("n, seed and max_length cannot be negative")
        return self._held.generate(n, seed, max_length)

    def parse(self, string: String) -> Optional[str]:
        """A grammar's derivation of the string in brackets, or None if it has none."""
        return self._held.parse(string)

    def project(self, strings: Data, **options: Any) -> NDArray[np.float64]:
        """Kernel PCA's coordinates, a row for each string."""
        return self._held.project(self._read(strings, options).held)

    def save(self, path: Path) -> None:
        """Writes a file that `load` and the program open."""
        self._held.save(_options.word_of(path))

    def __getstate__(self) -> str:
        return self._held.encode()

    def __setstate__(self, text: str) -> None:
        self._held = _core.decode(text)

    def __str__(self) -> str:
        return self.show().rstrip("\n")

    def __repr__(self) -> str:
        described = self.describe()
        return f"<langspan.Model: {described['kind']}, {len(described['alphabet'])} symbols>"

    def _repr_html_(self) -> str:
        # In a frame, the report's styles stay out of the notebook.
        return (f'<iframe sandbox srcdoc="{html.escape(self.report())}" '
                'style="width: 100%; height: 36em; border: none"></iframe>')
