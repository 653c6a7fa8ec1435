"""Finds out what kind of picture and sound a video has, from its header and its first frames."""

import re
from contextlib import closing
from typing import Literal, NamedTuple

from game.support.errors import UserError
from game.video.decoder import (
    MAX_PIXELS,
    WITH_TIMESTAMPS,
    Decoder,
    VideoFile,
    output_of,
    skip_probing,
)

Hdr = Literal["HLG", "PQ"]

TRANSFERS: dict[int, Hdr] = {16: "PQ", 18: "HLG"}  # by their numbers in ITU-T H.273
FIRST_FRAMES = 6

_FIRST_FRAME = ("-map", "0:V:0", "-frames:v", "1", "-fps_mode", "passthrough")
_FIRST_PACKET = ("-map", "0:V:0", "-frames:v", "1", "-c", "copy", "-copyinkf")


class Probe(NamedTuple):
    size: tuple[int, int]  # in square pixels, before rotation
    interlaced: bool
    hdr: Hdr | None
    has_sound: bool


def probe(file: VideoFile) -> Probe:
    sound = output_of(file, "-map", "0:a:0", "-c", "copy", "-t", "0", "-f", "framecrc")
    has_sound = bool(re.search(rb"#codec_id 0: (?!none)", sound))
    # A Y4M header has the shape of a pixel, and the order of the fields.
    y4m = (*_FIRST_FRAME, "-pix_fmt", "gray", "-f", "yuv4mpegpipe")
    with closing(Decoder(file, (), y4m)) as decoder:
        header = decoder.output.readline()
    if not (found := re.match(rb"YUV4MPEG2 W(\d+) H(\d+) \S+ I(.) A(\d+):(\d+)", header)):
        raise UserError(f"{file.path}: {_why_no_picture(file, has_sound)}")
    pixel_width = int(found[4]) / int(found[5]) if int(found[4]) and int(found[5]) else 1
    size = max(round(int(found[1]) * pixel_width), 1), int(found[2])
    return Probe(size, found[3] in b"tb", _hdr_of(file), has_sound)


def _why_no_picture(file: VideoFile, has_sound: bool) -> str:
    listed = output_of(file, *_FIRST_PACKET, "-f", "framecrc", input_options=skip_probing(file))
    stored = re.search(rb"#dimensions 0: (\d+)x(\d+)", listed)
    if stored and int(stored[1]) * int(stored[2]) > MAX_PIXELS:
        return "its picture is larger than the limit of 8K"
    if has_sound and not stored:
        return "holds sound, but no video"
    return "not an MP4 or MOV video, nor a camcorder's MTS, or damaged"


def _hdr_of(file: VideoFile) -> Hdr | None:
    """Export the first frame as a PNG, whose cICP chunk names the HDR transfer function."""
    picture = output_of(file, *_FIRST_FRAME, "-s", "2x2", "-c:v", "png", "-f", "image2pipe")
    found = re.search(rb"\0\0\0\x04cICP.(.)", picture, re.DOTALL)
    return TRANSFERS.get(found[1][0]) if found else None


def first_stamps(file: VideoFile) -> list[int]:
    """Return the timestamps, in ticks, of the first frames that can be decoded."""
    frames = ("-map", "0:V:0", "-frames:v", str(FIRST_FRAMES), *WITH_TIMESTAMPS, "-f", "null")
    with closing(Decoder(file, (), frames)) as decoder:
        return list(iter(decoder.next_stamp, None))


def tags_of(file: VideoFile) -> dict[str, str]:
    text = output_of(file, "-map_metadata", "0", "-map_chapters", "-1", "-f", "ffmetadata")
    pairs = (line.partition("=") for line in text.decode(errors="replace").splitlines())
    return {name: value.replace("\\", "") for name, _, value in pairs}
