"""The panel beside the rink, in race order, which turns into the result skater by skater."""

import numpy as np
import pygame

from game.recordings.captions import tactic_words
from game.recordings.intentions import intention_at
from game.recordings.replay import Entry, Replay, Result
from game.recordings.standings import Standing, last_split, qualifying_seats, standings_at
from game.rink.results import passing_times
from game.rink.state import TICK, Tactic
from game.sport.result import STATUS_WORDS
from game.sport.words import behind_text, is_dead_heat, ordinal, time_text
from game.ui import style
from game.ui.views.chance_bar import chance_words, goal_words
from game.ui.views.result_board import mark_colour

ROW_HEIGHT, ROW_GAP = 90, 4  # at the layout's scale
SPLIT_SHOWN = 2.5  # s
TALL_ROW = 66  # from which a name may take two lines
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
    if header.from_splits(seat):
        doing = ""  # splits do not show a tactic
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


def _split_words(replay: Replay, tick: int, seat: int, place: int | None) -> str:
    """Just after a crossing: the lap's time, and the split against the leader's."""
    split = last_split(replay, tick, seat)
    if not split or tick * TICK - split.time > SPLIT_SHOWN:
        return ""
    line = replay.header.conditions.track.line_crossings(replay.header.distance)[split.lap - 1]
    front = replay.states["progress"][: tick + 1].T
    times = np.array([passing_times(each, line) for each in front])
    if place != 1 + (times < times[seat]).sum():
        return ""  # a pass since the line would put the splits out of order
    behind = split.time - np.nanmin(times)
    words = f"{'opener' if split.lap == 1 else 'lap'} {split.lap_time:.2f}"
    if behind:
        return f"{words} · +{behind:.2f}"
    return words if split.lap == 1 else f"{words} · {style.clock_text(split.time, 2)}"


def draw_standings(
    surface: pygame.Surface,
    area: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    chosen: int | None,
    chances: np.ndarray | None,
) -> None:
    standings = standings_at(replay, tick)
    through, goal = qualifying_seats(replay, standings, tick), goal_words(replay.header)
    for standing, row in zip(standings, standings_rows(area, unit, len(standings)), strict=True):
        seat = standing.seat
        entry = replay.header.entries[seat]
        human = entry.role == "human" or replay.by_hand[tick, seat]
        _draw_frame(surface, row, unit, standing, entry, human or seat == chosen, seat in through)
        inner = row.inflate(0, -min(0.1 * row.height, 14 * unit))
        inner.left, inner.width = inner.left + round(70 * unit), inner.width - round(82 * unit)
        _draw_words(surface, inner, unit, replay, tick, standing, replay.name_at(tick, seat))
        chance = (
            None if chances is None or standing.result else f"{goal} {chance_words(chances[seat])}"
        )
        _draw_fitness(surface, inner, unit, replay.states["fitness"][tick, seat], chance)


def _draw_frame(
    surface: pygame.Surface,
    row: pygame.Rect,
    unit: float,
    standing: Standing,
    entry: Entry,
    bright: bool,
    qualifying: bool,
) -> None:
    if entry.role == "rival" and not bright:
        style.draw_box(surface, style.PANEL, row, 8 * unit)
    else:
        edge = max(round(2 * unit), 1)
        style.draw_box(surface, style.ACCENT if bright else style.TEXT, row, 8 * unit)
        style.draw_box(surface, style.RAISED, row.inflate(-2 * edge, -2 * edge), 6 * unit)
    place = ordinal(standing.place) if standing.place else "–"
    x, y = row.left + 20 * unit, row.centery - 10 * unit * qualifying
    style.write(surface, place, 15 * unit, bold=True, center=(x, y))
    if qualifying:
        badge = pygame.Rect(0, 0, 24 * unit, 19 * unit).move_to(center=(x, y + 20 * unit))
        style.draw_box(surface, style.GOOD, badge, 5 * unit)
        style.write(surface, "Q", 14 * unit, style.INK, True, center=badge.center)
    style.draw_helmet(surface, entry.lane, (row.left + 50 * unit, row.centery), 12 * unit)


def _halves(name: str) -> list[str]:
    """Parted at the space or hyphen nearest its middle, if it has one."""
    breaks = [n for n, character in enumerate(name[:-1], 1) if character in " -"]
    if not breaks:
        return [name]
    middle = min(breaks, key=lambda n: abs(n - len(name) / 2))
    return [name[:middle].strip(), name[middle:]]


def _draw_words(
    surface: pygame.Surface,
    area: pygame.Rect,
    unit: float,
    replay: Replay,
    tick: int,
    standing: Standing,
    name: str,
) -> None:
    tight = min(area.height / (56 * unit), 1) * unit  # for a full field in a low window
    first, second = area.top + 0.22 * area.height, area.top + 0.54 * area.height
    time, doing, aside = row_words(replay, tick, standing)
    split = "" if standing.result else _split_words(replay, tick, standing.seat, standing.place)
    if split and time.startswith("+"):
        time = ""  # one gap at a time
    colour = style.ALARM if time in STATUS_WORDS else style.TEXT
    taken = style.write(surface, time, 18 * tight, colour, True, midright=(area.right, first))
    # A running gap's width would make the name's size flicker.
    room = min(taken.left, area.right - 64 * tight) - area.left - 6 * unit
    lines, largest = [name], 18 * tight
    if area.height >= TALL_ROW * unit and style.width_of(name, 14 * unit, True) > room:
        lines, largest = _halves(name), 14 * unit
    size = min(style.size_to_fit(line, largest, room, True) for line in lines)
    for n, line in enumerate(lines):
        place = area.left, first + 1.05 * size * (n - (len(lines) - 1) / 2)
        style.write(surface, line, size, bold=True, room=room, midleft=place)

    left, right = (area.left, second), (area.right, second)
    if standing.result:
        style.write(surface, aside, 16 * tight, mark_colour(standing.result), True, midright=right)
    elif split:
        style.write(surface, split, 15 * tight, style.ACCENT, True, midleft=left)
        return
    elif standing.place == 1:
        style.write(surface, aside, 14 * tight, style.MUTED, midright=right)
    style.write(surface, doing, 15.5 * tight, midleft=left)


def _draw_fitness(
    surface: pygame.Surface, area: pygame.Rect, unit: float, fitness: float, chance: str | None
) -> None:
    """With the chance in words beside it."""
    y, height = area.top + 0.83 * area.height, min(0.16 * area.height, 10 * unit)
    bar = pygame.Rect(area.left, y - height / 2, area.width - 88 * unit * bool(chance), height)
    style.draw_bar(surface, bar, fitness, fitness_colour(fitness))
    if chance:
        style.write(surface, chance, 14 * unit, style.ACCENT, True, midright=(area.right, y))
