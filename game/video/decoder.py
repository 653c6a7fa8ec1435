"""Runs ffmpeg on a user's video, in such a way that it can read that file and nothing else.

Its log is never parsed, because the wording differs between versions. Everything that we need to
know is requested as an output.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

import imageio_ffmpeg

MAX_PIXELS = 8192 * 4320
# Output options that make ffmpeg write each filtered frame's timestamp to stderr.
WITH_TIMESTAMPS = (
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


Options = Sequence[str]  # of ffmpeg's command line


class VideoFile(NamedTuple):
    path: Path
    is_transport_stream: bool  # as a camcorder writes; otherwise it is read as MP4 or MOV


def video_file(path: Path) -> VideoFile:
    """Detect the container from the file's content, since its suffix may be wrong."""
    with path.open("rb") as file:
        return VideoFile(path, bool(_SYNC_BYTES.match(file.read(2000))))


class Decoder:
    """One ffmpeg process. Timestamps stay those of the file, and the picture is not rotated."""

    def __init__(self, file: VideoFile, input_options: Options, output_options: Options) -> None:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "quiet", "-nostdin", "-nostats"]
        command += ["-copyts", "-noautorotate", "-max_pixels", str(MAX_PIXELS)]
        command += _TRANSPORT_STREAM if file.is_transport_stream else _MOVIE
        command += ["-protocol_whitelist", "file", *input_options]
        command += ["-i", f"file:{file.path.absolute()}", *output_options, "-"]
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if "pipe:2" in output_options else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
        )
        assert self._process.stdout
        self.output: IO[bytes] = self._process.stdout

    def next_stamp(self) -> int | None:
        """Return the next frame's timestamp, or None at the end. This needs WITH_TIMESTAMPS."""
        assert self._process.stderr
        for line in self._process.stderr:
            if re.fullmatch(rb"-?\d+\s*", line):  # the system's loader may write there too
                return int(line)
        return None

    def stop(self) -> None:
        """Kill the process, from any thread. Its reader then reaches the end of the output."""
        self._process.kill()

    def close(self) -> None:
        self.stop()
        self._process.wait()
        self.output.close()
        if self._process.stderr:
            self._process.stderr.close()


def output_of(file: VideoFile, *options: str, input_options: Options = ()) -> bytes:
    """Run ffmpeg and return its output, which is empty if it cannot read the file."""
    with closing(Decoder(file, input_options, options)) as decoder:
        return decoder.output.read()


def skip_probing(file: VideoFile) -> tuple[str, ...]:
    """Return options that skip ffmpeg's trial decoding, if the container has a header."""
    return () if file.is_transport_stream else ("-nofind_stream_info",)


def seek_options(seconds: float | None) -> tuple[str, ...]:
    """Return options that start at or before a time of the track, or for None at its start."""
    if seconds is None:
        return ()
    return ("-noaccurate_seek", "-seek_timestamp", "1", "-ss", f"{seconds:.6f}")
