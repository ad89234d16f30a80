"""DataFrames of events."""

import numpy as np
import pandas as pd
import pytest

import langspan

COLUMNS = {"case": "id", "event": "step", "time": "at"}


def events_of(lines):
    rows = [(f"c{case}", step, pd.Timestamp("2024-02-28") + pd.Timedelta(hours=7 * place))
            for case, line in enumerate(lines) for place, step in enumerate(line.split())]
    return pd.DataFrame(rows, columns=["id", "step", "at"]).sample(frac=1, random_state=1)


def hours(frame):
    return (frame["at"] - frame["at"].min()) / pd.Timedelta(hours=1)


@pytest.mark.parametrize("change", [
    lambda frame: frame,
    lambda frame: frame.astype({"id": "category", "step": "string"}),
    lambda frame: frame.assign(at=frame["at"].dt.tz_localize("Asia/Tokyo")),
    lambda frame: frame.assign(at=frame["at"].astype(str)),
    lambda frame: frame.assign(at=hours(frame) - 20.5),
    lambda frame: frame.assign(at=hours(frame).astype("Int32") - 20),
    lambda frame: frame.assign(step=" " + frame["step"]),
])
def test_a_table_is_read_as_its_cases(change, sessions, new_sessions, model):
    learned = langspan.learn(change(events_of(sessions)), **COLUMNS)
    assert learned.check(sessions).all()
    table = change(events_of(new_sessions))
    expected = {f"c{i}": verdict for i, verdict in enumerate(model.check(new_sessions))}
    assert learned.check(table).to_dict() == expected
    assert learned.score(table).index.tolist() == table["id"].unique().tolist()
    assert ({row.source for row in learned.rejections(table)}
            == {case for case, accepted in expected.items() if not accepted})


def test_the_program_remembers_the_columns(program, sessions, new_sessions):
    model = langspan.learn(events_of(sessions), **COLUMNS)
    model.save("model.json")
    table = events_of(new_sessions)
    table.to_csv("new.csv", index=False)
    rows = program("check", "model.json", "new.csv")
    assert [row[0] == "accept" for row in rows] == model.check(table).tolist()


def test_order_of_events():
    model = langspan.learn(["a b c"], "support")
    table = pd.DataFrame({"id": 7, "step": list("abc"), "day": [1, 1, 0], "clock": [5, 4, 9]})
    assert model.check(table, case="id", event="step")[7]
    assert not model.check(table, case="id", event="step", time="day")[7]
    table["step"] = list("bca")
    assert model.check(table, case="id", event="step", time="day")[7]  # ties keep their order
    table["step"] = list("cba")
    assert model.check(table, case="id", event="step", time=["day", "clock"])[7]


def test_xes_names_need_no_options(sessions):
    table = events_of(sessions).set_axis(["case:concept:name", "concept:name", "time:timestamp"],
                                         axis="columns")
    assert langspan.learn(table).check(sessions).all()


def test_dates_are_never_guessed():
    table = pd.DataFrame({"id": 1, "step": ["a", "b"], "at": ["01/02/2024", "02/01/2024"]})
    with pytest.raises(langspan.InputError, match="time_format"):
        langspan.learn(table, **COLUMNS)
    assert langspan.learn(table, "support", time_format="%d/%m/%Y", **COLUMNS).accepts("b a")


@pytest.mark.parametrize("name", ["id", "step", "at"])
def test_a_missing_cell_or_column_is_named(name):
    table = events_of(["a b c"])
    with pytest.raises(langspan.InputError, match=f"no columns named '{name}'"):
        langspan.learn(table.drop(columns=name), **COLUMNS)
    table.loc[1, name] = np.nan
    with pytest.raises(langspan.InputError, match=f"row 1: '{name}' has no value"):
        langspan.learn(table, **COLUMNS)


def test_an_empty_table_has_no_verdicts(model):
    assert model.check(events_of(["a"]).iloc[:0], **COLUMNS).empty
