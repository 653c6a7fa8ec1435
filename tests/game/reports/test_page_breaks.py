import pytest

from game.reports.paper import HEIGHT, MARGIN
from game.reports.pdf import writing_report
from game.reports.tables import wide_table
from tests.pdfs import lines_of, pages_of

AROUND_A_PAGE = range(42, 52)  # lines of text


def written(file, lines, ending):
    with writing_report(file) as report:
        report.title("Title")
        for n in range(lines):
            report.text(f"Line {n}")
        ending(report)
    return pages_of(file)


def test_no_stray_line_gets_a_page(tmp_path):
    reports = [written(tmp_path / f"{n}.pdf", n, lambda _: None) for n in AROUND_A_PAGE]
    assert {len(pages) for pages in reports} == {1, 2}
    assert min(len(pages[-1]) for pages in reports) >= 6
    assert max(pages[0][-1].down for pages in reports) < HEIGHT - MARGIN


@pytest.mark.parametrize("table", [False, True])
def test_a_heading_stays_with_what_follows(tmp_path, table):
    def ending(report):
        report.heading("Heading")
        if table:
            report.add(wide_table, [["First", "1"], ["Time", "9.00"], ["Place", "2"]])
        for _ in range(20):
            report.text("First")

    found_on = set()
    for lines in AROUND_A_PAGE:
        for number, page in enumerate(written(tmp_path / f"{lines}.pdf", lines, ending)):
            texts = [piece.text for piece in page]
            if "Heading" in texts:
                assert "First" in texts
                found_on.add(number)
    assert found_on == {0, 1}


def test_a_paragraph_leaves_no_single_line_on_either_page(tmp_path):
    for lines in range(45, 50):
        pages = written(tmp_path / f"{lines}.pdf", lines, lambda r: r.text("word " * 400))
        assert 1 not in [sum(p.text.startswith("word") for p in page) for page in pages]


def test_what_no_page_can_hold_together_is_split(tmp_path):
    with writing_report(tmp_path / "r.pdf") as report:
        report.title("Title")
        for n in range(120):
            report.text(f"Line {n}", with_next=True)
    assert len(pages_of(tmp_path / "r.pdf")) == 3
    assert lines_of(tmp_path / "r.pdf") == ["Title", *(f"Line {n}" for n in range(120))]
