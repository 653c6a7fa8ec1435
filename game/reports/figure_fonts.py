"""Hands matplotlib the fonts that a figure's text needs."""

from matplotlib.figure import FigureBase
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text

from game.reports.typefaces import BOLD, DEJAVU, REGULAR, Family, with_fonts

_named: dict[str, Family] = {}


def figure_name(family: Family) -> str:
    """A name by which matplotlib takes exactly these faces. By the family's own name it may take
    another file, and it complains of weights such as Hiragino's W3 and W6."""
    name = f"{family.regular.file} {family.regular.number}"
    if name not in _named:
        for face, weight in ((family.regular, REGULAR), (family.bold, BOLD)):
            entry = FontEntry(face.file, face.number, name, weight=weight, size="scalable")
            fontManager.ttflist.append(entry)
        _named[name] = family
    return name


def fit_fonts(figure: FigureBase) -> None:
    for label in figure.findobj(Text):
        fit_label(label)


def fit_label(label: Text) -> None:
    """So that none of it is drawn as boxes."""
    if not label.get_text().isascii():
        usual = _named.get(label.get_fontfamily()[0], DEJAVU)
        text, others = with_fonts(label.get_text(), usual)
        label.set_text(text)
        label.set_fontfamily([figure_name(family) for family in (usual, *others)])
