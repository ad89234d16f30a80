"""The forms in which strings may be given."""

import os
import pathlib
import sys
from dataclasses import dataclass, field
from typing import Any, Iterable, Mapping, Sequence, TypeVar, Union, cast

from . import _core, _options

String = Union[str, Sequence[Any]]
Path = Union[str, "os.PathLike[str]"]
Data = Union[Path, Iterable[Any]]
Values = TypeVar("Values")


@dataclass
class Strings:
    held: _core.Strings
    # How they were read, so that others can be read alike. For files it is not known yet.
    settings: dict[str, Any] = field(default_factory=dict)
    paths: list[bytes] = field(default_factory=list)
    items: tuple[Any, ...] = ()
    cases: Any = None  # a table's case ids, as a pandas.Index


def read(data: Data, options: Mapping[str, Any], remembered: Mapping[str, Any]) -> Strings:
    """Whatever `options` leaves out is taken from `remembered`, or else from the data."""
    given = _options.given(options, _options.INPUT)
    options = {name: value for name, value in options.items() if _options.key_of(name) in given}
    if is_table(data):
        from ._tables import read_table
        require_only(options, ["case", "event", "time", "time_format"], "a DataFrame")
        return read_table(data, {**remembered, **options})

    items = (existing_path(data),) if isinstance(data, (str, os.PathLike)) else items_of(data)
    if items and all(isinstance(item, os.PathLike) for item in items):
        paths = [_options.word_of(item) for item in items]
        return Strings(_core.Strings({**given, "FILE": paths}), paths=paths)

    require_only(options, ["tokens", "keep_empty"], "strings in memory")
    if tokens := options.get("tokens", remembered.get("tokens")):
        trim = "tokens" not in options and remembered["trim"]
    else:
        tokens = guess_tokens(items)
        trim = tokens == "chars"
    held = _core.strings_in_memory(items, str(tokens), trim)
    return Strings(held, {"tokens": tokens, "trim": trim}, items=items)


def is_table(data: object) -> bool:
    return "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame)


def items_of(data: Any) -> tuple[Any, ...]:
    if isinstance(data, (str, bytes, Mapping)) or is_table(data):
        raise TypeError(f"expected a list of strings, not {type(data).__name__}")
    return tuple(data.tolist() if hasattr(data, "tolist") else data)


def existing_path(path: Path) -> "os.PathLike[str]":
    if isinstance(path, str) and not os.path.exists(path):
        raise _core.InputError(f"{path}: no such file; a single string goes in a list")
    return pathlib.Path(path)


def require_only(options: Iterable[str], used: Sequence[str], kind: str) -> None:
    for name in options:
        if name not in used:
            raise _core.InputError(f"{name} does not apply to {kind}")


def guess_tokens(items: Sequence[Any]) -> str:
    first = tuple(items[:1000])
    return _core.guess_tokens(first) if all(isinstance(item, str) for item in first) else "words"


def labelled(values: Values, strings: Strings, name: str) -> Values:
    """A table's values become a Series by case."""
    if strings.cases is None:
        return values
    return cast(Values, sys.modules["pandas"].Series(values, index=strings.cases, name=name))
