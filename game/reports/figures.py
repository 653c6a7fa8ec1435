"""The look of every matplotlib figure, on paper and on screen."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, FigureBase

from game.reports.figure_fonts import figure_name, fit_fonts
from game.reports.palette import LANE_COLOURS, hex_of
from game.reports.typefaces import DEJAVU, Family

Drawing = Callable[[FigureBase], None]
COLOURS = [hex_of(colour) for colour in (*LANE_COLOURS[:6], LANE_COLOURS[7])]
INK, GREY = "#18243A", "#5A6678"
SCREEN_WIDTH = 9.0  # inches that a figure stands for in the window


@contextmanager
def figure_style(family: Family = DEJAVU) -> Iterator[None]:
    look = {
        "font.family": [figure_name(family)],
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
        fit_fonts(canvas.figure)
        canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
