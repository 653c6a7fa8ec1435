"""Small videos as phones write them. Each frame shows its own number, in bars."""

import subprocess

import imageio_ffmpeg
import numpy as np

BITS, WIDTH, HEIGHT = 12, 192, 108
H264 = "-c:v", "libx264", "-preset", "veryfast", "-g", "25"
HEVC = "-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "keyint=25:log-level=0"


def ffmpeg(*arguments, feed=None):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def numbered(path, count, rate=30, *options, bang_at=None):
    """`bang_at` [s] gives it sound: silence, but for a tenth of a second."""
    bars = (np.arange(count)[:, None] >> np.arange(BITS) & 1).astype(np.uint8) * 255
    frames = np.repeat(bars, WIDTH // BITS, 1)[:, None].repeat(HEIGHT, 1)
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
