"""An AVCHD camcorder's file, with each field stored as a picture of its own.

No encoder at hand writes H.264 that way, so this does, with no compression at all.
"""

import re

import numpy as np

from tests.videos import WIDTH, bars_of, ffmpeg

ROWS = 2  # of macroblocks in a field
NOTES = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66") + b"MDPM"


def _number(value):
    """As an Exp-Golomb code."""
    return f"{value + 1:b}".zfill(2 * (value + 1).bit_length() - 1)


def _padded(bits):
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


def _unit(header, content):
    return b"\0\0\0\1" + bytes([header]) + re.sub(rb"\0\0(?=[\0-\3])", b"\0\0\3", content)


def _headers(filmed):
    size = _number(WIDTH // 16 - 1) + _number(ROWS - 1)
    sequence = bytes([77, 0, 30]) + _padded("1111" + _number(2) + "0" + size + "001001")
    picture = _padded("11001110001110001")
    notes = NOTES + bytes.fromhex(f"03 1300000000 1812{filmed:%Y%m} 19{filmed:%d}235900")
    extra = bytes([5, len(notes)]) + notes + b"\x80"
    return _unit(0x67, sequence) + _unit(0x68, picture) + _unit(0x06, extra)


def _field(number):
    """Every frame is a key frame, with the top field first."""
    is_first, raw = number % 2 == 0, _number(25)
    head = "1" + _number(7) + "1" + "0000" + "1"
    head += "0" + _number(number // 2 % 2) + "0000" + "00" if is_first else "1" + "0001" + "0"
    row = np.clip(bars_of(number), 16, 235).reshape(-1, 16)
    blocks = [block.tobytes() * 16 + b"\x80" * 128 for block in row] * ROWS
    content = _padded(head + "1" + raw) + _padded(raw).join(blocks) + b"\x80"
    return _unit(0x65 if is_first else 0x61, content)


def field_by_field(path, fields, filmed):
    """There are 50 fields a second, and each shows its own number."""
    stream = b"".join(_headers(filmed) * (n % 2 == 0) + _field(n) for n in range(fields))
    stamps = "setts=ts=(1+N/50)/TB:duration=0.02/TB"
    ffmpeg("-f", "h264", "-i", "-", "-c", "copy", "-bsf", stamps, path, feed=stream)
    return path
