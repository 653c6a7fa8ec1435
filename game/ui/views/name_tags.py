"""Draws the skaters' names on the ice: a start list before the gun, and name tags after it."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.recordings.replay import Replay
from game.sport.athlete import lane_name
from game.ui import draw, style
from game.ui.views.ice import IceView
from game.ui.views.skaters import MIN_SCALE
from game.ui.views.space import Space

RING = 0.78  # m, the radius of the ring around a skater who has a tag
# Where a tag may go, the best first: degrees to the right of the heading, and px further out.
TAG_PLACES = [(turn, gap) for gap in (4, 20) for turn in (90, -90, 130, -130, 50, -50, 180)]


class Tag(NamedTuple):
    seat: int
    words: str
    fill: style.Colour
    ink: style.Colour


def tags_at(replay: Replay, tick: int, chosen: int | None) -> list[Tag]:
    """Return the tags of the players, and then of the agent and the selected skater."""
    entries, tags = replay.header.entries, []
    tagged = [n for n, entry in enumerate(entries) if entry.role != "rival" or n == chosen]
    for seat in sorted(tagged, key=lambda seat: entries[seat].role != "human"):
        human = entries[seat].role == "human" or bool(replay.by_hand[tick, seat])
        name, lane = replay.name_at(tick, seat), entries[seat].lane
        colours = (style.ACCENT, style.INK) if human or seat == chosen else (style.INK, style.TEXT)
        if human and len(replay.header.human_seats) > 1:
            colours = style.lane_colour(lane), style.ink_on(lane)
        tags.append(Tag(seat, name if name == lane_name(lane) else f"{name} · {lane}", *colours))
    return tags


def _ring_radius(ice: IceView, unit: float) -> float:
    return RING * max(ice.camera.scale, MIN_SCALE * unit)


def draw_rings(surface: Surface, ice: IceView, unit: float, tags: list[Tag]) -> None:
    """Ring the tagged skaters. The rings lie on the ice, so they are drawn before the skaters."""
    for tag in tags:
        centre, width = (
            ice.camera.point(*ice.poses[tag.seat][:2]),
            1 if tag.fill == style.INK else 4,
        )
        pygame.draw.aacircle(
            surface, tag.fill, centre, _ring_radius(ice, unit), max(round(width * unit), 1)
        )


def draw_tags(surface: Surface, ice: IceView, space: Space, unit: float, tags: list[Tag]) -> None:
    for tag in tags:
        if tag.seat in ice.boxes:
            _draw_tag(surface, ice, space, unit, tag)


def _draw_tag(surface: Surface, ice: IceView, space: Space, unit: float, own: Tag) -> None:
    """A skater who is hemmed in keeps only the ring, since a tag would seem to be another's."""
    seat, name, fill, ink = own
    points = [Vector2(ice.camera.point(pose.x, pose.y)) for pose in ice.poses]
    here, size, ring = points[seat], 14 * unit, _ring_radius(ice, unit)
    tag = Rect(0, 0, min(draw.text_width(name, size, bold=True), 190 * unit) + size, 21 * unit)
    room = ice.boxes[seat].inflate(tag.size)  # the tag's centre must be outside it

    def place_at(turn: float, gap: float) -> Rect | None:
        way = Vector2(1, 0).rotate(turn - math.degrees(ice.poses[seat].heading))
        reach = 1 / max(abs(way.x) / room.width, abs(way.y) / room.height) / 2 + gap * unit
        place = tag.move_to(center=room.center + reach * way).clamp(ice.area)
        nearest = min(points, key=Vector2(place.center).distance_squared_to)
        return place if nearest is here else None

    if place := space.take(("tag", ice.area.left, seat), [place_at(*each) for each in TAG_PLACES]):
        edge = Vector2(Rect(here, (0, 0)).clamp(place).topleft)
        pygame.draw.aaline(surface, style.INK, here.move_towards(edge, ring), edge)
        draw.box(surface, fill, place, place.height)
        draw.text(surface, name, size, ink, bold=True, room=place.width, center=place.center)


def draw_start_list(
    surface: Surface, ice: IceView, space: Space, unit: float, replay: Replay
) -> None:
    """Draw each name, with any habit, on the ice ahead of its skater. In the second row it goes
    behind them."""
    rink, track = ice.camera, replay.header.conditions.track
    height = min(0.85 * track.dot_spacing * rink.scale, 34 * unit)
    for seat, entry in enumerate(replay.header.entries):
        skater = replay.states[0, seat]
        words = " · ".join(filter(None, (replay.name_at(0, seat), entry.habit)))
        way = round(math.cos(skater["heading"])) * (1 if entry.lane <= track.dots_per_row else -1)
        x, y = rink.point(skater["x"] + way * 1.3, skater["y"])
        free = ice.area.right - x if way > 0 else x - ice.area.left
        box = Rect(0, 0, max(min((11 if entry.habit else 7.5) * height, free), 0), height)
        box.center = x + way * box.width / 2, y
        if box.width < 2 * height or not space.take(("start", ice.area.left, seat), [box]):
            continue
        human = entry.role == "human"
        draw.box(surface, style.ACCENT if human else style.PANEL, box, height)
        draw.helmet(surface, entry.lane, (box.left + height / 2, y), 0.4 * height)
        room, place = box.width - 1.5 * height, (box.left + 1.15 * height, y)
        colour = style.INK if human else style.TEXT
        draw.fitted_text(surface, words, 0.55 * height, room, colour, bold=True, midleft=place)
