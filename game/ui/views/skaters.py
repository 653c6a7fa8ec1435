"""The skaters on the ice, between two ticks, with their trails and slipstreams."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.recordings.replay import Replay
from game.rink.state import TICK, Phase
from game.ui import style
from game.ui.views.rink import RinkMap

HELMET = 0.56  # m, radius as drawn: larger than life, so that the number can be read
LEAN_REACH = 0.55  # m that the blades lie outside the head at full lean
DRAFT_SHOWN = 0.08  # share of drag saved from which the slipstream is drawn
WIDEST_PACK = 7.0  # m
SPRITE_ZOOM = 3
GETTING_UP = 2.0  # s in which a fallen skater would gather their limbs altogether

# Metres forwards and to the left of the helmet.
_BODY = (
    (0.9, 0),
    (0.35, 0.45),
    (-0.4, 0.45),
    (-0.75, 0.2),
    (-0.75, -0.2),
    (-0.4, -0.45),
    (0.35, -0.45),
)
_SPRAWL = (  # the trunk, two arms and two legs
    ((0, 0), (-1.0, 0)),
    ((-0.4, 0), (0.3, 1.1)),
    ((-0.4, 0), (-0.2, -1.2)),
    ((-1.0, 0), (-1.9, 0.6)),
    ((-1.0, 0), (-1.8, -0.7)),
)


class Pose(NamedTuple):
    x: float
    y: float
    heading: float
    lean: float


def poses_at(replay: Replay, time: float) -> list[Pose]:
    tick, share = replay.tick_at(time)
    before, after = replay.states[tick], replay.states[min(tick + 1, len(replay.states) - 1)]
    x, y, lean = (
        before[name] + share * (after[name] - before[name]) for name in ("x", "y", "lean")
    )
    turn = (after["heading"] - before["heading"] + math.pi) % math.tau - math.pi
    heading = before["heading"] + share * turn
    return [Pose(*values) for values in np.transpose([x, y, heading, lean]).tolist()]


def draw_skaters(
    surface: pygame.Surface, rink: RinkMap, replay: Replay, time: float, trail: float
) -> None:
    tick, _ = replay.tick_at(time)
    entries, skaters, poses = replay.header.entries, replay.states[tick], poses_at(replay, time)
    history = replay.states[max(tick - round(trail / TICK), 0) : tick + 1]
    for seat, entry in enumerate(entries):
        path = [*history[["x", "y"]][:, seat].tolist(), poses[seat][:2]]
        _draw_trail(surface, rink, path, style.lane_colour(entry.lane))
    for skater, pose in zip(skaters, poses, strict=True):
        if skater["shelter"] > DRAFT_SHOWN and skater["phase"] == Phase.RACING:
            _draw_slipstream(surface, rink, pose, skater["shelter"])
    tagged = [seat for seat, entry in enumerate(entries) if entry.role != "rival"]
    for seat in tagged:
        human = entries[seat].role == "human" or bool(replay.by_hand[tick, seat])
        name = f"{'You' if human else entries[seat].name} · {entries[seat].lane}"
        inside = seat == tagged[0] if len(tagged) > 1 else human
        _draw_tag(surface, rink, poses, seat, name, human, inside)
    for entry, skater, pose in zip(entries, skaters, poses, strict=True):
        if skater["down"] or skater["phase"] == Phase.FALLEN:
            _draw_fallen(surface, rink, pose, entry.lane, skater)
        else:
            _draw_body(surface, rink, pose, entry.lane)
    for seat in sorted(range(len(entries)), key=lambda seat: entries[seat].role != "rival"):
        entry, pose = entries[seat], poses[seat]
        centre = rink.point(pose.x, pose.y)
        if replay.states["impact"][max(tick - 2, 0) : tick + 1, seat].any():
            pygame.draw.aacircle(surface, style.ALARM, centre, 1.3 * rink.scale, 2)
        if entry.role != "rival":
            pygame.draw.aacircle(surface, style.INK, centre, (HELMET + 0.17) * rink.scale)
        style.draw_helmet(surface, entry.lane, centre, HELMET * rink.scale)


def _beside(rink: RinkMap, pose: Pose, forwards: float, left: float) -> tuple[float, float]:
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    return rink.point(pose.x + forwards * cos - left * sin, pose.y + forwards * sin + left * cos)


def _draw_trail(
    surface: pygame.Surface, rink: RinkMap, path: list[tuple[float, float]], colour: style.Colour
) -> None:
    points = [rink.point(*place) for place in path]
    for n in range(1, len(points)):
        fresh = n / len(points)
        shade = style.mix(style.ICE, colour, round(0.1 + 0.6 * fresh, 1))
        width = max(round(0.2 * rink.scale * fresh), 1)
        pygame.draw.aaline(surface, shade, points[n - 1], points[n], width)


def _draw_slipstream(surface: pygame.Surface, rink: RinkMap, pose: Pose, shelter: float) -> None:
    """Air parting around a sheltered skater, the longer the more it saves."""
    width = max(round(0.1 * rink.scale), 1)
    for side in (-1, 1):
        front = _beside(rink, pose, 0.6, 0.8 * side)
        back = _beside(rink, pose, 0.6 - 5 * shelter, (0.8 + shelter) * side)
        pygame.draw.aaline(surface, style.GOOD, front, back, width)


def _draw_body(surface: pygame.Surface, rink: RinkMap, pose: Pose, lane: int) -> None:
    sprite = _body_sprite(lane, round(min(max(pose.lean, -2), 2) * 2) / 4, round(rink.scale, 1))
    image = pygame.transform.rotozoom(sprite, math.degrees(pose.heading), 1)
    surface.blit(image, image.get_rect(center=rink.point(pose.x, pose.y)))


def _draw_fallen(
    surface: pygame.Surface, rink: RinkMap, pose: Pose, lane: int, skater: np.void
) -> None:
    """Sprawled, turning with the slide and throwing up snow, and gathered again to get up."""
    for n in range(round(2 * skater["speed"])):
        behind, aside = 0.8 + 0.13 * n, 0.06 * n * math.sin(2.4 * n)
        flake = _beside(rink, pose, -behind, aside)
        pygame.draw.aacircle(surface, style.MARKING, flake, 0.09 * rink.scale)
    spread = 1.0 if skater["phase"] == Phase.FALLEN else min(0.45 + skater["down"] / GETTING_UP, 1)
    lying = pose._replace(heading=pose.heading + 1.2 + 0.25 * skater["speed"])
    suit, width = style.mix(style.lane_colour(lane), style.INK, 0.35), round(0.3 * rink.scale)
    for limb in _SPRAWL:
        ends = [_beside(rink, lying, spread * forwards, spread * left) for forwards, left in limb]
        pygame.draw.aaline(surface, suit, ends[0], ends[1], max(width, 1))


@lru_cache(maxsize=256)
def _body_sprite(lane: int, lean: float, scale: float) -> pygame.Surface:
    """A skater heading right; `lean` from -1 to 1 throws the blades to the outside of the turn."""
    side = max(round(3.4 * scale), 2)
    metre = scale * SPRITE_ZOOM
    suit = style.mix(style.lane_colour(lane), style.INK, 0.35)
    large = pygame.Surface((side * SPRITE_ZOOM,) * 2, pygame.SRCALPHA)
    large.fill((*suit, 0))

    def at(forwards: float, left: float) -> tuple[float, float]:
        return large.width / 2 + forwards * metre, large.height / 2 - left * metre

    for foot in (-0.2, 0.2):
        blade = foot - lean * (LEAN_REACH + 0.2)
        pygame.draw.line(large, suit, at(-0.4, foot), at(-0.8, blade), round(0.22 * metre))
        pygame.draw.line(large, style.INK, at(-0.5, blade), at(-1.1, blade), round(0.1 * metre))
    pygame.draw.polygon(large, suit, [at(*corner) for corner in _BODY])
    return pygame.transform.smoothscale(large, (side, side))


def _draw_tag(
    surface: pygame.Surface,
    rink: RinkMap,
    poses: list[Pose],
    seat: int,
    name: str,
    human: bool,
    inside: bool,
) -> None:
    """Inside or outside the track, beyond any skater there."""
    side, pose = 1 if inside else -1, poses[seat]
    crowd = 0.0  # m to that side of the furthest skater who is level
    for other in poses:
        place = complex(other.x - pose.x, other.y - pose.y) * cmath.rect(1, -pose.heading)
        if abs(place.imag) < WIDEST_PACK:
            crowd = max(crowd, side * place.imag * min(max(4 - abs(place.real), 0), 1))
    tag = pygame.Rect(0, 0, (0.5 * min(len(name), 15) + 0.9) * rink.scale, 1.25 * rink.scale)
    along_x, along_y = abs(math.cos(pose.heading)), abs(math.sin(pose.heading))
    reach = crowd + 1.2 + (along_x * tag.height + along_y * tag.width) / 2 / rink.scale
    tag.center = _beside(rink, pose, 0, side * reach)
    tag.clamp_ip(rink.area)
    pygame.draw.aaline(surface, style.INK, _beside(rink, pose, 0, side * 0.7), tag.center)
    fill, ink = (style.ACCENT, style.INK) if human else (style.INK, style.TEXT)
    style.draw_box(surface, fill, tag, tag.height)
    style.write(surface, name, 0.85 * rink.scale, ink, True, tag.width, center=tag.center)
