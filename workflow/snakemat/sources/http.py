"""HTTP with time-outs and retries, for services that often fail."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import requests
import tenacity

from snakemat.errors import SnakematError

log = logging.getLogger(__name__)
Answer = TypeVar("Answer")

TIMEOUT = (30, 300)  # seconds to connect, and between bytes
LONGEST_WAIT = 300


class TransientError(Exception):
    """An answer that may be right the next time."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def persist(action: Callable[[], Answer], what: str, tries: int, first_wait: float) -> Answer:
    """Repeat `action`, waiting twice as long each time, until it works or the tries are spent."""
    backoff = tenacity.wait_exponential(first_wait, LONGEST_WAIT)

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        log.warning("%s, try %d of %d: %s", what, state.attempt_number, tries, error)
        return max(backoff(state), getattr(error, "retry_after", 0))

    transient = (TransientError, requests.RequestException)
    retry, stop = tenacity.retry_if_exception_type(transient), tenacity.stop_after_attempt(tries)
    try:
        return tenacity.Retrying(retry=retry, stop=stop, wait=wait, reraise=True)(action)
    except transient as error:
        raise SnakematError(f"{what} failed {tries} times. Last: {error}") from error


def get(url: str) -> requests.Response:
    """The whole answer, if its status is 200: figshare turns scripts away with an empty 202."""
    response = requests.get(url, timeout=TIMEOUT)
    status = response.status_code
    if status == 200:
        return response
    message = f"HTTP {status} {response.text[:200]!r}"
    if 400 <= status < 500 and status not in (408, 429):
        raise SnakematError(f"{url} answered {message}")
    pause = response.headers.get("Retry-After", "")
    raise TransientError(message, int(pause) if pause.isdigit() else 0)


def get_json(url: str) -> Any:
    response = get(url)
    try:
        return response.json()
    except requests.JSONDecodeError:
        raise TransientError(f"an answer that is not JSON: {response.text[:200]!r}") from None


def download(url: str, target: Path, tries: int, first_wait: float) -> None:
    target.write_bytes(persist(lambda: get(url).content, url, tries, first_wait))
