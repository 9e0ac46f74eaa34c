"""The parser of server-sent events."""

from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridwire_client import BadAnswer, event_stream
from gridwire_client.event_stream import Frame, FrameParser

# With the characters at which text, but not an event stream, has a line's end.
line = st.text(st.sampled_from("a: {é🏈\u2028\u0085\x0b\x0c\x1c\ufeff"), max_size=6)
frames = st.lists(
    st.builds(
        Frame,
        event=st.none() | line,
        data=st.none() | st.lists(line, min_size=1, max_size=3).map("\n".join),
        id=line,
        retry_milliseconds=st.none() | st.integers(0, 10**6),
    ),
    max_size=4,
)
endings = st.sampled_from(["\n", "\r", "\r\n"])
cuts = st.lists(st.integers(0, 200), max_size=12)
noise = st.lists(st.sampled_from([b"\r", b"\n", b"data", b"id", b"retry", b":", b" ", b"1", b"\xff", b"\xef\xbb\xbf"]))


def written(frame, ending):
    fields = [("event", frame.event), ("id", frame.id), ("retry", frame.retry_milliseconds), ("", "a comment")]
    fields += [("data", one) for one in ([] if frame.data is None else frame.data.split("\n"))]
    return ("".join(f"{name}: {value}{ending}" for name, value in fields if value is not None) + ending).encode()


def parse(stream, places=()):
    parser, bounds = FrameParser(), [0, *sorted(min(place, len(stream)) for place in places), len(stream)]
    return [frame for start, end in pairwise(bounds) for frame in parser.frames(stream[start:end])]


@given(frames, endings, cuts, st.sampled_from([b"", b"\xef\xbb\xbf"]))
def test_frames_survive_any_line_ending_and_any_chunks(sent, ending, places, mark):
    stream = mark + b"".join(written(frame, ending) for frame in sent)

    assert parse(stream, places) == parse(stream, range(len(stream))) == sent


@given(frames, st.integers(0, 200))
def test_a_stream_that_is_cut_gives_its_whole_frames_and_no_other(sent, length):
    pieces = [written(frame, "\n") for frame in sent]
    whole = sum(len(b"".join(pieces[: count + 1])) <= length for count in range(len(pieces)))

    assert parse(b"".join(pieces)[:length]) == sent[:whole]


@given(noise.map(b"".join), cuts)
@example(b"data\r\n\ndata\r\r\n", [5, 6, 12])
def test_any_bytes_parse_alike_however_they_arrive(stream, places):
    assert parse(stream, places) == parse(stream, range(len(stream))) == parse(stream)


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        (b"data:a\ndata:  b\ndata\n\n", [Frame(data="a\n b\n")]),
        (b"id: 1\nid: 2\0\n\n", [Frame(id="1")]),
        (b"retry: -1\nretry: 1.5\nretry: " + b"9" * 5000 + b"\nData: a\n: b\n\n\n", []),
        (b"event: a\n\ndata: \xff\n\n", [Frame(event="a"), Frame(data="\ufffd")]),
    ],
    ids=["spaces", "null", "ignored", "undecodable"],
)
def test_odd_lines_are_read_as_the_standard_says(stream, expected):
    assert parse(stream) == expected


def test_a_frame_is_bounded_and_a_stream_is_not(monkeypatch):
    monkeypatch.setattr(event_stream, "_MOST_FRAME_BYTES", 100)

    assert len(parse(b"data: a\n\n" * 100)) == 100
    for endless in (b"a" * 200, b"data: a\n" * 100):
        with pytest.raises(BadAnswer, match="longer than"):
            parse(endless, range(200))
