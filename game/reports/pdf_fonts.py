"""A repair to fpdf2's output. It declares a font such as Inter, whose outlines are PostScript's, to
be TrueType. Viewers complain of that and need not show it, so the outlines are made TrueType."""

import io
from typing import Any

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.cu2quPen import Cu2QuPen  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from pypdf import PdfWriter
from pypdf.generic import NameObject, NumberObject

POSTSCRIPT = b"OTTO"  # how such a font begins
TOLERANCE = 0.0005  # em, of a converted curve


def repair_fonts(document: PdfWriter) -> None:
    for page in document.pages:
        resources: Any = page["/Resources"]
        for font in resources["/Font"].values():
            descriptor = font.get_object()["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            if "/FontFile2" not in descriptor:
                continue
            stream = descriptor["/FontFile2"]
            if stream.get_data().startswith(POSTSCRIPT):
                content = _as_truetype(stream.get_data())
                stream.set_data(content)
                stream[NameObject("/Length1")] = NumberObject(len(content))


def _as_truetype(content: bytes) -> bytes:
    font = TTFont(io.BytesIO(content))
    outlines, glyphs = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(None)
        error = TOLERANCE * font["head"].unitsPerEm
        outlines[name].draw(Cu2QuPen(pen, error, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    converted = io.BytesIO()
    font.save(converted)
    return converted.getvalue()
