"""Small videos as phones write them. Each frame shows its own number, in bars."""

import struct
import subprocess

import imageio_ffmpeg
import numpy as np

from game.video.frames import FrameCache
from game.video.sound import Sound

BITS, WIDTH, HEIGHT = 12, 192, 108
H264 = "-c:v", "libx264", "-preset", "veryfast", "-g", "25"
HEVC = "-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "keyint=25:log-level=0"


def ffmpeg(*arguments, feed=None):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def bars_of(number):
    """One row of brightness."""
    return np.repeat((number >> np.arange(BITS) & 1).astype(np.uint8) * 255, WIDTH // BITS)


def numbered(path, count, rate=30, *options, bang_at=None):
    """`bang_at` [s] gives it sound: silence, but for a tenth of a second."""
    frames = np.array([bars_of(n) for n in range(count)])[:, None].repeat(HEIGHT, 1)
    source = [
        "-f",
        "rawvideo",
        "-pix_fmt",
        "gray",
        "-s",
        f"{WIDTH}x{HEIGHT}",
        "-r",
        rate,
        "-i",
        "-",
    ]
    if bang_at is not None:
        bang = f"aevalsrc='between(t,{bang_at},{bang_at + 0.1})*sin(6000*t)':d={count / rate}"
        source += ["-f", "lavfi", "-i", bang]
    ffmpeg(
        *source, *(options or H264), "-pix_fmt", "yuv420p", f"file:{path}", feed=frames.tobytes()
    )
    return path


def edit(path, *edits):
    """Gives each track an edit list. An edit is the seconds at which it begins, or None for a
    pause, and its length. The index must be at the end of the file."""

    def rebuilt(content):
        nonlocal rate
        while content:
            size, name = struct.unpack_from(">I4s", content)
            inner, content = content[8:size], content[size:]
            if name == b"trak":
                (rate,) = struct.unpack_from(">I", inner, inner.index(b"mdhd") + 16)
            if name in (b"moov", b"trak", b"edts"):
                inner = b"".join(rebuilt(inner))
            elif name == b"elst":
                (delay,) = struct.unpack_from(">i", inner, 12)  # the encoder's
                inner = struct.pack(">II", 0, len(edits))
                for start, length in edits:
                    first = -1 if start is None else delay + round(start * rate)
                    inner += struct.pack(">IiI", round(movie_rate * length), first, 0x10000)
            yield struct.pack(">I4s", 8 + len(inner), name) + inner

    whole, rate = path.read_bytes(), 0
    (movie_rate,) = struct.unpack_from(">I", whole, whole.rindex(b"mvhd") + 16)
    path.write_bytes(b"".join(rebuilt(whole)))
    return path


def pictures(found, order):
    """RGB [row, column, colour] of those frames of an opened video."""
    reader, (width, height) = FrameCache(found), found.size
    read = [np.frombuffer(reader.read(n), np.uint8).reshape(height, width, 3) for n in order]
    reader.close()
    return read


def numbers(found, order):
    return [number_in(picture[len(picture) // 2, :, 1]) for picture in pictures(found, order)]


def bangs_heard(found):
    """Seconds of an opened video at which its sound gets loud."""
    samples = Sound(found, 8000).samples(0, round(8000 * found.duration), wait=True)
    loud = np.flatnonzero(abs(samples) > 8000) / 8000
    return loud[np.diff(loud, prepend=-1) > 0.05].tolist()


def number_in(row):
    """From the brightness along one row of such a frame."""
    middles = ((np.arange(BITS) + 0.5) * len(row) / BITS).astype(int)
    return int(((np.asarray(row)[middles] > 128) << np.arange(BITS)).sum())


def number_of(pixels, size):
    return number_in(
        np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3)[size[1] // 2, :, 1]
    )


def bang_in(path):
    """Seconds at which its sound is first loud."""
    samples = np.frombuffer(ffmpeg("-i", path, "-ar", 8000, "-ac", 1, "-f", "s16le", "-"), "<i2")
    return np.argmax(abs(samples) > 8000) / 8000


def frames_of(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    width, height = next(reader)["size"]
    return [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]
