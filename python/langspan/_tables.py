"""A DataFrame of events as one string for each case. Only this module imports pandas."""

from typing import Any, Mapping, Optional

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core, _options
from ._strings import Strings

XES_NAMES = {"case": "case:concept:name", "event": "concept:name", "time": "time:timestamp"}
# Before version 2, any one ISO format stands for them all.
ISO_8601 = "%Y-%m-%dT%H:%M:%S" if pd.__version__.startswith("1.") else "ISO8601"


def read_table(frame: Any, settings: Mapping[str, Any]) -> Strings:
    """Cases come in order of their first rows."""
    columns = {role: settings[role] for role in XES_NAMES if settings.get(role) is not None}
    if not {"case", "event"} <= columns.keys() and XES_NAMES["case"] in frame.columns:
        columns = {**{role: name for role, name in XES_NAMES.items() if name in frame.columns},
                   **columns}
    if not {"case", "event"} <= columns.keys():
        raise _core.InputError("a DataFrame needs case= and event=, from its columns "
                               f"{list(frame.columns)}; for a column of strings, pass that column")

    cases, case_ids = numbered(column(frame, columns["case"]))
    events, event_names = numbered(column(frame, columns["event"]))
    time = columns.get("time", [])
    keys = [sort_key(column(frame, name), settings.get("time_format"))
            for name in (time if isinstance(time, list) else [time]) if name != ""]
    if len(keys) > 1:
        keys = [np.argsort(np.lexsort(keys[::-1]))]
    columns["time_format"] = settings.get("time_format")
    held = _core.strings_of_events(cases, events, keys[0] if keys else np.empty(0),
                                   tuple(event_names), _options.given(columns, _options.INPUT))
    return Strings(held, {**columns, "tokens": "words", "trim": False},
                   cases=pd.Index(case_ids, name=columns["case"]))


def column(frame: Any, name: object) -> Any:
    """A model remembers names as text, so they are compared as text."""
    places = [i for i, label in enumerate(frame.columns) if str(label) == str(name)]
    if len(places) != 1:
        raise _core.InputError(f"the DataFrame has {len(places) or 'no'} columns named {name!r}; "
                               f"its columns are {list(frame.columns)}")
    return frame.iloc[:, places[0]]


def require_complete(cells: Any, missing: NDArray[np.bool_]) -> None:
    if missing.any():
        raise _core.InputError(f"row {cells.index[missing.argmax()]}: {cells.name!r} has no value")


def numbered(cells: Any) -> tuple[NDArray[Any], Any]:
    texts = _core.factorize(cells.to_numpy()) if cells.dtype == object else None
    codes, distinct = texts or pd.factorize(cells)
    require_complete(cells, codes < 0)
    return codes, distinct


def sort_key(cells: Any, time_format: Optional[str]) -> NDArray[Any]:
    """Whole numbers in the order of the times."""
    if pd.api.types.is_string_dtype(cells.dtype) or isinstance(cells.dtype, pd.CategoricalDtype):
        try:
            cells = pd.to_datetime(cells.astype(object), format=time_format or ISO_8601, utc=True)
        except (TypeError, ValueError) as error:
            raise _core.InputError(f"column {cells.name!r}: {error}; give time_format=, "
                                   "or convert the column to times or numbers") from None
    require_complete(cells, cells.isna().to_numpy())
    if cells.dtype.kind in "mM":
        return np.asarray(cells.values.view(np.int64))
    if cells.dtype.kind in "iu":
        return np.asarray(cells, dtype=np.int64)
    # Read as whole numbers, the bits of floats are in order, but backwards below zero.
    bits = (np.asarray(cells, dtype=np.float64) + 0.0).view(np.int64)
    return np.where(bits < 0, bits ^ np.iinfo(np.int64).max, bits)
