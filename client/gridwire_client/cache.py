"""Answers kept by their ETags. The gateway is asked every time, so nothing kept is ever served stale."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field

# About what an entry costs beside its text, so that tiny answers are bounded too.
_ENTRY_BYTES = 300


@dataclass(frozen=True)
class Kept:
    etag: str
    body: bytes = field(repr=False)


class Cache:
    """Drops the least recently used answers to stay within its size. Threads may share it."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._bytes = 0
        self._answers: OrderedDict[str, Kept] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, url: str) -> Kept | None:
        with self._lock:
            if url in self._answers:
                self._answers.move_to_end(url)
            return self._answers.get(url)

    def put(self, url: str, answer: Kept) -> None:
        with self._lock:
            self._drop(url)
            if _size(url, answer) > self._most_bytes:
                return
            self._answers[url] = answer
            self._bytes += _size(url, answer)
            while self._bytes > self._most_bytes:
                self._drop(next(iter(self._answers)))

    def _drop(self, url: str) -> None:
        if answer := self._answers.pop(url, None):
            self._bytes -= _size(url, answer)


def _size(url: str, answer: Kept) -> int:
    return len(url) + len(answer.etag) + len(answer.body) + _ENTRY_BYTES
