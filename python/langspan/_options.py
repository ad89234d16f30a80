"""Keyword arguments as the program's options: `false_reject=0.01` is `--false-reject 0.01`."""

import os
from typing import Any, Mapping

import numpy as np

from . import _core

INPUT = _core.input_options()
LEARNING = {"--method": True, "--names": True,
            **{key: valued for _, own in _core.methods().values() for key, valued in own.items()}}


def key_of(keyword: str) -> str:
    """`try_` and `from_` stand for words that Python reserves."""
    return "--" + keyword.rstrip("_").replace("_", "-")


def word_of(value: object) -> bytes:
    word = os.fsencode(value if isinstance(value, (bytes, os.PathLike)) else str(value))
    if b"\0" in word:
        raise _core.InputError(f"{value!r} holds a zero byte")
    return word


def split(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that say how to read strings, and the rest."""
    reading = {name: value for name, value in keywords.items() if key_of(name) in INPUT}
    return reading, {name: value for name, value in keywords.items() if name not in reading}


def given(keywords: Mapping[str, Any], known: Mapping[str, bool]) -> dict[str, list[bytes]]:
    """`known` says whether each option takes a value. None leaves an option out."""
    options = {}
    for name, value in keywords.items():
        key = key_of(name)
        if key not in known:
            names = sorted(option[2:].replace("-", "_") for option in {*known, *INPUT})
            raise TypeError(f"{name!r} is not an option here; the options are {', '.join(names)}")
        if value is None:
            continue
        if known[key]:
            values = value if isinstance(value, (list, tuple)) else [value]
            options[key] = [word_of(each) for each in values or [""]]
        elif not isinstance(value, (bool, np.bool_)):
            raise TypeError(f"{name} is True or False, not {value!r}")
        elif value:
            options[key] = [b""]
    return options
