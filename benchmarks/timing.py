"""Processor time, which other work on the machine hardly moves."""

import resource
import time


def child_seconds() -> float:
    """Of the child processes that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime


def cpu_seconds() -> float:
    return time.process_time() + child_seconds()
