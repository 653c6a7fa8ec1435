"""Made-up fonts, so that no test depends on those of the computer."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from matplotlib import font_manager

from game.reports import typefaces


def made_face(family, characters, style="Regular", weight=400, postscript=False):
    """Each character is a triangle, one em wide."""
    names = {ord(character): f"uni{ord(character):04X}" for character in characters}
    glyphs = {}
    for name in (".notdef", *names.values()):
        pen = T2CharStringPen(1000, None) if postscript else TTGlyphPen(None)
        pen.moveTo((0, 0))
        pen.lineTo((400, 700))
        pen.lineTo((800, 0))
        pen.closePath()
        glyphs[name] = pen.getCharString() if postscript else pen.glyph()
    full_name = f"{family}-{style}".replace(" ", "")
    font = FontBuilder(1000, isTTF=not postscript)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    if postscript:
        font.setupCFF(full_name, {"FamilyName": family}, glyphs, {})
    else:
        font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable(
        {"familyName": family, "styleName": style, "psName": full_name, "fullName": full_name}
    )
    font.setupOS2(usWeightClass=weight)
    font.setupPost()
    return font.font


def font_file(file, *faces):
    """A collection, if there are several."""
    if len(faces) == 1:
        faces[0].save(file)
    else:
        collection = TTCollection()
        collection.fonts = list(faces)
        collection.save(file)
    return str(file)


def install_for_reports(monkeypatch, files):
    """The system's fonts become just these, until the test ends."""
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(files))
    with monkeypatch.context() as patch:
        patch.setattr(font_manager.fontManager, "ttflist", [])
        found = typefaces.system_fonts.__wrapped__()
    monkeypatch.setattr(typefaces, "system_fonts", lambda: found)
