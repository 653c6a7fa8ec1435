"""Draws one skater's row of the stopwatch, with their latest lap large enough to hold up."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.season.timed_set import TimedSet
from game.sport.stopwatch import Run
from game.sport.words import clock_text
from game.ui import draw, style

ON_TARGET = 0.1  # s
EARLIER_LAPS = 7  # that are listed


def _status(timed: TimedSet, runs: Sequence[Run], now: float) -> str:
    if not runs:
        return "Their key starts the clock" if timed.flying else "Waiting for the gun"
    run, rep = runs[-1], f"Rep {len(runs)}"
    if run.is_over:
        return f"{rep} took {clock_text(sum(run.laps), 2)}"
    of = f" of {timed.crossings}" if timed.crossings else ""
    return f"{rep} · lap {len(run.marks)}{of} · {clock_text(max(now - run.marks[0], 0), 1)}"


def draw_skater_row(
    surface: Surface,
    row: Rect,
    unit: float,
    timed: TimedSet,
    skater: int,
    runs: Sequence[Run],
    now: float,
) -> None:
    is_running, middle = bool(runs) and not runs[-1].is_over, row.centery
    draw.box(surface, style.RAISED if is_running else style.PANEL, row, 10 * unit)
    draw.helmet(
        surface, skater + 1, (row.left + 38 * unit, middle), min(24 * unit, 0.38 * row.height)
    )
    left, room, member = row.left + 76 * unit, 0.27 * row.width, timed.skaters[skater]
    name = member.name + (" (invented)" if member.invented else "")
    draw.fitted_text(surface, name, 26 * unit, room, bold=True, midleft=(left, middle - 13 * unit))
    status = _status(timed, runs, now)
    draw.text(
        surface, status, 18 * unit, style.MUTED, room=room, midleft=(left, middle + 16 * unit)
    )
    if not (laps := runs[-1].laps if runs else ()):
        return
    size = min(0.85 * row.height, 100 * unit)
    place, room = (row.left + 0.57 * row.width, middle), 0.23 * row.width
    draw.fitted_text(surface, clock_text(laps[-1], 2), size, room, bold=True, midright=place)
    notes = ["  ".join(f"{lap:.2f}" for lap in laps[:-1][-EARLIER_LAPS:])]
    if target := timed.target(skater, len(laps) - 1):
        late = laps[-1] - target
        colour = style.TEXT if abs(late) < ON_TARGET else style.ALARM if late > 0 else style.GOOD
        place, room = (row.left + 0.59 * row.width, middle), 0.14 * row.width
        draw.fitted_text(surface, f"{late:+z.2f}", 0.62 * size, room, colour, True, midleft=place)
        aims = (timed.target(skater, n) for n in range(len(laps)))
        total = sum(lap - aim for lap, aim in zip(laps, aims, strict=True) if aim)
        notes.append(f"Target {target:.2f} · {total:+z.2f} in all")
    for n, words in enumerate(notes):
        end = row.right - 14 * unit, middle + (28 * n - 14 * (len(notes) - 1)) * unit
        draw.fitted_text(surface, words, 18 * unit, 0.25 * row.width, style.MUTED, midright=end)
