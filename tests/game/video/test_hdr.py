"""A phone's HDR: known colours are encoded as ITU-R BT.2100 and BT.2408 say, and looked at."""

import numpy as np
import pytest

from game.video.video import open_video
from tests.videos import HEVC, ffmpeg, pictures

COLOURS = np.array([(0, 0, 0), (50, 50, 50), (128, 128, 128), (190, 40, 40), (30, 90, 200)])
TO_2020 = np.array([(0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.088, 0.8956)])


def pq(nits):
    power = (nits / 10000) ** (2610 / 16384)
    return ((3424 + 2413 * 32 * power) / (4096 + 2392 * 32 * power)) ** (2523 / 32)


def hlg(nits):
    luminance = np.maximum(nits @ (0.2627, 0.678, 0.0593), 1e-9)[:, None] / 1000
    scene = nits / 1000 * luminance ** (-0.2 / 1.2)
    high = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), high)


# HLG's contrast is given to each colour apart, which makes a strong colour a little stronger.
@pytest.mark.parametrize(
    ("name", "encoded", "off"), [("smpte2084", pq, 8), ("arib-std-b67", hlg, 30)]
)
def test_colours_are_as_in_an_ordinary_video_and_bright_ice_keeps_its_shades(
    tmp_path, name, encoded, off
):
    whites = np.array([[203] * 3, [300] * 3, [900] * 3])
    red = 400 * TO_2020[:, :1].T  # more than an ordinary screen can show
    signal = encoded(np.vstack([203 * (COLOURS / 255) ** 2.4 @ TO_2020.T, whites, red]))
    frame = (65535 * signal).astype("<u2").repeat(32, 0)[None].repeat(64, 0)
    ffmpeg(
        *("-f", "rawvideo", "-pix_fmt", "rgb48le", "-s", "288x64", "-i", "-"),
        *(
            "-vf",
            f"scale=out_color_matrix=bt2020,setparams=color_trc={name}:color_primaries=bt2020",
        ),
        *("-pix_fmt", "yuv420p10le", "-colorspace", "bt2020nc", *HEVC, tmp_path / "a.mov"),
        feed=2 * frame.tobytes(),
    )
    seen = pictures(open_video(tmp_path / "a.mov"), [1])[0][32, 16::32].astype(int)
    assert abs(seen[:3] - COLOURS[:3]).max() <= 4
    assert abs(seen[3:5] - COLOURS[3:]).max() <= off
    assert 225 < seen[5, 1] < seen[6, 1] < seen[7, 1] <= 255
    assert seen[8, 0] > 240 and seen[8, 1:].max() < 40
