"""Draws the table of a heat's starters, with a bar for their chances and a line for places."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.reports.figures import GREY, INK
from game.reports.flow import Block
from game.reports.paper import MARGIN, TEXT_WIDTH, Paper
from game.reports.styles import Style
from game.reports.tables import SHADE
from game.season.athlete_stats import best_lap, opener
from game.season.scouting import Card
from game.season.words import percent
from game.sport.race import StartList
from game.sport.words import marked

# Positions in mm from the left of the page: two left edges, and then the other columns' centres.
NAME_X, BAR_X = MARGIN + 10, MARGIN + 65
LANE_X, WINS_X, PLACES_X = MARGIN + 4.5, MARGIN + 109, MARGIN + 128
OPENER_X, LAP_X, SCORE_X = MARGIN + 147.5, MARGIN + 160, MARGIN + 172.5
BAR_WIDTH, BAR_HEIGHT, PLACES_STEP, PLACES_HEIGHT = 24, 6, 9, 8  # mm
NAME_WIDTH = BAR_X - NAME_X - 2
MIN_ROW_HEIGHT, HEADINGS_HEIGHT, PADDING = 19, 8, 1.5  # mm
BAR_COLOUR, TRACK_COLOUR, OWN_SHADE = "#0072B2", "#D5DCE6", "#FFF3CF"

LARGE, NAME_STYLE, NUMBER = Style(15, bold=True), Style(11.5, bold=True), Style(10)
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
    draw_headings = partial(_draw_headings, paper, heat, bool(own_lane))
    blocks = [Block(HEADINGS_HEIGHT, draw_headings, 3, with_next=True)]
    usual = [card.usual_places for card in cards]
    last_place = max(4, *(max(own, default=0) for own in usual))
    for card, places in sorted(zip(cards, usual, strict=True), key=lambda pair: pair[0].lane):
        lines = _name_lines(paper, card)
        height = max(sum(style.line_height for _, style in lines) + 2 * PADDING, MIN_ROW_HEIGHT)
        row = _Row(card, lines, places, card.lane == own_lane, height)
        blocks.append(Block(height, partial(_draw_row, paper, row, heat.has_lanes, last_place)))
    return blocks


def _name_lines(paper: Paper, card: Card) -> Lines:
    """Wrap the name and the notes under it. A word that is too long gets a smaller font."""
    who = card.page.person.who if card.page else card.who
    notes = [who.club or who.nation, *card.habits, card.remark]
    if card.page and not card.page.races:
        notes.append("no race at this distance")
    widest = max((paper.width_of(word, NAME_STYLE) for word in card.who.name.split()), default=1)
    fitting_size = 0.99 * NAME_STYLE.size * NAME_WIDTH / max(widest, 1)
    size = min(max(fitting_size, NOTE.size), NAME_STYLE.size)
    name = marked(card.who.name, card.in_squad)
    texts = (name, replace(NAME_STYLE, size=size)), (" · ".join(filter(None, notes)), NOTE)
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


def _draw_headings(paper: Paper, heat: StartList, has_own: bool, top: float) -> None:
    _box(paper, SHADE, MARGIN, top, TEXT_WIDTH, HEADINGS_HEIGHT)
    headings = {
        LANE_X: ["Lane"],
        NAME_X + 4: ["Starter"],
        BAR_X + BAR_WIDTH / 2: ["Goes through" if heat.rule else "In the first two"],
        WINS_X: ["Wins"],
        PLACES_X: ["Usual place", "opener · 3 to go · finish"],
        OPENER_X: ["Opener,", "s"],
        LAP_X: ["Usual best", "lap, s"],
        SCORE_X: ["Yours:", "won–lost"] if has_own else [],
    }
    for x, lines in headings.items():
        for n, line in enumerate(lines):
            below = (n - (len(lines) - 1) / 2) * 3
            _centred(paper, line, HEADING, x, top + HEADINGS_HEIGHT / 2 + below)


def _draw_row(paper: Paper, row: _Row, has_lanes: bool, last_place: int, top: float) -> None:
    card, lines, places, is_own, height = row
    middle = top + height / 2
    if is_own:
        _box(paper, OWN_SHADE, MARGIN, top, TEXT_WIDTH, height)
        # A stripe, which also shows when printed in grey.
        _box(paper, INK, MARGIN, top, 0.8, height)
    _box(paper, TRACK_COLOUR, MARGIN, top + height - 0.2, TEXT_WIDTH, 0.2)
    _centred(paper, str(card.lane) if has_lanes else "–", LARGE, LANE_X, middle)
    down = middle - sum(style.line_height for _, style in lines) / 2
    for line, style in lines:
        paper.put_line(line, style, NAME_X, down)
        down += style.line_height
    for colour, share in ((TRACK_COLOUR, 1.0), (BAR_COLOUR, card.advance)):
        _box(paper, colour, BAR_X, middle - BAR_HEIGHT / 2, share * BAR_WIDTH, BAR_HEIGHT)
    _centred(paper, percent(card.advance), Style(13, bold=True), BAR_X + BAR_WIDTH + 7.5, middle)
    _centred(paper, percent(card.win), NUMBER, WINS_X, middle)
    _draw_places(paper, places, last_place, middle)
    for x, measure in ((OPENER_X, opener), (LAP_X, best_lap)):
        mean = card.mean_of(measure)
        _centred(paper, f"{mean:.2f}" if mean else "–", NUMBER, x, middle)
    if card.score:
        _centred(paper, "{}–{}".format(*card.score), NUMBER, SCORE_X, middle)


def _draw_places(paper: Paper, places: list[int], last_place: int, middle: float) -> None:
    """Draw the usual places. First place is at the top, so a rising line means moving up."""
    heights = [((place - 1) / (last_place - 1) - 0.5) * PLACES_HEIGHT for place in places]
    points = [(PLACES_X + (n - 1) * PLACES_STEP, middle + y) for n, y in enumerate(heights)]
    if not points:
        _centred(paper, "–", NUMBER, PLACES_X, middle)
        return
    with paper.local_context(draw_color=BAR_COLOUR, fill_color="#FFFFFF", line_width=0.5):
        paper.polyline(points)
        for x, y in points:
            paper.circle(x, y, 2.1, "DF")
    for (x, y), place in zip(points, places, strict=True):
        _centred(paper, str(place), PLACE, x, y)
