"""The panel beside the rink, in race order, which turns into the result skater by skater."""

import pygame

from game.recordings.captions import tactic_words
from game.recordings.intentions import intention_at
from game.recordings.replay import Replay, Result
from game.recordings.standings import Standing, standings_at
from game.rink.state import Tactic
from game.sport.result import STATUS_WORDS
from game.sport.words import behind_text, is_dead_heat, time_text
from game.ui import style
from game.ui.views.result_board import mark_colour

ROW_HEIGHT, ROW_GAP = 104, 6  # at the layout's scale
TALL_ROW = 94  # from which a name may take two lines
LOW_FITNESS = 0.25


def fitness_colour(fitness: float) -> style.Colour:
    return style.ALARM if fitness < LOW_FITNESS else style.GOOD


def standings_rows(area: pygame.Rect, unit: float, count: int) -> list[pygame.Rect]:
    pitch = min((area.height + ROW_GAP * unit) / count, (ROW_HEIGHT + ROW_GAP) * unit * 1.2)
    return [
        pygame.Rect(area.left, area.top + n * pitch, area.width, pitch - ROW_GAP * unit)
        for n in range(count)
    ]


def row_words(replay: Replay, tick: int, standing: Standing) -> tuple[str, str, str]:
    """The time or the gap; what the skater is doing, or how it ended; and the speed or the mark."""
    header, seat, result = replay.header, standing.seat, standing.result
    if result:
        return time_text(result), _ending(result, header.results), result.mark or ""
    skater, leads = replay.states[tick, seat], standing.place == 1
    speed = f"{skater['speed'] * 3.6:.1f} km/h"
    if tick == 0:
        return "", "on the line", speed
    doing = tactic_words(Tactic(replay.tactics[tick, seat]), leads)
    if intention := intention_at(replay, tick, seat):
        doing = intention.brief
    if skater["down"]:
        doing = "fallen"
    if skater["foul"]:
        return "PEN", doing, speed
    return "Leader" if leads else f"+{standing.gap:.2f}", doing, speed


def _ending(result: Result, results: tuple[Result, ...]) -> str:
    if result.status != "finished":
        return STATUS_WORDS[result.status]
    if is_dead_heat(result, results):
        return f"dead heat {behind_text(result, results)}".strip()
    return "winner" if result.place == 1 else behind_text(result, results) or "finished"


def draw_standings(
    surface: pygame.Surface,
    area: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    chosen: int | None,
) -> None:
    standings = standings_at(replay, tick)
    for standing, row in zip(standings, standings_rows(area, unit, len(standings)), strict=True):
        _draw_row(surface, row, unit, replay, tick, standing)
        if standing.seat == chosen:
            pygame.draw.aacircle(
                surface,
                style.ACCENT,
                (row.left + 52 * unit, row.centery),
                19 * unit,
                max(round(4 * unit), 1),
            )


def _halves(name: str) -> list[str]:
    """Parted at the space or hyphen nearest its middle, if it has one."""
    breaks = [n for n, character in enumerate(name[:-1], 1) if character in " -"]
    if not breaks:
        return [name]
    middle = min(breaks, key=lambda n: abs(n - len(name) / 2))
    return [name[:middle].strip(), name[middle:]]


def _draw_row(
    surface: pygame.Surface,
    row: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    standing: Standing,
) -> None:
    seat = standing.seat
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
    place = str(standing.place or "–")
    style.write(surface, place, 26 * unit, bold=True, center=(row.left + 21 * unit, row.centery))
    style.draw_helmet(surface, entry.lane, (row.left + 52 * unit, row.centery), 14 * unit)

    time, doing, aside = row_words(replay, tick, standing)
    colour = style.ALARM if time in STATUS_WORDS else style.TEXT
    taken = style.write(surface, time, 19 * unit, colour, True, midright=(right, first))
    name = "You" if human else entry.name
    # A running gap's width would make the name's size flicker.
    room = min(taken.left, right - 68 * unit) - left - 6 * unit
    lines, largest = [name], 19 * unit
    if row.height >= TALL_ROW * unit and style.width_of(name, 15 * unit, True) > room:
        lines, largest = _halves(name), 15 * unit
    size = min(style.size_to_fit(line, largest, room, True) for line in lines)
    for n, line in enumerate(reversed(lines)):
        style.write(
            surface, line, size, bold=True, room=room, midleft=(left, first - 1.1 * n * size)
        )

    style.write(surface, doing, 15 * unit, style.MUTED, midleft=(left, second))
    if standing.result:
        colour = mark_colour(standing.result)
        style.write(surface, aside, 17 * unit, colour, True, midright=(right, second))
    else:
        style.write(surface, aside, 15 * unit, style.MUTED, midright=(right, second))

    bar = pygame.Rect(left, third - 4 * unit, right - left - 46 * unit, 8 * unit)
    style.draw_bar(surface, bar, skater["fitness"], fitness_colour(skater["fitness"]))
    style.write(
        surface, f"{skater['fitness']:.0%}", 14 * unit, style.MUTED, midright=(right, third)
    )
