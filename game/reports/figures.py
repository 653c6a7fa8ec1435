"""The style and fonts of every matplotlib figure, in PDFs and in the window."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, FigureBase
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text

from game.reports.palette import LANE_COLOURS, hex_of
from game.reports.typefaces import BOLD, DEJAVU, REGULAR, Family, with_fonts

Drawing = Callable[[FigureBase], None]
COLOURS = [hex_of(colour) for colour in (*LANE_COLOURS[:6], LANE_COLOURS[7])]
INK, GREY = "#18243A", "#5A6678"
SCREEN_WIDTH = 9.0  # inches, the nominal width of a figure in the window
_registered: dict[str, Family] = {}


@contextmanager
def figure_style(family: Family = DEJAVU) -> Iterator[None]:
    look = {
        "font.family": [register_family(family)],
        "font.size": 7.5,
        "text.parse_math": False,  # a name such as $a$ must not be typeset as a formula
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
    """Render a figure as RGBA [row, column], at about `size`, which is width and height."""
    inches = SCREEN_WIDTH, SCREEN_WIDTH * size[1] / size[0]
    with figure_style():
        canvas = FigureCanvasAgg(Figure(inches, size[0] / SCREEN_WIDTH, layout="constrained"))
        drawing(canvas.figure)
        set_figure_fonts(canvas.figure)
        canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba())  # type: ignore[no-untyped-call]


def register_family(family: Family) -> str:
    """Register these exact font files under a unique name, and return it. Given the family's real
    name, matplotlib may pick another file, and warns of weights such as Hiragino's W3."""
    name = f"{family.regular.file} {family.regular.number}"
    if name not in _registered:
        for face, weight in ((family.regular, REGULAR), (family.bold, BOLD)):
            entry = FontEntry(face.file, face.number, name, weight=weight, size="scalable")
            fontManager.ttflist.append(entry)
        _registered[name] = family
    return name


def set_figure_fonts(figure: FigureBase) -> None:
    for label in figure.findobj(Text):
        set_label_fonts(label)


def set_label_fonts(label: Text) -> None:
    """Add fallback fonts to a label, so that no character is drawn as an empty box."""
    if not label.get_text().isascii():
        usual = _registered.get(label.get_fontfamily()[0], DEJAVU)
        text, others = with_fonts(label.get_text(), usual)
        label.set_text(text)
        label.set_fontfamily([register_family(family) for family in (usual, *others)])
