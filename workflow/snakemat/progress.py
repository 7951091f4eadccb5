"""Telling the user how a long job is going."""

import logging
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


def progress_timer() -> Timer:
    return Timer(15)
