import subprocess
from pathlib import Path

import pytest

import langspan


@pytest.fixture(scope="session")
def data():
    return Path(__file__).resolve().parents[2] / "examples" / "data"


@pytest.fixture(scope="session")
def sessions(data):
    return (data / "sessions.txt").read_text().splitlines()


@pytest.fixture(scope="session")
def new_sessions(data):
    return (data / "new-sessions.txt").read_text().splitlines()


@pytest.fixture(scope="session")
def model(sessions):
    return langspan.learn(sessions)


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Runs the program in a new working folder, and gives the cells of each row that it writes."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        done = subprocess.run(["langspan", *map(str, words)], capture_output=True, text=True)
        assert done.returncode < 2, done.stderr
        return [row.split("\t") for row in done.stdout.splitlines()]
    return run
