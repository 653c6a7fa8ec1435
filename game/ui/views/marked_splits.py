"""Draws the splits that have been marked so far, beside a video."""

import itertools

from pygame import Rect, Surface

from game.sport.words import clock_text
from game.ui import draw, style
from game.ui.views.layout import stacked_rows
from game.video.marks import MarkedRace
from game.video.timing import SuspectMark

ROW = 62  # the greatest height of a row, in px at 1280×720
LAPS_SHOWN = 5  # Only the latest laps are shown.


def draw_marked_splits(
    surface: Surface,
    area: Rect,
    unit: float,
    race: MarkedRace,
    crossings: int,
    suspects: list[SuspectMark],
) -> None:
    suspect_lanes = {suspect.lane for suspect in suspects if not suspect.is_next}
    pitch = min(ROW * unit, area.height / max(len(race.lanes), 1))
    rows = stacked_rows(area, len(race.lanes), pitch, 4 * unit)
    for lane, row in zip(race.lanes, rows, strict=True):
        draw.box(surface, style.PANEL, row, 8 * unit)
        draw.helmet(surface, lane, (row.left + 22 * unit, row.centery), 13 * unit)
        left, right = row.left + 44 * unit, row.right - 10 * unit
        upper, lower = (row.top + share * row.height for share in (0.3, 0.73))
        splits = race.splits_of(lane)
        state = f"{len(splits)} of {crossings}{' ?' if lane in suspect_lanes else ''}"
        if lane not in suspect_lanes and lane in race.endings:
            state = race.endings[lane]
        elif lane not in suspect_lanes and len(splits) == crossings:
            state = clock_text(splits[-1], 2)
        colour = style.ALARM if lane in suspect_lanes else style.TEXT
        taken = draw.text(surface, state, 16 * unit, colour, bold=True, midright=(right, upper))
        room = taken.left - left - 6 * unit
        position = left, upper
        draw.text(surface, race.name_of(lane), 16 * unit, bold=True, room=room, midleft=position)
        laps = [f"{b - a:.2f}" for a, b in itertools.pairwise([0, *splits])]
        words = "  ".join(laps if len(laps) <= LAPS_SHOWN else ["…", *laps[-LAPS_SHOWN:]])
        draw.text(surface, words, 14 * unit, style.MUTED, room=right - left, midleft=(left, lower))
