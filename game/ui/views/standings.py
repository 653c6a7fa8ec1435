"""The panel beside the rink, in race order."""

import numpy as np
import pygame

from game.records.captions import tactic_words
from game.records.replay import Replay
from game.rink.results import gaps_to_leader, running_places
from game.rink.state import TICK, Phase, Tactic
from game.ui import style

ROW_HEIGHT, ROW_GAP = 104, 6  # at the layout's scale
LOW_FITNESS = 0.25


def fitness_colour(fitness: float) -> style.Colour:
    return style.ALARM if fitness < LOW_FITNESS else style.GOOD


def standings_rows(
    area: pygame.Rect, unit: float, skaters: np.ndarray
) -> list[tuple[int, pygame.Rect]]:
    """Each seat and its row, in race order."""
    pitch = min((area.height + ROW_GAP * unit) / len(skaters), (ROW_HEIGHT + ROW_GAP) * unit * 1.2)
    return [
        (
            int(seat),
            pygame.Rect(area.left, area.top + n * pitch, area.width, pitch - ROW_GAP * unit),
        )
        for n, seat in enumerate(np.argsort(running_places(skaters)))
    ]


def draw_standings(
    surface: pygame.Surface,
    area: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    chosen: int | None,
) -> None:
    gaps = gaps_to_leader(replay.states[: tick + 1])
    for place, (seat, row) in enumerate(standings_rows(area, unit, replay.states[tick]), 1):
        _draw_row(surface, row, unit, replay, tick, seat, place, gaps[seat])
        if seat == chosen:
            pygame.draw.aacircle(
                surface,
                style.ACCENT,
                (row.left + 52 * unit, row.centery),
                19 * unit,
                max(round(4 * unit), 1),
            )


def _gap_text(skater: np.void, place: int, gap: float) -> str:
    if skater["foul"]:
        return "PEN"
    if skater["phase"] == Phase.FINISHED:
        return style.clock_text(skater["end_time"], 3) if place == 1 else f"+{gap:.3f}"
    if skater["phase"] != Phase.RACING:
        return "DNF"
    return "Leader" if place == 1 else f"+{gap:.2f}"


def _draw_row(
    surface: pygame.Surface,
    row: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    seat: int,
    place: int,
    gap: float,
) -> None:
    entry, skater = replay.header.entries[seat], replay.states[tick, seat]
    human = entry.role == "human" or replay.by_hand[tick, seat]
    if entry.role == "rival":
        style.draw_box(surface, style.PANEL, row, 8 * unit)
    else:
        edge = max(round(2 * unit), 1)
        style.draw_box(surface, style.ACCENT if human else style.TEXT, row, 8 * unit)
        style.draw_box(surface, style.RAISED, row.inflate(-2 * edge, -2 * edge), 6 * unit)

    spacing = min(row.height * 0.29, 28 * unit)
    first, second, third = (row.centery + n * spacing for n in (-0.9, 0.1, 1.0))
    left, right = row.left + 76 * unit, row.right - 14 * unit
    style.write(
        surface, str(place), 26 * unit, bold=True, center=(row.left + 21 * unit, row.centery)
    )
    style.draw_helmet(surface, entry.lane, (row.left + 52 * unit, row.centery), 14 * unit)

    text = _gap_text(skater, place, gap) if tick else ""
    colour = style.ALARM if text in ("PEN", "DNF") else style.TEXT
    taken = style.write(surface, text, 19 * unit, colour, True, midright=(right, first))
    name = "You" if human else entry.name
    room = taken.left - left - 6 * unit
    style.write(surface, name, 19 * unit, bold=True, room=room, midleft=(left, first))

    doing = tactic_words(Tactic(replay.tactics[tick, seat]), place == 1)
    if tick == 0:
        doing = "on the line"
    if replay.header.is_down(entry.lane, tick * TICK):
        doing = "fallen"
    if skater["phase"] != Phase.RACING:
        doing = Phase(skater["phase"]).name.lower()
    style.write(surface, doing, 15 * unit, style.MUTED, midleft=(left, second))
    speed = f"{skater['speed'] * 3.6:.1f} km/h"
    style.write(surface, speed, 15 * unit, style.MUTED, midright=(right, second))

    bar = pygame.Rect(left, third - 4 * unit, right - left - 46 * unit, 8 * unit)
    style.draw_bar(surface, bar, skater["fitness"], fitness_colour(skater["fitness"]))
    style.write(
        surface, f"{skater['fitness']:.0%}", 14 * unit, style.MUTED, midright=(right, third)
    )
