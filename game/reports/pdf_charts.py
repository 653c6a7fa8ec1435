"""Charts on a PDF's pages. matplotlib draws them on clear sheets, which are laid over the text, so
their lines stay sharp and their labels can be selected."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject

from game.reports.figure_fonts import fit_fonts
from game.reports.paper import HEIGHT, WIDTH
from game.support.parallel import Progress

Box = tuple[float, float, float, float]  # mm: left, top, width, height


class ChartSheets:
    """Only one is a figure at a time, so that memory stays flat."""

    def __init__(self) -> None:
        self._content = io.BytesIO()
        self._file = PdfPages(self._content)
        self._pages: list[int] = []  # from 1: the page that each sheet is for
        self._figure: Figure | None = None

    def add_axes(self, page: int, boxes: Sequence[Box]) -> list[Axes]:
        if self._figure is None or page != self._pages[-1]:
            self._save_sheet()
            self._figure = Figure(figsize=(WIDTH / 25.4, HEIGHT / 25.4), frameon=False)
            self._pages.append(page)
        return [
            self._figure.add_axes(
                (left / WIDTH, 1 - (top + height) / HEIGHT, width / WIDTH, height / HEIGHT)
            )
            for left, top, width, height in boxes
        ]

    def lay_over(self, document: PdfWriter, progress: Progress) -> None:
        self._save_sheet()
        self._file.close()  # type: ignore[no-untyped-call]
        sheets = PdfReader(self._content).pages if self._pages else []
        for n, (number, sheet) in enumerate(zip(self._pages, sheets, strict=True), 1):
            _stamp(document, document.pages[number - 1], sheet)
            progress(n / len(self._pages))

    def _save_sheet(self) -> None:
        if self._figure is not None:
            fit_fonts(self._figure)
            self._file.savefig(self._figure)  # type: ignore[no-untyped-call]
            self._figure = None


def _stamp(document: PdfWriter, page: PageObject, sheet: PageObject) -> None:
    """As a form, which the page calls on. pypdf's `merge_page` would parse every stroke, and add a
    third to the time of a long report."""
    form: Any = sheet["/Contents"].clone(document)
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = sheet.mediabox
    form[NameObject("/Resources")] = sheet["/Resources"].clone(document).indirect_reference
    resources: Any = page["/Resources"]
    resources[NameObject("/XObject")] = DictionaryObject(
        {NameObject("/Charts"): form.indirect_reference}
    )
    text: Any = page["/Contents"]
    text.set_data(b"q\n" + text.get_data() + b"\nQ /Charts Do")
