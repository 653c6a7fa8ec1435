"""Draws a relay team's four fitness bars, with who is racing and who is next."""

from pygame import Rect, Surface

from game.recordings.replay import Replay
from game.rink.state import Phase
from game.sport.relay import TEAM_SIZE, member_name
from game.ui import draw, fonts, style
from game.ui.views.fitness_bar import draw_fitness_bar
from game.ui.views.layout import side_by_side


def _short_names(replay: Replay, seat: int) -> list[str]:
    """Each member's first name, unless two share one."""
    names = [member.name for member in replay.header.entries[seat].members]
    names = [name if fonts.can_show(name) else member_name(n) for n, name in enumerate(names, 1)]
    first = [(name.split() or [""])[0] for name in names]
    return first if len(set(first)) == TEAM_SIZE else names


def draw_team_bars(
    surface: Surface, area: Rect, unit: float, replay: Replay, tick: int, seat: int
) -> None:
    assert replay.relay
    team, racing = (
        replay.relay.teams[tick, seat],
        replay.states["phase"][tick, seat] == Phase.RACING,
    )
    fitness = replay.relay.members["fitness"][tick, TEAM_SIZE * seat :]
    cells = side_by_side(area, TEAM_SIZE, 4 * unit)
    for member, (name, cell) in enumerate(zip(_short_names(replay, seat), cells, strict=True)):
        is_on, is_next = (racing and member == team[turn] for turn in ("racer", "next"))
        label, height = cell.move_to(height=0.62 * cell.height), max(0.24 * cell.height, 2)
        if is_on or is_next:
            draw.box(surface, style.ACCENT if is_on else style.PADDING, label, 4 * unit)
        ink = style.INK if is_on else style.TEXT if is_next else style.MUTED
        size, room = min(13 * unit, 0.8 * label.height), label.width - 3 * unit
        draw.text(surface, name, size, ink, bool(is_on), room, center=label.center)
        bar = cell.move_to(top=cell.bottom - height, height=height)
        draw_fitness_bar(surface, bar, fitness[member], None)
