"""Where the progress and the messages of a long call go."""

import logging
import sys
from typing import Callable, Union

Progress = Union[None, bool, Callable[[str, int, int], object]]

_progress: Progress = None
_log = logging.getLogger("langspan")


def set_progress(progress: Progress) -> None:
    """Chooses how calls that last over half a second show their progress.

    True draws it on standard error, and False hides it. None, the default, draws it in a terminal
    or a notebook. A function is called with the stage, the work done, and the total or 0.
    """
    global _progress
    _progress = progress


class Watcher:
    """The extension makes one for each call."""

    def __init__(self) -> None:
        self.width = 0  # of the line that is drawn

    def update(self, stage: str, done: int, total: int) -> None:
        if callable(_progress):
            _progress(stage, done, total)
        elif _progress or (_progress is None and interactive()):
            self.draw(f"{stage}: {done:,}" + (f" of {total:,}" if total else ""))

    def say(self, message: bytes) -> None:
        self.close()
        text = message.decode(errors="replace").rstrip("\n")
        urgent = text.startswith(("warning", "unfinished", "the model holds", "the oracle"))
        _log.log(logging.WARNING if urgent else logging.INFO, "%s", text)

    def close(self) -> None:
        if self.width:
            self.draw("")

    def draw(self, line: str) -> None:
        print("\r" + line.ljust(self.width), end="" if line else "\r", file=sys.stderr, flush=True)
        self.width = len(line)


def interactive() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
