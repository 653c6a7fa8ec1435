"""Draws the standings beside the rink. Each row shows the skater's result once they finish."""

from dataclasses import dataclass

import numpy as np
from pygame import Rect, Surface

from game.recordings.captions import tactic_words
from game.recordings.facts import Result
from game.recordings.fitness_ahead import fitness_at_the_finish
from game.recordings.intentions import intention_at
from game.recordings.replay import Replay
from game.recordings.standings import Standing, last_split, qualifying_seats, standings_at
from game.rink.results import passing_times
from game.rink.state import TICK, Tactic
from game.sport.result import STATUS_WORDS
from game.sport.words import behind_text, clock_text, is_dead_heat, ordinal, time_text
from game.ui import draw, style
from game.ui.views.chance_bar import chance_words
from game.ui.views.fitness_bar import draw_fitness_bar
from game.ui.views.layout import stacked_rows
from game.ui.views.team_bars import draw_team_bars

ROW_HEIGHT, ROW_GAP = 90, 4  # px at 1280×720
SPLIT_SHOWN = 2.5  # s
TALL_ROW = 66  # px at 1280×720 from which a row's name may take two lines


def standings_rows(area: Rect, unit: float, count: int) -> list[Rect]:
    pitch = min((area.height + ROW_GAP * unit) / count, (ROW_HEIGHT + ROW_GAP) * unit * 1.2)
    return stacked_rows(area, count, pitch, ROW_GAP * unit)


def row_words(replay: Replay, tick: int, standing: Standing) -> tuple[str, str, str]:
    """Return a row's three texts: the time or gap, the tactic or outcome, and the speed or mark."""
    header, seat, result = replay.header, standing.seat, standing.result
    if result:
        return time_text(result), _ending(result, header.results), result.mark or ""
    skater, leads = replay.states[tick, seat], standing.place == 1
    speed = f"{skater['speed'] * 3.6:.1f} km/h"
    if tick == 0:
        return "", header.entries[seat].habit or "on the line", speed
    status = tactic_words(Tactic(replay.tactics[tick, seat]), leads)
    if intention := intention_at(replay, tick, seat):
        status = intention.brief
    if header.from_splits(seat):
        status = ""  # Splits do not reveal a tactic.
    if skater["down"]:
        status = "fallen"
    if skater["foul"]:
        return "PEN", status, speed
    return "Leader" if leads else f"+{standing.gap:.2f}", status, speed


def _ending(result: Result, results: tuple[Result, ...]) -> str:
    if result.status != "finished":
        return STATUS_WORDS[result.status]
    if is_dead_heat(result, results):
        return f"dead heat {behind_text(result, results)}".strip()
    return "winner" if result.place == 1 else behind_text(result, results) or "finished"


def _split_words(replay: Replay, tick: int, seat: int, place: int | None) -> str:
    """Just after the skater crosses the line, return their lap time and their gap to the leader."""
    split = last_split(replay, tick, seat)
    if not split or tick * TICK - split.time > SPLIT_SHOWN:
        return ""
    line = replay.header.conditions.track.line_crossings(replay.header.distance)[split.lap - 1]
    front = replay.states["progress"][: tick + 1].T
    times = np.array([passing_times(each, line) for each in front])
    if place != 1 + (times < times[seat]).sum():
        return ""  # After a pass since the line, the splits would contradict the order.
    behind = split.time - np.nanmin(times)
    words = f"{'opener' if split.lap == 1 else 'lap'} {split.lap_time:.2f}"
    if behind:
        return f"{words} · +{behind:.2f}"
    return words if split.lap == 1 else f"{words} · {clock_text(split.time, 2)}"


def _halves(name: str) -> list[str]:
    """Split a name at the space or hyphen nearest its middle, if it has one."""
    breaks = [n for n, character in enumerate(name[:-1], 1) if character in " -"]
    if not breaks:
        return [name]
    middle = min(breaks, key=lambda n: abs(n - len(name) / 2))
    return [name[:middle].strip(), name[middle:]]


@dataclass(frozen=True)
class StandingsPanel:
    surface: Surface
    unit: float
    replay: Replay
    tick: int

    def draw(self, area: Rect, chosen: int | None, chances: np.ndarray | None) -> None:
        unit, replay, tick = self.unit, self.replay, self.tick
        standings = standings_at(replay, tick)
        qualifying = qualifying_seats(replay, standings, tick)
        rows = standings_rows(area, unit, len(standings))
        for standing, row in zip(standings, rows, strict=True):
            seat = standing.seat
            human = replay.header.entries[seat].role == "human" or replay.by_hand[tick, seat]
            self._draw_frame(row, standing, human or seat == chosen, seat in qualifying)
            inner = row.inflate(0, -min(0.1 * row.height, 14 * unit))
            inner.left, inner.width = inner.left + round(70 * unit), inner.width - round(82 * unit)
            bars = inner.move_to(height=0.32 * inner.height).move_to(bottom=inner.bottom)
            if replay.relay:
                inner.height = round(0.86 * inner.height)
            self._draw_text(inner, standing)
            chance = ""
            if chances is not None and not standing.result:
                goal = "win" if replay.header.places_raced_for == 1 else "qualify"
                chance = f"{goal} {chance_words(chances[seat])}"
            if replay.relay:
                self._draw_team(row, bars, seat, chance)
                continue
            ahead = fitness_at_the_finish(replay, tick, seat) if human else None
            self._draw_fitness(inner, replay.states["fitness"][tick, seat], ahead, chance)

    def _draw_frame(self, row: Rect, standing: Standing, bright: bool, qualifying: bool) -> None:
        surface, unit, entry = self.surface, self.unit, self.replay.header.entries[standing.seat]
        if entry.role == "rival" and not bright:
            draw.box(surface, style.PANEL, row, 8 * unit)
        else:
            edge = max(round(2 * unit), 1)
            draw.box(surface, style.ACCENT if bright else style.TEXT, row, 8 * unit)
            draw.box(surface, style.RAISED, row.inflate(-2 * edge, -2 * edge), 6 * unit)
        place = ordinal(standing.place) if standing.place else "–"
        x, y = row.left + 20 * unit, row.centery - (10 * unit if qualifying else 0)
        draw.text(surface, place, 15 * unit, bold=True, center=(x, y))
        if qualifying:
            badge = Rect(0, 0, 24 * unit, 19 * unit).move_to(center=(x, y + 20 * unit))
            draw.box(surface, style.GOOD, badge, 5 * unit)
            draw.text(surface, "Q", 14 * unit, style.INK, bold=True, center=badge.center)
        draw.helmet(surface, entry.lane, (row.left + 50 * unit, row.centery), 12 * unit)

    def _draw_text(self, area: Rect, standing: Standing) -> None:
        surface, unit, replay, tick = self.surface, self.unit, self.replay, self.tick
        scale = min(area.height / (56 * unit), 1) * unit  # smaller for a full field in a low window
        first, second = area.top + 0.22 * area.height, area.top + 0.54 * area.height
        time, status, extra = row_words(replay, tick, standing)
        split = "" if standing.result else _split_words(replay, tick, standing.seat, standing.place)
        if split and time.startswith("+"):
            time = ""  # The split has a gap of its own, and two would confuse.
        colour = style.ALARM if time in STATUS_WORDS else style.TEXT
        taken = draw.text(surface, time, 18 * scale, colour, True, midright=(area.right, first))
        # The gap gets a minimum width, or the name's font size would flicker as the gap changes.
        room = min(taken.left, area.right - 64 * scale) - area.left - 6 * unit
        name = replay.name_at(tick, standing.seat)
        lines, largest = [name], 18 * scale
        if area.height >= TALL_ROW * unit and draw.text_width(name, 14 * unit, bold=True) > room:
            lines, largest = _halves(name), 14 * unit
        size = min(draw.size_to_fit(line, largest, room, bold=True) for line in lines)
        for n, line in enumerate(lines):
            place = area.left, first + 1.05 * size * (n - (len(lines) - 1) / 2)
            draw.text(surface, line, size, bold=True, room=room, midleft=place)
        left, right = (area.left, second), (area.right, second)
        if standing.result:
            colour = style.mark_colour(standing.result)
            draw.text(surface, extra, 16 * scale, colour, bold=True, midright=right)
        elif split:
            draw.text(surface, split, 15 * scale, style.ACCENT, bold=True, midleft=left)
            return
        elif standing.place == 1:
            draw.text(surface, extra, 14 * scale, style.MUTED, midright=right)
        draw.text(surface, status, 15.5 * scale, midleft=left)

    def _draw_team(self, row: Rect, bars: Rect, seat: int, chance: str) -> None:
        surface, unit = self.surface, self.unit
        draw_team_bars(surface, bars, unit, self.replay, self.tick, seat)
        place = row.left + 35 * unit, bars.centery + 2 * unit
        draw.text(surface, chance, 13 * unit, style.ACCENT, bold=True, center=place)

    def _draw_fitness(self, area: Rect, fitness: float, ahead: float | None, chance: str) -> None:
        surface, unit = self.surface, self.unit
        y, height = area.top + 0.83 * area.height, min(0.16 * area.height, 10 * unit)
        corner = area.left, y - height / 2
        bar = Rect(corner, (area.width - (96 * unit if chance else 0), height))
        draw_fitness_bar(surface, bar, fitness, ahead)
        if chance:
            draw.text(surface, chance, 14 * unit, style.ACCENT, bold=True, midright=(area.right, y))
