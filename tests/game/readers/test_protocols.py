"""PDF protocols, text that is copied from them, and saved pages."""

import io
import json
import plistlib
import quopri
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cache

import psutil
import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from game.readers import web_pages
from game.readers.printed import pdfs
from game.readers.source import open_source
from game.readers.start_lists import read_start_lists
from game.rebuild.importing import races_in, results_of
from game.settings.config_file import load_config
from game.sport.remarks import sentences
from game.sport.words import summary
from game.support import paths
from game.support.errors import UserError
from tests.fuzz import CASES
from tests.protocols import LAYOUTS, Paper, told_of, web_page

CLUB = CASES / "reading" / "club_protocol.pdf"
PAGE = (CASES / "reading" / "saved_page.html").read_text()


def races_of(path):
    return results_of(races_in(open_source(path), load_config()).races)[0]


@cache
def season():
    """Some of the sample's races, as those of men."""
    races = races_of(paths.SAMPLE_SEASON)[:45]
    return [replace(race, facts=race.facts.with_changes(sex="male")) for race in races]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="protocol.pdf"):
        content = content.output() if isinstance(content, Paper) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def printed(*lines, xs=(40, 70, 190, 300, 360)):
    paper = Paper()
    paper.page_break()
    for line in lines:
        paper.line_of(*((x, "L", cell) for x, cell in zip(xs, line, strict=False)))
    return paper


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_protocol_gives_the_races_that_it_was_printed_from(saved, layout):
    shown = layout != "club", layout == "timing"
    found = races_of(saved(LAYOUTS[layout](season())))
    assert sorted(told_of(found, *shown)) == sorted(told_of(season(), *shown))


def test_so_does_a_web_page(saved):
    assert told_of(races_of(saved(web_page(season()), "page.htm"))) == told_of(season())


def test_text_with_single_spaces_as_a_viewer_copies_it(saved):
    text = "\n".join(page.extract_text(extraction_mode="layout") for page in PdfReader(CLUB).pages)
    copied = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    found, whole = races_of(saved(copied, "copied.txt")), races_of(CLUB)
    assert [(r.facts, r.results) for r in found] == [(r.facts, r.results) for r in whole]


def test_without_a_list_of_skaters_names_and_clubs_are_parted_with_a_warning(saved, config):
    text = (
        "1000 m Final\n# Name Affiliation Time Qual.\n1 18 Wren Halloway Tarn Valley 1:42.610 Q\n"
    )
    text += "2 5 Mary Jo Fenwold Tarn Valley 1:47.300\n9 Suki de Marlow Eastgate DNS"
    found = races_in(open_source(saved(text, "copied.txt")), config)
    assert [result.who.label for result in found.races[0].race.results] == [
        *(
            "Wren Halloway (Tarn Valley)",
            "Mary Jo Fenwold (Tarn Valley)",
            "Suki de Marlow (Eastgate)",
        )
    ]
    assert "look at whether they are parted rightly" in sentences(found.remarks)[0]


def test_a_name_that_is_too_long_for_its_column(saved):
    paper = printed(
        ("Pl.", "Name", "Club", "Time"),
        ("1", "Maximiliane Wolkenstein-", "North", "44.100"),
        ("", "Alder"),
        ("2", "Bartholomew Fitzgerald Quill", "South", "44.200"),
        ("3", "Cy Marsh", "West", "44.300"),
    )
    assert [result.who.label for result in races_of(saved(paper))[0].results] == [
        "Maximiliane Wolkenstein-Alder (North)",
        "Bartholomew Fitzgerald Quill (South)",
        "Cy Marsh (West)",
    ]


def test_splits_on_a_line_under_each_skater(saved):
    paper = printed(
        ("Pl.", "Name", "Club", "Time"),
        ("1", "Ann Alder", "North", "41.680"),
        ("", "7.02  15.83  24.23  32.78  41.68"),
        ("2", "Bea Birch", "South", "42.480"),
        ("", "7.31  16.21  24.73  33.43  42.48"),
    )
    assert [result.splits[1] for result in races_of(saved(paper))[0].results] == [15.83, 16.21]


@pytest.mark.parametrize("angle", [90, 270])
def test_a_page_on_its_side_with_a_watermark(saved, angle):
    paper = Paper()
    paper.page_break()
    with paper.rotation(angle, 300, 300):
        for row in (("Pl.", "Name", "Time"), ("1", "Ann", "44.100"), ("2", "Bea", "44.200")):
            paper.line_of(*zip((100, 130, 250), "LLL", row, strict=True))
    with paper.rotation(45, 300, 300):
        paper.text(100, 70, "UNOFFICIAL")
    assert summary(races_of(saved(paper))[0]) == "1 Ann 44.100, 2 Bea 44.200"


def test_a_heat_sheet_is_a_start_list(saved, config):
    paper = printed(
        ("SKATER LIST",),
        ("#", "Name", "Gender", "Club"),
        *(("11", "Ada* Velt", "Female", "North"), ("12", "Bo Quill", "Male", "South")),
        ("", "Group 2's 777 Semi-Finals"),
        ("Heat 1 of 2",),
        ("", "#", "Name", "Affiliation", "Time"),
        *(("1", "12", "Bo Quill", "South"), ("2", "11", "Ada* Velt", "North")),
    )
    (heat,), _ = read_start_lists(open_source(saved(paper)), config.track)
    assert (heat.distance, heat.facts.round) == (777, "Semi-Finals")
    assert {lane: who.label for lane, who in heat.starters.items()} == {
        1: "Bo Quill (South, male)",
        2: "Ada Velt (North, female)",
    }


def test_a_scan_is_refused_and_a_scanned_page_is_told_of(saved, config):
    paper = Paper()
    paper.add_page()
    paper.image(Image.new("L", (20, 20)))
    scan = saved(paper, "scan.pdf")
    with pytest.raises(UserError, match="holds no text, only pictures, as a scan does"):
        open_source(scan)
    writer, out = PdfWriter(CLUB), io.BytesIO()
    writer.append(scan)
    writer.write(out)
    remarks = sentences(races_in(open_source(saved(out.getvalue())), config).remarks)
    assert any(remark.endswith("scan's are, were not read: 1, from page 6") for remark in remarks)


def test_a_pdf_that_is_damaged_locked_or_too_long_is_refused(saved, monkeypatch):
    with pytest.raises(UserError, match="not a PDF, or damaged"):
        open_source(saved(CLUB.read_bytes()[:900]))
    paper = printed(("Name", "Time"))
    paper.set_encryption("owner", "user")
    with pytest.raises(UserError, match="has a password"):
        open_source(saved(paper))
    monkeypatch.setattr(pdfs, "MAX_PAGES", 4)
    with pytest.raises(UserError, match="past the limit of 4 pages"):
        open_source(CLUB)


def test_cancelling_ends_the_process_that_reads():
    def cancel(_):
        raise CancelledError

    before = set(psutil.Process().children())
    with pytest.raises(CancelledError):
        open_source(CLUB, progress=cancel)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", PAGE.replace("</td>", "").replace("</tr>", "").upper().replace("&NBSP;", " ")),
        ("a.html", PAGE.replace("<table>", "<table><tr><td>Menu<td><table>") + "</table>"),
        ("a.html", PAGE.replace("<body>", "<script>document.write('<td>Men 1000 m')</script>")),
        ("a.html", PAGE.replace("<td>46", "<td><span style='display: none'>046</span>46")),
        ("a.html", PAGE.replace("<td>1.", "<td rowspan=1><img src=//x.invalid/a.png>1.")),
        (
            "a.html",
            PAGE.replace("<td", "<div role=cell")
            .replace("</td", "</div")
            .replace("<tr", "<div role=row")
            .replace("</tr", "</div")
            .replace("<table", "<div role=table"),
        ),
        ("a.xls", PAGE.encode("utf-16")),
        (
            "a.mht",
            b"Content-Type: multipart/related; boundary=b\n\n--b\n"
            b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
            + quopri.encodestring(PAGE.encode())
            + b"\n--b--",
        ),
        (
            "a.webarchive",
            plistlib.dumps(
                {"WebMainResource": {"WebResourceData": PAGE.encode()}}, fmt=plistlib.FMT_BINARY
            ),
        ),
        (
            "a.html",
            "<html><pre>Women 500 m Final A\nRank  Name           Time\n"
            "1.    Halloway Wren  46.204\n2.    Quarrel Ines   46.551\n"
            "3.    Fenwold Dara   47.930</pre>",
        ),
    ],
    ids=range(10),
)
def test_a_page_however_it_is_written_or_saved(saved, name, content):
    (race,) = races_of(saved(content, name))
    assert (race.distance, race.facts.sex) == (500, "female")
    assert (
        summary(race).lower()
        == "1 halloway wren 46.204, 2 quarrel ines 46.551, 3 fenwold dara 47.930"
    )


def test_a_page_opens_no_other_file(saved):
    secret = saved("Cy Marsh", "secret.txt")
    declared = f'<!DOCTYPE html [<!ENTITY name SYSTEM "{secret.as_uri()}">]>'
    page = PAGE.replace("<!DOCTYPE html>", declared).replace("HALLOWAY&nbsp;Wren", "&name;")
    assert races_of(saved(page, "a.html"))[0].results[0].name == "&name;"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html><div id=app></div><script src=app.js></script>", "the page holds no table"),
        ("<html>" + "<div>" * 1001, "1,000 levels of nesting"),
        ("<html>" + "<br>" * 2001, "2,000 tags"),
    ],
    ids=["no table", "deep", "long"],
)
def test_a_page_that_cannot_be_used_says_why(saved, monkeypatch, page, cause):
    monkeypatch.setattr(web_pages, "MAX_TAGS", 2000)
    with pytest.raises(UserError, match=cause):
        open_source(saved(page, "a.html"))


def test_the_isus_relays_and_penalties_since_2024(saved):
    event = json.loads((CASES / "reading" / "tour_archive.json").read_text())["Data"]
    event |= {"Name": "Mixed Team Relay", "DisciplineDistance": "2000", "Gender": "Mixed"}
    for entry in event["Competitors"]:
        entry["Competitor"] = {"StartedForNfCode": entry["Competitor"]["StartedForNfCode"]}
    first, second = event["Rounds"][0]["Heats"][0]["Competitors"]
    first |= {"FinalRank": 0, "FinalResult": "PEN", "ResultStatus": "Penalty", "Laps": []}
    second |= {"FinalRank": 1, "FinalResult": "02:41.500", "QualificationCode": "QA", "Laps": None}
    (race,) = races_of(saved(json.dumps([event]), "relay.json"))
    assert (race.facts.relay, summary(race)) == (True, "1 NED 2:41.500 QA, CAN PEN")


def test_words_and_kerned_letters_that_are_each_drawn_on_their_own(saved):
    paper = printed(("", "Harbour Cup"), (), ("Pl.", "Name", "Club", "Time"))

    def draw(x, y, gap, *parts):
        for part in parts:
            paper.text(x, y, part)
            x += paper.get_string_width(part) + gap

    draw(40, paper.at - 13, 2.6, "Women", "500", "m", "Final", "A")
    for x, parts in (
        (40, ["1"]),
        (70, ["Ada VEL", "T"]),
        (190, ["V", "alley"]),
        (300, ["44.1", "11"]),
    ):
        draw(x, paper.at + 13, -0.7, *parts)
    (race,) = races_of(saved(paper))
    assert (race.distance, race.facts.round) == (500, "Final A")
    assert (race.results[0].who.label, race.results[0].time) == (
        "Ada VELT (Valley, female)",
        44.111,
    )
