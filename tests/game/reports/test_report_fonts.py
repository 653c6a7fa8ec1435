"""The fonts of Windows and macOS are stood in for by made-up ones of the same names and kinds."""

import io

import pytest
from fontTools.ttLib import TTFont, newTable

from game.recordings.legible import NO_FONT
from game.recordings.markings import Note
from game.reports.figures import pixels_of
from game.reports.pdf import writing_report
from game.support.fonts import choose_fonts
from tests.fonts import font_file, install_for_reports, made_face
from tests.pdfs import fonts_of, lines_of, selectable

KOREAN, CHINESE, JAPANESE = NAMES = "김하늘", "王小雪", "田中さくら"
WINDOWS = "Malgun Gothic", "Microsoft YaHei", "Yu Gothic"
MACOS = "Apple SD Gothic Neo", "Hiragino Sans GB", "Hiragino Sans"
LINUX = "Noto Sans CJK KR", "Noto Sans CJK SC", "Noto Sans CJK JP"


def font_names(file):
    return {font["/BaseFont"].partition("+")[2].replace("-", "") for font in fonts_of(file)}


@pytest.mark.parametrize("system", [WINDOWS, MACOS, LINUX])
def test_each_language_gets_its_own_font(system):
    families = ["A Sans", "PingFang SC", "Arial Unicode MS", ".LastResort", *system]
    chosen = [choose_fonts(name, families, lambda *_: True)[name[0]] for name in NAMES]
    assert chosen == list(system)


@pytest.mark.parametrize("postscript", [False, True])
def test_the_right_faces_are_taken_from_a_collection(
    replay, review_pdf, monkeypatch, tmp_path, caplog, postscript
):
    faces = [
        made_face("Something Else", "x", postscript=postscript),
        made_face("Apple SD Gothic Neo", KOREAN, "Thin", 100, postscript),
        made_face("Apple SD Gothic Neo", KOREAN, "W3", 300, postscript),
        made_face("Apple SD Gothic Neo", KOREAN, "W6", 600, postscript),
        made_face("Hiragino Sans GB", CHINESE, "W3", 300, postscript),
    ]
    install_for_reports(monkeypatch, [font_file(tmp_path / "all.ttc", *faces)])
    file = review_pdf(replay, [KOREAN, CHINESE])
    assert {f"{KOREAN}: 500 m, lane 1", f"1 {KOREAN}", f"2 {CHINESE}"} <= set(lines_of(file))
    assert {name for name in font_names(file) if "Inter" not in name} == {
        "AppleSDGothicNeoW3",
        "AppleSDGothicNeoW6",
        "HiraginoSansGBW3",
    }

    with writing_report(tmp_path / "chart.pdf") as report:
        report.title("A chart")
        report.chart(lambda axes: axes.set_title(CHINESE), 20)
    assert CHINESE in selectable(tmp_path / "chart.pdf")
    assert "HiraginoSansGBW3" in font_names(tmp_path / "chart.pdf")
    assert not caplog.records


def test_without_a_usable_font_lanes_stand_for_names(replay, review_pdf, monkeypatch, tmp_path):
    pictures = made_face("Colour Emoji", KOREAN)
    pictures["sbix"] = newTable("sbix")
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    files = font_file(tmp_path / "emoji.ttf", pictures), str(tmp_path / "damaged.ttf")
    install_for_reports(monkeypatch, files)
    lines = lines_of(review_pdf(replay, [KOREAN], [Note(time=1, text=f"{KOREAN} 雪", lane=1)]))
    assert {"Lane 1: 500 m, lane 1", f"{NO_FONT}.", "1.0 s: Lane 1 ?"} <= set(lines)


def test_a_figure_on_the_screen_draws_no_boxes(monkeypatch, tmp_path):
    def picture(text):
        return pixels_of(lambda figure: figure.text(0, 0.5, text, size=60), (180, 40)).tobytes()

    font = font_file(tmp_path / "korean.ttf", made_face("Malgun Gothic", KOREAN))
    install_for_reports(monkeypatch, [font])
    assert picture(KOREAN) != picture("???") == picture(CHINESE)


def test_hebrew_runs_from_right_to_left(replay, review_pdf):
    assert lines_of(review_pdf(replay, ["Dan שלום Levi"]))[0].startswith(f"Dan {'שלום'[::-1]} Levi")


def test_what_is_declared_as_truetype_is_truetype(replay, review_pdf):
    fonts = [font for font in fonts_of(review_pdf(replay)) if font["/Subtype"] == "/Type0"]
    assert len(fonts) == 2
    for font in fonts:
        stream = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]["/FontFile2"]
        assert stream["/Length1"] == len(stream.get_data())
        assert len(TTFont(io.BytesIO(stream.get_data()))["glyf"]) > 10
