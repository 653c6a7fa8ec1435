"""Draws the markers on a rink replay's timeline: laps, passes, incidents, notes and tactics."""

import itertools

import pygame
from pygame import Rect, Surface

from game.coaching.story import contacts, passes
from game.recordings.captions import tactic_words
from game.recordings.replay import Replay
from game.reports.palette import TACTIC_COLOURS
from game.rink.results import running_places
from game.rink.state import TICK, Phase, Tactic
from game.ui import draw, style
from game.ui.views.look import Look

INCIDENT_MARKS = {"penalty": "P", "fall": "F", "contact": "×", "recall": "R"}


def draw_marks(surface: Surface, line: Rect, unit: float, replay: Replay, look: Look) -> None:
    """Draw events above `line`, and the laps or the selected skater's tactics below it."""
    header = replay.header

    def x_of(time: float) -> float:
        return line.left + line.width * min(max(time / max(replay.duration, TICK), 0), 1)

    def mark(symbol: str, time: float, colour: style.Colour) -> None:
        position = x_of(time), line.top - 8 * unit
        draw.text(surface, symbol, 13 * unit, colour, bold=True, center=position)

    for time, seat, passed in passes(replay.states):
        if look.seat in (None, seat, passed):
            mark("▲", time, style.lane_colour(header.entries[seat].lane))
    for time in contacts(replay):
        mark("×", time, style.MUTED)
    for incident in sorted(header.incidents, key=lambda each: each.kind == "penalty"):
        badge = Rect(0, 0, 16 * unit, 16 * unit)
        badge.center = x_of(incident.time), line.top - 8 * unit
        fill = style.ALARM if incident.kind == "penalty" else style.TEXT
        draw.box(surface, fill, badge, 3 * unit)
        mark(INCIDENT_MARKS[incident.kind], incident.time, style.INK)
    for time in [note.time for note in header.notes] + [each.time for each in header.drawings]:
        mark("■", time, style.TEXT)
    for n, moment in enumerate(look.review.moments if look.review else (), 1):
        centre = x_of(moment.time), line.top - 8 * unit
        pygame.draw.aacircle(surface, style.ACCENT, centre, 8 * unit)
        mark(str(n), moment.time, style.INK)

    below = Rect(line.left, line.bottom + 4 * unit, line.width, 15 * unit)
    lane = None if look.seat is None else header.entries[look.seat].lane
    splits = max((r.splits for r in header.results if lane in (None, r.lane)), key=len, default=())
    for lap, (began, ended) in enumerate(itertools.pairwise((0, *splits)), 1):
        edge = Rect(x_of(ended), line.top, max(2 * unit, 1), line.height)
        surface.fill(style.TEXT, edge)
        if look.seat is None or header.from_splits(look.seat):
            place = x_of((began + ended) / 2), below.centery
            draw.text(surface, f"lap {lap}", 12 * unit, style.MUTED, center=place)
    if look.seat is None or header.from_splits(look.seat):  # Splits do not reveal a tactic.
        return
    racing, tick = replay.states["phase"][:, look.seat] == Phase.RACING, 0
    codes = replay.tactics[racing, look.seat]
    leads = running_places(replay.states[racing])[:, look.seat] == 1
    holding = leads & (codes == Tactic.FOLLOWING)
    labels = zip(codes[1:].tolist(), holding[1:].tolist(), strict=True)
    for (code, in_front), run in itertools.groupby(labels):
        left, tick = x_of(tick * TICK), tick + len(list(run))
        stretch, tactic = below.move_to(left=left, width=x_of(tick * TICK) - left), Tactic(code)
        surface.fill(TACTIC_COLOURS[tactic], stretch)
        if stretch.width > 20 * unit:
            label = tactic_words(tactic, in_front)
            draw.text(
                surface, label, 11 * unit, style.INK, True, stretch.width, center=stretch.center
            )
