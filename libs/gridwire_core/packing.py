"""Packing CSV for a unit, and unpacking it for COPY."""

import base64
import hashlib
from collections.abc import Mapping, Sequence

import cramjam

from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.units import PackedRows

# The fastest. A higher one saves a tenth of the bytes, for twice the time.
_LEVEL = 1


def packed(csv: bytes, count: int, filled: Mapping[str, int], uniform: Sequence[str] = ()) -> PackedRows:
    """Its size is not checked here, since the lane names what is too large."""
    text = base64.b64encode(cramjam.zstd.compress(csv, _LEVEL)).decode()
    digest = hashlib.sha256(",".join(filled).encode() + b"\n" + csv).hexdigest()
    return PackedRows.model_construct(
        filled=dict(filled), uniform=list(uniform), count=count, size=len(csv), sha256=digest, csv=text
    )


def unpacked(rows: PackedRows) -> bytes:
    """Into as many bytes as the unit states, so that a small record cannot fill the memory."""
    csv = bytearray(rows.size)
    try:
        size = cramjam.zstd.decompress_into(base64.b64decode(rows.csv), csv)
    except (ValueError, cramjam.DecompressionError) as error:
        raise InvalidEvent(f"the rows cannot be unpacked: {error}") from error
    if size != rows.size:
        raise InvalidEvent(f"the rows unpack to {size:,} bytes, and not to {rows.size:,}")
    return bytes(csv)
