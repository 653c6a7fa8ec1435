"""Draws a race's preview card: a picture of its finish, and its result."""

from pygame import Rect, Surface

from game.recordings.replay import Replay
from game.recordings.replay_file import AnyReplay
from game.settings.camera_view import CameraView
from game.sport.words import time_text
from game.ui import draw, style
from game.ui.fonts import legible_names
from game.ui.views.ice import IceView
from game.ui.views.poses import poses_at
from game.ui.views.road_surface import RoadMap, draw_riders, draw_road

PICTURE, ROW = 170, 32  # px at 1280×720


def race_card(replay: AnyReplay, size: tuple[int, int], unit: float, remark: str) -> Surface:
    card = Surface(size)
    card.fill(style.PANEL)
    picture = Rect(0, 0, size[0], PICTURE * unit)
    rest = Rect(0, picture.bottom, size[0], size[1] - picture.height)
    rest = rest.inflate(-24 * unit, -12 * unit)
    if isinstance(replay, Replay):
        ice = IceView(replay.header, picture, 0.6 * unit, CameraView.PACK)
        ice.aim(poses_at(replay, replay.finish), 0)
        ice.draw(card, replay, replay.finish, 1.0)
        rest = _draw_result(card, rest, unit, replay)
    else:
        road = RoadMap(replay.header.rules, picture.move_to(left=-size[0], width=2 * size[0]))
        card.set_clip(picture)
        draw_road(card, road)
        draw_riders(card, road, replay, len(replay.states) - 1)
        card.set_clip(None)
    draw.paragraph(card, remark, 15 * unit, rest.move(0, 6 * unit))
    return card


def _draw_result(card: Surface, area: Rect, unit: float, replay: Replay) -> Rect:
    """Draw the result, and return the part of `area` that is left below it."""
    legible, row = legible_names(replay.header), area.move_to(height=ROW * unit)
    for result in replay.header.results[: int(area.height / row.height) - 1]:
        draw.text(card, str(result.place or "–"), 16 * unit, bold=True, midleft=row.midleft)
        draw.helmet(card, result.lane, (row.left + 34 * unit, row.centery), 11 * unit)
        taken = draw.text(card, time_text(result), 16 * unit, midright=row.midright)
        left = row.left + 54 * unit
        name, room = legible.name(result), taken.left - left - 8 * unit
        draw.fitted_text(card, name, 16 * unit, room, midleft=(left, row.centery))
        row.top += row.height
    return row.move_to(height=area.bottom - row.top)
