"""Puts charts on a PDF's pages.

matplotlib draws them on transparent PDF pages, called overlays, which are laid over the text. That
keeps their lines sharp and their labels selectable.
"""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject

from game.reports.figures import set_figure_fonts
from game.reports.paper import HEIGHT, WIDTH
from game.support.parallel import Progress

Box = tuple[float, float, float, float]  # mm: left, top, width, height


class ChartOverlays:
    """Only the current page is held as a matplotlib figure, so memory use does not grow."""

    def __init__(self) -> None:
        self._content = io.BytesIO()
        self._file = PdfPages(self._content)
        self._pages: list[int] = []  # the page number, from 1, that each overlay belongs to
        self._figure: Figure | None = None

    def add_axes(self, page: int, boxes: Sequence[Box]) -> list[Axes]:
        if self._figure is None or page != self._pages[-1]:
            self._save_overlay()
            self._figure = Figure(figsize=(WIDTH / 25.4, HEIGHT / 25.4), frameon=False)
            self._pages.append(page)
        return [
            self._figure.add_axes(
                (left / WIDTH, 1 - (top + height) / HEIGHT, width / WIDTH, height / HEIGHT)
            )
            for left, top, width, height in boxes
        ]

    def lay_over(self, document: PdfWriter, progress: Progress) -> None:
        self._save_overlay()
        self._file.close()  # type: ignore[no-untyped-call]
        overlays = PdfReader(self._content).pages if self._pages else []
        for n, (number, overlay) in enumerate(zip(self._pages, overlays, strict=True), 1):
            _stamp(document, document.pages[number - 1], overlay)
            progress(n / len(self._pages))

    def _save_overlay(self) -> None:
        if self._figure is not None:
            set_figure_fonts(self._figure)
            self._file.savefig(self._figure)  # type: ignore[no-untyped-call]
            self._figure = None


def _stamp(document: PdfWriter, page: PageObject, overlay: PageObject) -> None:
    """Add the overlay to the page as a PDF form object. pypdf's `merge_page` would parse every
    stroke, which makes a long report a third slower."""
    form: Any = overlay["/Contents"].clone(document)
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = overlay.mediabox
    form[NameObject("/Resources")] = overlay["/Resources"].clone(document).indirect_reference
    resources: Any = page["/Resources"]
    resources[NameObject("/XObject")] = DictionaryObject(
        {NameObject("/Charts"): form.indirect_reference}
    )
    text: Any = page["/Contents"]
    text.set_data(b"q\n" + text.get_data() + b"\nQ /Charts Do")
