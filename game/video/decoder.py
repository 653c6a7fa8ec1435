"""Starts ffmpeg on a user's video, so that it can read that file and nothing else.

Its log is never read: the wording differs between versions, and the environment can colour it.
All that we need to know is asked for as an output.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

import imageio_ffmpeg

MOST_PIXELS = 8192 * 4320
# Has `Decoder.next_stamp` give the timestamp of each frame, as the filters left it.
WITH_STAMPS = (
    *("-fps_mode", "passthrough", "-enc_time_base", "filter"),
    *("-stats_enc_pre", "pipe:2", "-stats_enc_pre_fmt", "{pts}"),
)

# A file that only calls itself .mp4 may be a list of addresses or of other files, and a real one
# may point to tracks elsewhere. So ffmpeg may not guess the format, or follow such pointers.
# It garbles the timestamps around a cut, so the edit list is left to `tracks.py`.
_MOVIE = ("-f", "mov", "-enable_drefs", "0", "-ignore_editlist", "1")
_TRANSPORT_STREAM = ("-f", "mpegts")
# The static ffmpeg for Linux crashes if it loads a newer system's character sets, which it does to
# read the name of a transport stream's channel. With this set, it does not find them.
_ENVIRONMENT = {"GCONV_PATH": os.devnull}
_SYNC_BYTES = re.compile(rb".{0,191}?(?:(?:G.{187}){5}|(?:G.{191}){5})", re.DOTALL)


class VideoFile(NamedTuple):
    path: Path
    is_transport_stream: bool  # as a camcorder writes; otherwise it is read as MP4 or MOV


def video_file(path: Path) -> VideoFile:
    """Its kind is told by its content, since a file that is renamed stays what it was."""
    with path.open("rb") as file:
        return VideoFile(path, bool(_SYNC_BYTES.match(file.read(2000))))


class Decoder:
    """`before` and `after` are the options of the input and of the output. Timestamps stay those
    of the file, and the picture is not turned."""

    def __init__(self, file: VideoFile, before: Sequence[str], after: Sequence[str]) -> None:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "quiet", "-nostdin", "-nostats"]
        command += ["-copyts", "-noautorotate", "-max_pixels", str(MOST_PIXELS)]
        command += _TRANSPORT_STREAM if file.is_transport_stream else _MOVIE
        command += ["-protocol_whitelist", "file", *before, "-i", f"file:{file.path.absolute()}"]
        self._process = subprocess.Popen(
            [*command, *after, "-"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if "pipe:2" in after else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
        )
        assert self._process.stdout
        self.output: IO[bytes] = self._process.stdout

    def next_stamp(self) -> int | None:
        """Of the next frame in `output`, if it was started `WITH_STAMPS`. None at the end."""
        assert self._process.stderr
        for line in self._process.stderr:
            if re.fullmatch(rb"-?\d+\s*", line):  # the system's loader may write there too
                return int(line)
        return None

    def stop(self) -> None:
        """From any thread. Whoever reads it comes to the end."""
        self._process.kill()

    def close(self) -> None:
        self.stop()
        self._process.wait()
        self.output.close()
        if self._process.stderr:
            self._process.stderr.close()


def output_of(file: VideoFile, *options: str, before: Sequence[str] = ()) -> bytes:
    """Empty if ffmpeg can make nothing of the file."""
    with closing(Decoder(file, before, options)) as decoder:
        return decoder.output.read()


def by_header(file: VideoFile) -> tuple[str, ...]:
    """Options that save decoding a few frames first, where a header says what they would."""
    return () if file.is_transport_stream else ("-nofind_stream_info",)


def from_time(seconds: float | None) -> tuple[str, ...]:
    """Options that begin at or before a time of the track's own clock, or else at its start."""
    if seconds is None:
        return ()
    return ("-noaccurate_seek", "-seek_timestamp", "1", "-ss", f"{seconds:.6f}")
