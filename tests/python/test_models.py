"""Learning and checking give what the program gives."""

import logging
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import langspan

COUNTING = ["a" * n + "b" * n for n in range(1, 8)]
NESTED = ["c", "acb", "aacbb"]


@pytest.mark.parametrize("form", [
    list, tuple, iter, np.array, pd.Series,
    lambda lines: [line + "\n" for line in lines],
    lambda lines: [line.split() for line in lines],
    lambda lines: [np.array(line.split()) if i % 2 else line for i, line in enumerate(lines)]])
def test_each_form_gives_the_programs_model(form, program, data, sessions, new_sessions):
    program("learn", data / "sessions.txt", "-o", "model.json")
    rows = program("check", "model.json", data / "new-sessions.txt")
    model = langspan.learn(form(sessions))
    assert str(model) == str(langspan.load("model.json"))

    accepted = model.check(form(new_sessions))
    assert accepted.dtype == bool
    assert accepted.tolist() == [row[0] == "accept" for row in rows]
    assert [model.accepts(string) for string in form(new_sessions)] == accepted.tolist()
    assert ([str(model.explain(string)) for string in form(new_sessions) if string not in model]
            == [row.reason for row in model.rejections(form(new_sessions))]
            == [row[2] for row in rows if row[0] == "reject"])


def test_paths(data, model, new_sessions):
    for path in (data / "sessions.txt", str(data / "sessions.txt"), [data / "sessions.txt"]):
        assert str(langspan.learn(path)) == str(model)
    assert model.check(data / "new-sessions.txt").tolist() == model.check(new_sessions).tolist()
    assert model.rejections(data / "new-sessions.txt")[0].source.endswith("new-sessions.txt:2")


@pytest.mark.parametrize("method", ["auto", "span", "kpca", "support", "substitutable", "hmm"])
def test_models_pass_through_files_and_pickles(method, program):
    model = langspan.learn(COUNTING, method)
    tests = ["aaabbb", "a" * 9 + "b" * 9, "aab", "ba", "abx"]
    Path("tests.txt").write_text("\n".join(tests))
    model.save(Path("model.json"))
    accepted = [row[0] == "accept" for row in program("check", "model.json", "tests.txt")]
    scores = [float(row[0]) for row in program("score", "model.json", "tests.txt")]
    assert accepted[0] and not accepted[-1]
    for copy in (model, langspan.load("model.json"), pickle.loads(pickle.dumps(model))):
        assert copy.check(tests).tolist() == accepted
        assert copy.score(tests) == pytest.approx(scores, rel=1e-3, abs=1e-3)
    assert model._repr_html_().startswith("<iframe sandbox")


def test_rules_and_reasons_share_ids(model, new_sessions):
    rules = {rule.id: rule for rule in model.rules()}
    broken = model.explain_all(new_sessions[1])
    assert broken[0] == model.explain(new_sessions[1])
    assert rules[broken[0].id].support > 0
    assert model.explain_open("login open") is None
    assert model.explain_open("login close").position == 1


def test_rules_of_other_models():
    assert "#a = #b" in [rule.text for rule in langspan.learn(COUNTING, kernel="parikh").rules()]
    assert all("->" in rule.text for rule in langspan.learn(NESTED, "substitutable").rules())


def test_text_is_read_as_the_program_reads_it():
    composed, decomposed = "\u00e9a", "e\u0301a"
    model = langspan.learn([decomposed], "support")
    assert model.describe()["alphabet"] == ["\u00e9", "a"]
    assert model.check([composed, decomposed, f" {composed}\n", "ea"]).tolist() == [1, 1, 1, 0]
    assert langspan.learn(["x\u00a0y z"], "support").accepts(["x", "y", "z"])
    spaced = langspan.learn([" a b"], "support", tokens="chars")
    assert spaced.check([" a b", "a b"]).tolist() == [True, False]


@pytest.mark.parametrize("tokens", ["chars", "words"])
@pytest.mark.parametrize("letters", ["ab \t\u00e9e\u0301\u00a0\u4e2d", "ab \n\r\0"])
def test_many_strings_are_read_as_one_is(tokens, letters):
    rng = random.Random(1)
    strings = ["".join(rng.choices(letters, k=rng.randrange(5))) for _ in range(3000)]
    model = langspan.learn(strings[:30], "support", tokens=tokens)
    accepted = model.check(strings).tolist()
    assert accepted == [model.accepts(string) for string in strings]
    assert all(accepted[:30]) and not all(accepted)
    assert all(row.source == f"string {row.number + 1}" for row in model.rejections(strings))


def test_tokens_are_named_by_their_text():
    model = langspan.learn(np.array([[1, 2, 3], [1, 2, 2]]), "support")
    assert model.check(["1 2 3", [1, "2", np.int8(3)], (3, 2, 1)]).tolist() == [1, 1, 0]


def test_short_lived_tokens_are_not_confused():
    strings = [map("t{}".format, (i, i + 1)) for i in range(3000)]
    model = langspan.learn(strings, "support")
    assert model.check([f"t{i} t{i + 1}" for i in range(2999)]).all()
    assert not model.check([f"t{i} t{i + 2}" for i in range(2998)]).any()


def test_empty_strings_and_lists(program):
    model = langspan.learn(["", *COUNTING], kernel="parikh")
    assert model.check([]).shape == model.score([]).shape == (0,)
    assert model.check(["", "a", []]).tolist() == [True, False, True]
    model.save("model.json")
    Path("tests.txt").write_text("ab\n\nab\n")
    assert len(program("check", "model.json", "tests.txt")) == 3


def test_readable_names(tmp_path):
    (tmp_path / "names").write_text("1 open\n2 close\n")
    model = langspan.learn(["1 2", "1 1 2 2"], kernel="parikh", names=tmp_path / "names")
    model = pickle.loads(pickle.dumps(model))
    assert model.check(["1 2", "1", "open close"]).tolist() == [True, False, False]
    assert not model.accepts("open close")
    assert model.explain("1").rule == model.rejections(["1"])[0].broken[0].rule == "#open = #close"


def test_grammars_generate_and_parse():
    grammar = langspan.learn(NESTED, "substitutable")
    strings = grammar.generate(50, seed=3, max_length=9)
    assert strings == grammar.generate(50, seed=3, max_length=9) != grammar.generate(50, seed=4)
    assert set(strings) <= {"a" * n + "c" + "b" * n for n in range(5)}
    assert grammar.parse("acb").startswith("(S") and grammar.parse("ac") is None
    assert "start" in grammar.show("lark")


def test_negatives_in_memory_or_in_a_file(tmp_path):
    good, bad = ["ab", "aab", "abb"], ["ba", "bba", "baa"]
    (tmp_path / "bad.txt").write_text("\n".join(bad))
    for negative in (bad, tmp_path / "bad.txt"):
        model = langspan.learn(good, "half-space", negative=negative, cost=10)
        assert model.check(good + bad).tolist() == [True] * 3 + [False] * 3
    with pytest.raises(langspan.InputError, match="does not use --negative"):
        langspan.learn(good, "span", negative=bad)


def test_a_treebank_in_memory():
    grammar = langspan.learn(["(S (N dogs)\n (V bark))", "(S (N cats) (V purr))"], "treebank")
    assert grammar.parse("cats bark") == "(S (N cats) (V bark))"
    assert grammar.score(["cats bark"]) == pytest.approx([2])


def test_merge():
    shards = [langspan.learn(part, kernel="parikh") for part in (["ab"], ["aabb"])]
    assert not shards[0].accepts("aaabbb") and langspan.merge(shards).accepts("aaabbb")


def test_gram(program):
    rows, columns = ["abab", "bbx", "a"], ["abba", "bb"]
    matrix = langspan.gram(rows, columns, kernel="spectrum:2")
    assert matrix.tolist() == [[3, 0], [1, 1], [0, 0]]
    assert not matrix.flags.owndata and matrix.flags.writeable and matrix.flags.c_contiguous
    Path("rows.txt").write_text("\n".join(rows))
    assert langspan.gram("rows.txt", columns, kernel="spectrum:2").tolist() == matrix.tolist()
    assert langspan.gram(columns, kernel="parikh", normalize=True).diagonal() == pytest.approx(1)


def test_messages_go_to_the_logger(caplog):
    with caplog.at_level(logging.INFO, "langspan"):
        langspan.learn(COUNTING, kernel="parikh")
    assert "learned a plane of parikh" in caplog.text


@pytest.mark.parametrize("call, error, message", [
    (lambda: langspan.learn([]), ValueError, "no examples"),
    (lambda: langspan.learn("aabb"), langspan.InputError, "no such file"),
    (lambda: langspan.learn(None), TypeError, "not iterable"),
    (lambda: langspan.learn(["a", None]), TypeError, "not NoneType"),
    (lambda: langspan.learn(["a", float("nan")]), TypeError, "not float"),
    (lambda: langspan.learn([b"ab"]), TypeError, "not bytes"),
    (lambda: langspan.learn([["a", None]]), ValueError, "missing"),
    (lambda: langspan.learn([["a", ""]]), ValueError, "empty"),
    (lambda: langspan.learn(["\ud800"]), UnicodeError, "surrogate"),
    (lambda: langspan.learn(["a", "b", "a b"]), ValueError, "string 3: .* whitespace"),
    (lambda: langspan.learn(["a"], "magic"), ValueError, "the methods are auto"),
    (lambda: langspan.learn(["a"], nose=0.1), TypeError, "noise"),
    (lambda: langspan.learn(["a"], try_="spectrum:x"), ValueError, "spectrum"),
    (lambda: langspan.learn(["a"], noise=2), ValueError, "--noise"),
    (lambda: langspan.learn(["a"], "support", noise=0.1), ValueError, "does not use --noise"),
    (lambda: langspan.learn(["a"], "span", linear="no"), TypeError, "True or False"),
    (lambda: langspan.learn(["a"], case="id"), ValueError, "does not apply"),
    (lambda: langspan.learn(["a"], tokens="bytes"), ValueError, "chars, words"),
    (lambda: langspan.learn(["a" * 64], "mcfg"), langspan.LimitError, "63"),
    (lambda: langspan.learn(["a"]).parse("a"), ValueError, "only a grammar"),
    (lambda: langspan.learn(["a"]).project(["a"]), ValueError, "kpca"),
    (lambda: langspan.learn(NESTED, "substitutable").generate(-1), ValueError, "negative"),
    (lambda: langspan.load(__file__), ValueError, "not a langspan model"),
    (lambda: langspan.gram(["a"], kernel="spectrum:x"), ValueError, "spectrum"),
])
def test_bad_input_raises(call, error, message):
    with pytest.raises(error, match=message):
        call()
