"""A heat's starters on paper: a row for each, with a bar for the chances and a line for places."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.reports.figures import GREY, INK
from game.reports.flow import Block
from game.reports.paper import BODY, MARGIN, Paper
from game.reports.styles import Style
from game.reports.tables import SHADE
from game.season.figures import best_lap, opener
from game.season.scouting import Card
from game.season.words import percent
from game.sport.race import StartList

# mm from the left of the page: where the names and the bars begin, and the other columns' middles.
NAME, BAR = MARGIN + 10, MARGIN + 65
LANE, WINS, PLACES, OPENER, BEST_LAP, MET = (MARGIN + x for x in (4.5, 109, 128, 148, 160, 172))
BAR_WIDTH, BAR_HEIGHT, PLACES_STEP, PLACES_HEIGHT = 24, 6, 9, 8  # mm
NAME_WIDTH = BAR - NAME - 2
LEAST_ROW, HEADINGS_HEIGHT, PADDING = 19, 8, 1.5  # mm
BAR_COLOUR, TRACK_COLOUR, OWN_SHADE = "#0072B2", "#D5DCE6", "#FFF3CF"

LARGE, NAMES, FIGURE = Style(15, bold=True), Style(11.5, bold=True), Style(10)
NOTE, HEADING, PLACE = Style(8.5, colour=GREY), Style(7, colour=GREY), Style(8, bold=True)

Lines = list[tuple[str, Style]]


class _Row(NamedTuple):
    card: Card
    lines: Lines  # the name, and the notes under it
    places: list[int]
    is_own: bool
    height: float  # mm


def heat_table(
    paper: Paper, heat: StartList, cards: Sequence[Card], own_lane: int | None
) -> list[Block]:
    blocks = [Block(HEADINGS_HEIGHT, partial(_headings, paper, heat, bool(own_lane)), 3, True)]
    usual = [card.usual_places for card in cards]
    last_place = max(4, *(max(own, default=0) for own in usual))
    for card, places in sorted(zip(cards, usual, strict=True), key=lambda pair: pair[0].lane):
        lines = _name_lines(paper, card)
        height = max(sum(style.line_height for _, style in lines) + 2 * PADDING, LEAST_ROW)
        row = _Row(card, lines, places, card.lane == own_lane, height)
        blocks.append(Block(height, partial(_draw_row, paper, row, heat.has_lanes, last_place)))
    return blocks


def _name_lines(paper: Paper, card: Card) -> Lines:
    """A long name takes another line, and a long word smaller letters."""
    who = card.page.person.who if card.page else card.who
    notes = [who.club or who.nation, *card.habits, card.remark]
    if card.page and not card.page.races:
        notes.append("no race at this distance")
    widest = max((paper.width_of(word, NAMES) for word in card.who.name.split()), default=1)
    size = min(max(0.99 * NAMES.size * NAME_WIDTH / max(widest, 1), NOTE.size), NAMES.size)
    texts = (card.who.name, replace(NAMES, size=size)), (" · ".join(filter(None, notes)), NOTE)
    return [
        (line, style)
        for text, style in texts
        if text
        for line in paper.lines_of(text, style, NAME_WIDTH)
    ]


def _centred(paper: Paper, text: str, style: Style, x: float, y: float) -> None:
    paper.put_line(text, style, x - paper.width_of(text, style) / 2, y - style.line_height / 2)


def _box(paper: Paper, colour: str, *area: float) -> None:
    left, top, width, height = area
    with paper.local_context(fill_color=colour):
        paper.rect(left, top, width, height, "F")


def _headings(paper: Paper, heat: StartList, has_own: bool, top: float) -> None:
    _box(paper, SHADE, MARGIN, top, BODY, HEADINGS_HEIGHT)
    headings = {
        LANE: ["Lane"],
        NAME + 4: ["Starter"],
        BAR + BAR_WIDTH / 2: ["Goes through" if heat.rule else "In the first two"],
        WINS: ["Wins"],
        PLACES: ["Usual place", "opener · 3 to go · finish"],
        OPENER: ["Opener,", "s"],
        BEST_LAP: ["Best", "lap, s"],
        MET: ["Yours:", "won–lost"] if has_own else [],
    }
    for x, lines in headings.items():
        for n, line in enumerate(lines):
            below = (n - (len(lines) - 1) / 2) * 3
            _centred(paper, line, HEADING, x, top + HEADINGS_HEIGHT / 2 + below)


def _draw_row(paper: Paper, row: _Row, has_lanes: bool, last_place: int, top: float) -> None:
    card, lines, places, is_own, height = row
    middle = top + height / 2
    if is_own:
        _box(paper, OWN_SHADE, MARGIN, top, BODY, height)
        _box(paper, INK, MARGIN, top, 0.8, height)  # which shows on a grey print too
    _box(paper, TRACK_COLOUR, MARGIN, top + height - 0.2, BODY, 0.2)
    _centred(paper, str(card.lane) if has_lanes else "–", LARGE, LANE, middle)
    down = middle - sum(style.line_height for _, style in lines) / 2
    for line, style in lines:
        paper.put_line(line, style, NAME, down)
        down += style.line_height
    for colour, share in ((TRACK_COLOUR, 1.0), (BAR_COLOUR, card.advance)):
        _box(paper, colour, BAR, middle - BAR_HEIGHT / 2, share * BAR_WIDTH, BAR_HEIGHT)
    _centred(paper, percent(card.advance), Style(13, bold=True), BAR + BAR_WIDTH + 7.5, middle)
    _centred(paper, percent(card.win), FIGURE, WINS, middle)
    _places(paper, places, last_place, middle)
    for x, measure in ((OPENER, opener), (BEST_LAP, best_lap)):
        _centred(
            paper, f"{mean:.2f}" if (mean := card.mean_of(measure)) else "–", FIGURE, x, middle
        )
    if card.score:
        _centred(paper, "{}–{}".format(*card.score), FIGURE, MET, middle)


def _places(paper: Paper, places: list[int], last_place: int, middle: float) -> None:
    """The lead is at the top, so a line that climbs is a skater who moves up."""
    points = [
        (
            PLACES + (n - 1) * PLACES_STEP,
            middle + ((place - 1) / (last_place - 1) - 0.5) * PLACES_HEIGHT,
        )
        for n, place in enumerate(places)
    ]
    if not points:
        _centred(paper, "–", FIGURE, PLACES, middle)
        return
    with paper.local_context(draw_color=BAR_COLOUR, fill_color="#FFFFFF", line_width=0.5):
        paper.polyline(points)
        for x, y in points:
            paper.circle(x, y, 2.1, "DF")
    for (x, y), place in zip(points, places, strict=True):
        _centred(paper, str(place), PLACE, x, y)
