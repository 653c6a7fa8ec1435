"""A race at a glance: a picture of its finish, and its result."""

import pygame

from game.recordings.legible import Legible
from game.recordings.replay import Replay
from game.recordings.replay_file import AnyReplay
from game.settings.shot import Shot
from game.sport.words import time_text
from game.ui import lettering, style
from game.ui.views.ice import IceView
from game.ui.views.poses import poses_at
from game.ui.views.tarmac import RoadMap, draw_riders, draw_road

PICTURE, ROW = 170, 32  # heights at the layout's scale


def race_card(replay: AnyReplay, size: tuple[int, int], unit: float, remark: str) -> pygame.Surface:
    card = pygame.Surface(size)
    card.fill(style.PANEL)
    picture = pygame.Rect(0, 0, size[0], PICTURE * unit)
    rest = pygame.Rect(0, picture.bottom, size[0], size[1] - picture.height).inflate(
        -24 * unit, -12 * unit
    )
    card.set_clip(picture)
    if isinstance(replay, Replay):
        ice, poses = (
            IceView(replay.header, picture, 0.6 * unit, Shot.PACK),
            poses_at(replay, replay.finish),
        )
        ice.aim(poses, 0)
        ice.draw_ice(card)
        ice.draw_skaters(card, replay, replay.finish, poses, 1.0)
        card.set_clip(None)
        rest = _draw_result(card, rest, unit, replay)
    else:
        road = RoadMap(replay.header.rules, picture.move_to(left=-size[0], width=2 * size[0]))
        draw_road(card, road)
        draw_riders(card, road, replay, len(replay.states) - 1)
        card.set_clip(None)
    style.write_paragraph(card, remark, 15 * unit, rest.move(0, 6 * unit))
    return card


def _draw_result(
    card: pygame.Surface, area: pygame.Rect, unit: float, replay: Replay
) -> pygame.Rect:
    """Returns what is left of `area`."""
    legible, row = Legible.of(replay.header, lettering.can_show), area.move_to(height=ROW * unit)
    for result in replay.header.results[: int(area.height / row.height) - 1]:
        style.write(card, str(result.place or "–"), 16 * unit, bold=True, midleft=row.midleft)
        style.draw_helmet(card, result.lane, (row.left + 34 * unit, row.centery), 11 * unit)
        taken = style.write(card, time_text(result), 16 * unit, midright=row.midright)
        left = row.left + 54 * unit
        name, room = legible.name(result), taken.left - left - 8 * unit
        size = style.size_to_fit(name, 16 * unit, room)
        style.write(card, name, size, room=room, midleft=(left, row.centery))
        row.top += row.height
    return row.move_to(height=area.bottom - row.top)
