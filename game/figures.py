"""The look of every matplotlib figure, on paper and on screen."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, FigureBase

from game.palette import LANE_COLOURS, hex_of

Drawing = Callable[[FigureBase], None]
COLOURS = [hex_of(colour) for colour in (*LANE_COLOURS[:6], LANE_COLOURS[7])]
INK, GREY = "#18243A", "#5A6678"
SCREEN_WIDTH = 9.0  # inches that a figure stands for in the window
_ASIAN_FONTS = (
    "Malgun Gothic",
    "Microsoft YaHei",
    "Apple SD Gothic Neo",
    "PingFang SC",
    "Noto Sans CJK JP",
)


@contextmanager
def figure_style() -> Iterator[None]:
    installed = set(font_manager.get_font_names())
    look = {
        "font.family": ["DejaVu Sans", *(font for font in _ASIAN_FONTS if font in installed)],
        "font.size": 7.5,
        "text.parse_math": False,  # a name such as $a$ stays text
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 8.5,
        "legend.frameon": False,
    }
    with matplotlib.rc_context(look), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        yield


def pixels_of(drawing: Drawing, size: tuple[int, int]) -> np.ndarray:
    """RGBA [row, column], of about that width and height."""
    inches = SCREEN_WIDTH, SCREEN_WIDTH * size[1] / size[0]
    with figure_style():
        canvas = FigureCanvasAgg(Figure(inches, size[0] / SCREEN_WIDTH, layout="constrained"))
        drawing(canvas.figure)
        canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
