import hashlib

import pytest

from servers import Reply, serve
from snakemat.errors import SnakematError
from snakemat.sources.pinned import fetch
from snakemat.sources.tidy import verified

CONTENT = b"formula,value\nNaCl,1\n"


def fetch_into(folder, url, mirror=None):
    pin = {"sha256": hashlib.sha256(CONTENT).hexdigest(), "version": "1", "url": url}
    receipt = folder / "receipt.json"
    fetch(receipt=receipt, folder=str(folder), mirror=mirror, tries=5, first_wait=0, **pin)
    return verified(receipt).read_bytes()


def test_a_download_outlasts_bad_answers_and_is_made_once(tmp_path):
    replies = [Reply(status=429), Reply(status=502), Reply(status=202), Reply(CONTENT, cut=True)]
    replies.append(Reply(CONTENT))
    with serve(lambda _: replies.pop(0)) as url:
        assert fetch_into(tmp_path, url) == fetch_into(tmp_path, url) == CONTENT


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(b"other"), "Wrong checksum"),
        (Reply(status=404), "answered HTTP 404"),
        (Reply(status=202), "failed 5 times.*HTTP 202"),
    ],
)
def test_a_failed_download_names_the_cause_and_leaves_nothing(tmp_path, reply, cause):
    with serve(lambda _: reply) as url, pytest.raises(SnakematError, match=cause):
        fetch_into(tmp_path, url)
    assert not list(tmp_path.iterdir())


def test_a_mirror_is_searched_by_checksum(tmp_path):
    (tmp_path / "mirror/deep").mkdir(parents=True)
    with serve(lambda _: Reply(status=404)) as url:
        with pytest.raises(SnakematError, match="No file in the mirror"):
            fetch_into(tmp_path / "out", url, str(tmp_path / "mirror"))
        (tmp_path / "mirror/deep/any name").write_bytes(CONTENT)
        assert fetch_into(tmp_path / "out", url, str(tmp_path / "mirror")) == CONTENT
    (tmp_path / "out/content").write_bytes(b"edited")
    with pytest.raises(SnakematError, match="no longer has the checksum"):
        verified(tmp_path / "out/receipt.json")
