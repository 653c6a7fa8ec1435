"""Draws the skaters' names on the ice: a start list before the gun, and name tags after it."""

import cmath
import math

import pygame
from pygame import Rect, Surface

from game.recordings.replay import Replay
from game.sport.athlete import lane_name
from game.ui import draw, style
from game.ui.views.ice import IceView
from game.ui.views.rink import RinkMap
from game.ui.views.skaters import MIN_SCALE

WIDEST_PACK = 7.0  # m
RING = 0.78  # m, the radius of the ring around a skater who has a tag


def draw_names(
    surface: Surface, ice: IceView, unit: float, replay: Replay, tick: int, chosen: int | None
) -> None:
    """Tag the players, the agent and the selected skater. Tags stay inside the picture."""
    entries = replay.header.entries
    tagged = [n for n, entry in enumerate(entries) if entry.role != "rival" or n == chosen]
    tagged.sort(key=lambda seat: entries[seat].role != "human")
    for n, seat in enumerate(tagged):
        human = entries[seat].role == "human" or bool(replay.by_hand[tick, seat])
        name = replay.name_at(tick, seat)
        name += "" if name == lane_name(entries[seat].lane) else f" · {entries[seat].lane}"
        side = -1 if n % 2 else 1
        lane, bright = entries[seat].lane, human or seat == chosen
        colours = (style.ACCENT, style.INK) if bright else (style.INK, style.TEXT)
        if human and len(replay.header.human_seats) > 1:
            colours = style.lane_colour(lane), style.ink_on(lane)
        _draw_tag(surface, ice, unit, seat, name, colours, side)


def _draw_tag(
    surface: Surface,
    ice: IceView,
    unit: float,
    seat: int,
    name: str,
    colours: tuple[style.Colour, style.Colour],
    side: int,
) -> None:
    """Draw a tag to the skater's left (`side` 1) or right (-1), clear of anyone beside them."""
    rink, poses = ice.camera, ice.poses
    pose, size = poses[seat], 14 * unit
    here, left = complex(pose.x, pose.y), cmath.rect(side, pose.heading + math.pi / 2)
    crowd = 0.0  # m to the furthest skater who is alongside on that side
    for other in poses:
        place = (complex(other.x, other.y) - here) / left
        if abs(place.real) < WIDEST_PACK:
            crowd = max(crowd, place.real * min(max(4 - abs(place.imag), 0), 1))
    tag = Rect(0, 0, min(draw.text_width(name, size, bold=True), 190 * unit) + size, 21 * unit)
    across = abs(left.imag) * tag.height + abs(left.real) * tag.width
    ring = RING * max(rink.scale, MIN_SCALE * unit)
    near = here + left * ring / rink.scale
    far = near + left * (crowd + (16 * unit + across / 2) / rink.scale)
    tag.center = rink.point(far.real, far.imag)
    tag.clamp_ip(surface.get_clip())
    pygame.draw.aaline(surface, style.INK, rink.point(near.real, near.imag), tag.center)
    fill, ink = colours
    bright = fill != style.INK
    ring_width = max(round((4 if bright else 1) * unit), 1)
    pygame.draw.aacircle(surface, fill, rink.point(pose.x, pose.y), ring, ring_width)
    draw.box(surface, fill, tag, tag.height)
    draw.text(surface, name, size, ink, bold=True, room=tag.width, center=tag.center)


def draw_start_list(surface: Surface, rink: RinkMap, unit: float, replay: Replay) -> None:
    """Draw each name on the ice ahead of its skater, or behind them if they are in the second
    row."""
    pitch = replay.header.conditions.track.dot_spacing * rink.scale
    height, first_row = min(0.85 * pitch, 34 * unit), replay.header.conditions.track.dots_per_row
    for seat, entry in enumerate(replay.header.entries):
        skater, name = replay.states[0, seat], replay.name_at(0, seat)
        way = round(math.cos(skater["heading"])) * (1 if entry.lane <= first_row else -1)
        box = Rect(0, 0, min(7.5 * height, 0.4 * surface.get_clip().width), height)
        x, y = rink.point(skater["x"] + way * 1.3, skater["y"])
        box.center = x + way * box.width / 2, y
        box.clamp_ip(surface.get_clip())
        human = entry.role == "human"
        draw.box(surface, style.ACCENT if human else style.PANEL, box, height)
        draw.helmet(surface, entry.lane, (box.left + height / 2, y), 0.4 * height)
        room, place = box.width - 1.5 * height, (box.left + 1.15 * height, y)
        colour = style.INK if human else style.TEXT
        draw.fitted_text(surface, name, 0.58 * height, room, colour, bold=True, midleft=place)
