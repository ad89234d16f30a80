"""Learning, loading and kernels."""

import pathlib
import tempfile
from typing import Any, Callable, Iterable, Optional, Union

import numpy as np
from numpy.typing import NDArray

from . import _core, _options
from ._model import Model
from ._strings import Data, Path, Strings, read

Oracle = Callable[[Any], object]


def learn(strings: Data, method: Optional[str] = None, kernel: Optional[str] = None, *,
          negative: Optional[Data] = None, oracle: Union[None, Oracle, str] = None,
          **options: Any) -> Model:
    """Learns a model from good examples.

    Args:
        strings: A list or other iterable of texts, or of lists of tokens; the path of a file or
            folder, or a list of `pathlib.Path`; or a DataFrame with one event a row, whose
            columns `case=`, `event=` and optionally `time=` name.
        method: One of `methods()`. The default is "auto", or "span" if a kernel is given,
            or "congruential" if an oracle is.
        kernel: Such as "parikh+subsequence:2".
        negative: Strings outside the language, for the methods that take them.
        oracle: A function that says whether a string is in the language, or a shell command.
            It gets a text, or a list if the examples are lists, and runs on the calling thread.
        options: Any option of `langspan learn`, such as `false_reject=0.01` or `tokens="chars"`.

    What the program would say goes to the logger "langspan".
    """
    reading, own = _options.split(options)
    examples = read(strings, reading, {})
    if "tree" in str(method) and not examples.paths:
        return learn_trees(examples, method, kernel, negative=negative, oracle=oracle, **own)

    # What is in memory is also given as an empty option, so that a method may refuse it.
    own.update(method=method, kernel=kernel, oracle="" if callable(oracle) else oracle)
    others = None
    if negative is not None:
        others = read(negative, {}, examples.settings or {**reading, "trim": False})
        own["negative"] = others.paths or ""
    return Model(_core.learn(examples.held, _options.given(own, _options.LEARNING),
                             others.held if others else None,
                             of_lines(oracle, examples) if callable(oracle) else None))


def learn_trees(trees: Strings, *arguments: Any, **options: Any) -> Model:
    """Trees have a syntax of their own, which is read from files."""
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "trees")
        path.write_text("".join(" ".join(str.splitlines(tree)) + "\n" for tree in trees.items),
                        encoding="utf-8")
        return learn(path, *arguments, **options)


def of_lines(oracle: Oracle, examples: Strings) -> Callable[[str], object]:
    """The learners ask about lines, in which words are joined by spaces."""
    if not examples.items or isinstance(examples.items[0], str):
        return oracle
    tokens = {str(token): token for string in examples.items for token in string}
    if examples.settings["tokens"] == "chars":
        return lambda line: oracle([tokens.get(name, name) for name in line])
    if spaced := [name for name in tokens if " " in name]:
        raise _core.InputError(f"with an oracle, no token may hold a space, as {spaced[0]!r} does")
    return lambda line: oracle([tokens.get(name, name) for name in line.split(" ") if name])


def load(path: Path) -> Model:
    """Opens a model that `Model.save` or the program wrote."""
    return Model(_core.load(_options.word_of(path)))


def merge(models: Iterable[Model]) -> Model:
    """Joins models that one method learned from separate shards."""
    return Model(_core.merge([model._held for model in models]))


def gram(rows: Data, columns: Optional[Data] = None, *, kernel: str, normalize: bool = False,
         **options: Any) -> NDArray[np.float64]:
    """The kernel's value for each pair of strings, in an array that is never copied.

    The columns are by default the rows. Otherwise they play the part of training strings, and
    settle how both are read. `normalize` divides by the two strings' norms.
    """
    across = read(rows if columns is None else columns, options, {})
    if columns is None:
        return _core.gram(across.held, None, kernel, normalize)
    return _core.gram(read(rows, options, across.settings).held, across.held, kernel, normalize)


def methods() -> dict[str, str]:
    """Each method, with a line about it. Numbers in brackets are optional parameters."""
    return {name: about for name, (about, _) in _core.methods().items()}


def set_thread_count(count: int) -> None:
    """Limits the threads of every call; 0 means all cores. No result depends on it."""
    if not 0 <= count <= 1024:
        raise _core.InputError(f"the number of threads is from 0 to 1024, not {count}")
    _core.set_thread_count(count)
