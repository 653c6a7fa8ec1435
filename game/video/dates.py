"""Finds the local date on which a video was filmed."""

import datetime
import re
from contextlib import suppress

from game.video.decoder import VideoFile, output_of

# These tags hold the local time of filming, and survive copying.
LOCAL_TAGS = "com.apple.quicktime.creationdate", "date"
FIRST_YEAR = 2000  # a clock that was never set says 1904 or 1970

# An AVCHD camcorder notes its settings in each key frame, in entries of five bytes. Entry 0x18 has
# the zone, the year and the month, and 0x19 begins with the day, all in decimal digits.
_CAMCORDER = re.compile(rb"MDPM.(?:.{5}){0,8}?\x18.(...)\x19(.)", re.DOTALL)


def date_of(file: VideoFile, tags: dict[str, str]) -> datetime.date | None:
    if file.is_transport_stream:
        return _camcorder_date(file)
    # creation_time is in UTC, and many programs set it anew in a copy.
    stated = (tags.get(name, "") for name in (*LOCAL_TAGS, "creation_time"))
    offset = tags.get("com.samsung.android.utc_offset", "")
    return next(filter(None, (_day(text.partition(";")[0], offset) for text in stated)), None)


def _day(text: str, offset: str) -> datetime.date | None:
    """Parse a timestamp. UTC is converted by `offset`, such as +0900, or else to local time."""
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.datetime.fromisoformat(text)
        if text.endswith("Z"):
            is_known = re.fullmatch(r"[+-]\d\d:?\d\d", offset)
            zone = datetime.datetime.strptime(offset, "%z").tzinfo if is_known else None
            moment = moment.astimezone(zone)
        if moment.year >= FIRST_YEAR:
            return moment.date()
    return None


def _camcorder_date(file: VideoFile) -> datetime.date | None:
    frame = output_of(file, "-map", "0:V:0", "-c", "copy", "-frames:v", "1", "-f", "rawvideo")
    found = _CAMCORDER.search(frame.replace(b"\0\0\3", b"\0\0"))  # H.264 escapes two zeros
    return _day((found[1] + found[2]).hex(), "") if found else None
