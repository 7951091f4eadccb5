"""Telling the user how a long job is going."""

import logging
import os
import time


def show_progress(prefix: str = "") -> None:
    logging.basicConfig(format=prefix.replace("%", "%%") + "%(message)s")
    logging.getLogger("snakemat").setLevel(logging.INFO)


class Timer:
    """Falls due every so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.last = time.monotonic()

    def due(self) -> bool:
        if time.monotonic() - self.last < self.seconds:
            return False
        self.last = time.monotonic()
        return True


def _processor_seconds() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


class Stopwatch:
    """For a job on one core, time spent waiting for that core does not count."""

    def __init__(self, one_core: bool) -> None:
        self.clock = _processor_seconds if one_core else time.perf_counter
        self.started = self.clock()

    def seconds(self) -> float:
        return self.clock() - self.started


def progress_timer() -> Timer:
    return Timer(15)
