"""Server-sent events, parsed as the HTML standard says, from bytes that may be cut anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwire_client.errors import BadAnswer

_MOST_FRAME_BYTES = 16 * 2**20
_MOST_RETRY_DIGITS = 9
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


@dataclass
class Frame:
    """The fields before a blank line. A browser drops a frame that has no data, but its id is the feed's position."""

    event: str | None = None
    data: str | None = None
    id: str | None = None
    retry_milliseconds: int | None = None


class FrameParser:
    """For one connection. A frame that the connection's end cuts short is never given."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._frame = Frame()
        self._frame_bytes = 0
        self._at_start = True
        self._after_carriage_return = False

    def frames(self, chunk: bytes) -> Iterator[Frame]:
        # Bytes split at CR and LF alone. Text would also split at U+2028, which JSON may hold as it is.
        for piece in chunk.splitlines(keepends=True):
            completes_line_end = self._after_carriage_return and piece == b"\n"
            self._after_carriage_return = piece.endswith(b"\r")
            if completes_line_end:
                continue
            self._frame_bytes += len(piece)
            if self._frame_bytes > _MOST_FRAME_BYTES:
                raise BadAnswer(f"An event of the stream is longer than {_MOST_FRAME_BYTES:,} bytes.")
            self._line += piece.rstrip(b"\r\n")
            if not piece.endswith((b"\r", b"\n")):
                continue
            if line := self._finished_line():
                self._take_field(line)
                continue
            frame, self._frame, self._frame_bytes = self._frame, Frame(), 0
            if frame != Frame():
                yield frame

    def _finished_line(self) -> str:
        line = self._line.removeprefix(_BYTE_ORDER_MARK) if self._at_start else self._line
        self._line, self._at_start = bytearray(), False
        return line.decode(errors="replace")

    def _take_field(self, line: str) -> None:
        name, _, value = line.partition(":")
        value, frame = value.removeprefix(" "), self._frame
        if name == "event":
            frame.event = value
        elif name == "data":
            frame.data = value if frame.data is None else f"{frame.data}\n{value}"
        elif name == "id" and "\0" not in value:
            frame.id = value
        elif name == "retry" and value.isascii() and value.isdecimal() and len(value) <= _MOST_RETRY_DIGITS:
            frame.retry_milliseconds = int(value)
