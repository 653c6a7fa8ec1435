import getpass
import itertools

import pytest
from pypdf import PdfReader

from game.coaching.choices import Choice
from game.coaching.moments import Moment
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.markings import Note
from game.reports.paper import MARGIN, WIDTH
from tests.pdfs import lines_of, pages_of, rows_of, selectable, words_of


@pytest.mark.parametrize("distance", [500, 1000, 1500, 3000, 5000])
def test_every_lap_is_shown_and_no_columns_touch(config, review_pdf, distance):
    replay = LiveRace(Lineup(distance, seed=2, lane=2), config).run()
    rows = [row for page in pages_of(review_pdf(replay)) for row in rows_of(page)]
    elapsed = [cell.text for row in rows if row[0].text == "Elapsed, s" for cell in row[1:]]
    assert elapsed == [f"{split:.2f}" for split in replay.header.result_of(0).splits]
    assert len(elapsed) == len(replay.header.conditions.track.line_crossings(distance))
    assert min(b.left - a.right for row in rows for a, b in itertools.pairwise(row)) > 1.9
    assert max(row[-1].right for row in rows) < WIDTH - MARGIN + 0.1


def test_long_names_are_wrapped_and_whole(replay, review_pdf):
    names = ["Maria-Magdalena de la Fontaine " * 8 + "Junior", "W" * 200]
    file = review_pdf(replay, names)
    assert words_of(file).count(names[0]) == 2  # in the title, and under the chances
    assert names[1] in "".join(lines_of(file))
    rows = [row for page in pages_of(file) for row in rows_of(page)]
    assert all(a.right < b.left for row in rows for a, b in itertools.pairwise(row))
    assert max(row[-1].right for row in rows) < WIDTH - MARGIN + 0.1


def test_a_users_text_is_never_markup(replay, review_pdf):
    text = r"<b>x</b> $a^$ **a** __b__ --c-- {nb} [d](e) (\)"
    lines = lines_of(review_pdf(replay, [text], [Note(time=1, text=text, lane=1)]))
    assert lines[0].startswith(text)
    assert lines[-1] == f"1.0 s: {text}"


def test_only_the_skaters_own_notes_are_in_it(replay, review_pdf):
    own = [Note(time=n, text=f"own{n} " + "word " * 50, lane=1) for n in range(40)]
    others = [Note(time=1, text="her knee", lane=2), Note(time=2, text="my knee")]
    words = selectable(review_pdf(replay, notes=[*others, *own]))
    assert all(f"own{n} " in words for n in range(40))
    assert "knee" not in words


def test_moments_share_a_page_with_their_pictures(replay, review_pdf):
    choice = Choice(100, 120, "With 3 laps to go: pass")
    moments = [Moment(choice, "to win", 0.1, 0.3, 0.2, 0.05, 0.1, 0.02, replay)] * 3
    file = review_pdf(replay, ["A long name " * 20], moments=moments)
    last = PdfReader(file).pages[1].extract_text()
    assert "Key moments" in last
    assert "3. With 3 laps to go: pass: 10% → 30% to win" in last
    assert "3. At 10.0 s" in last


def test_charts_are_lines_and_text_and_nothing_tells_of_the_computer(replay, review_pdf):
    file = review_pdf(replay)
    document = PdfReader(file, strict=True)
    assert "Chance to win, %" in selectable(file)
    assert [list(page.images) for page in document.pages] == [[]]
    assert document.metadata == {"/Creator": "Inside Line"}
    for private in (str(file.parent), "assets/fonts", f"/{getpass.getuser()}/"):
        assert private.encode() not in file.read_bytes()
