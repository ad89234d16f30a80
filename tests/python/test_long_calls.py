"""Oracles, threads, progress and Ctrl-C."""

import json
import pickle
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import langspan


def balanced(string):
    depth = 0
    for symbol in string:
        depth += 1 if symbol in ("(", 1) else -1
        if depth < 0:
            return False
    return depth == 0


def test_a_function_is_an_oracle_on_the_calling_thread():
    threads = set()

    def oracle(text):
        threads.add(threading.current_thread())
        return balanced(text)

    grammar = langspan.learn(["()", "(())", "()()"], "congruential", oracle=oracle)
    assert grammar.check(["(()(()))()", "(()", "())("]).tolist() == [True, False, False]
    assert threads == {threading.current_thread()}


def test_an_oracle_gets_tokens_as_the_examples_have_them():
    grammar = langspan.learn([[1, 2], [1, 1, 2, 2], [1, 2, 1, 2]], "congruential", oracle=balanced)
    assert grammar.check([[1, 1, 2, 1, 2, 2], [2, 1]]).tolist() == [True, False]


def test_an_oracle_may_be_a_model_or_a_command():
    plane = langspan.learn(["ab", "aabb", "aaabbb"], kernel="parikh+subsequence:2")
    grammar = langspan.learn(["ab", "aabb"], "congruential", oracle=plane.accepts)
    assert grammar.check(["aaaabbbb", "abab"]).tolist() == [True, False]
    grammar = langspan.learn(["ab"], "congruential", oracle="grep -qx 'a*b'", oracle_tests=5)
    assert grammar.accepts("ab") and not grammar.accepts("ba")


def test_a_grammar_with_a_lexer():
    def is_json(text):
        try:
            return json.loads(text) is not None
        except (ValueError, RecursionError):
            return False

    grammar = langspan.learn(["[1,\n [20]]\n", "[]"], oracle=is_json, tokens="chars", lexer="yes")
    grammar = pickle.loads(pickle.dumps(grammar))
    assert grammar.check(["[\n[], 345]", "[1,]"]).tolist() == [True, False]
    assert all(map(is_json, grammar.generate(20)))
    assert grammar.parse("[7]\n") and grammar.rules()


def test_trees():
    trees = {"(f a b)", "(f b b)"}
    grammar = langspan.learn(sorted(trees), "congruential-tree", oracle=trees.__contains__)
    assert set(grammar.generate(40)) == trees


def test_an_oracles_exception_comes_through():
    def oracle(text):
        raise LookupError("the parser is gone")

    with pytest.raises(LookupError, match="the parser is gone"):
        langspan.learn(["()"], "congruential", oracle=oracle)


def test_threads_learn_and_check_at_once(sessions, model):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: str(langspan.learn(sessions)), range(4))) == {str(model)}
        assert all(pool.map(lambda _: model.check(sessions).all(), range(8)))


def test_a_long_call_shows_progress_frees_the_gil_and_stops_on_ctrl_c():
    """The run would take hours. Another thread interrupts it, once there has been progress."""
    rng = random.Random(1)
    strings = ["".join(rng.choices("abcd", k=40)) for _ in range(200)]
    started = threading.Event()

    def interrupt():
        started.wait()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    langspan.set_progress(lambda stage, done, total: started.set())
    try:
        with pytest.raises(KeyboardInterrupt):
            langspan.learn(strings, "hmm", restarts=1_000_000)
    finally:
        langspan.set_progress(None)
        signal.signal(signal.SIGINT, usual)
