"""Draws the skaters on the ice, with their blade marks, spray and streaks of air."""

import cmath
import math

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.replay import Replay
from game.recordings.strides import pushing, strides_at
from game.rink.state import TICK, Phase
from game.sport.relay import TEAM_SIZE
from game.ui import style
from game.ui.views.figure import GIRTH, HAND_DOWN, TRUNK, Figure
from game.ui.views.poses import Pose, everyone_at
from game.ui.views.rink import RinkMap

MIN_SCALE, MIN_HELMET = 21.0, 7.0  # px/m and px at 1280×720; a skater with room is no smaller
SMALLEST = 0.55  # times life, however close two skaters come
LIMBS = 2.2  # times the room for their trunks that skaters need, to be drawn larger than life
DRAFT_SHOWN = 0.08  # the fraction of drag saved from which streaks of air are drawn
FAR = 6.0  # m beyond which no two skaters need be drawn smaller
FLAKES = 9
SNOW = (255, 255, 255)


def figures_of(
    surface: Surface, rink: RinkMap, unit: float, poses: list[Pose]
) -> dict[int, Figure]:
    """Return the skaters in or near the surface's clip, by seat. One who is very close to another
    is drawn a little smaller, so that their bodies do not overlap."""
    scale = max(rink.scale, MIN_SCALE * unit)
    near = surface.get_clip().inflate(6 * scale, 6 * scale)
    figures = {}
    for seat, pose in enumerate(poses):
        if near.collidepoint(centre := rink.point(pose.x, pose.y)):
            others = (o for o in poses if o is not pose and abs(o.x - pose.x) < FAR)
            room = min((_room_beside(pose, other) for other in others), default=math.inf)
            size = max(SMALLEST, min(room, 1), room / LIMBS)  # times life
            figures[seat] = Figure(surface, pose, centre, min(scale, size * rink.scale))
    return figures


def _room_beside(pose: Pose, other: Pose) -> float:
    """Return the size, as a multiple of life, at which the two skaters' trunks would touch."""
    apart = complex(other.x - pose.x, other.y - pose.y)
    heading = cmath.phase(cmath.rect(1, pose.heading) + cmath.rect(1, other.heading))
    apart *= cmath.rect(1, -heading)
    along, across = abs(apart.real), abs(apart.imag)
    if across * TRUNK >= along * GIRTH:  # side by side
        return across / GIRTH
    slack = TRUNK**2 - GIRTH**2
    return (along * TRUNK - math.sqrt((along * GIRTH) ** 2 - slack * across**2)) / slack


def draw_skaters(
    surface: Surface, rink: RinkMap, unit: float, replay: Replay, time: float, poses: list[Pose]
) -> dict[int, Rect]:
    """Return a rectangle around each skater on the track who was drawn. Its key is their seat, or
    is past the last seat for a relay's skater who is not racing."""
    tick, _ = replay.tick_at(time)
    states, entries = replay.states, list(replay.header.entries)
    keys = list(range(len(poses)))
    if replay.relay:
        states, poses = replay.relay.members, everyone_at(replay, time)
        entries = [entry for entry in entries for _ in range(TEAM_SIZE)]
        keys = list(range(len(keys), len(keys) + len(poses)))
        for seat, member in enumerate(replay.relay.racers_at(tick)):
            keys[member] = seat
    figures, skaters = figures_of(surface, rink, unit, poses), states[tick]
    for n in [n for n in figures if skaters["phase"][n] == Phase.ABSENT and not poses[n].sprawl]:
        figures.pop(n).draw_resting(entries[n].lane)
    for figure in figures.values():
        figure.draw_shadow()
    for n, figure in figures.items():
        _draw_spray(figure, poses[n], time)
        if skaters["shelter"][n] > DRAFT_SHOWN and skaters["phase"][n] == Phase.RACING:
            _draw_streaks(figure, skaters["shelter"][n], time)
    # Draw from the front of the pack to the back, so a follower's head covers the blades ahead.
    draw_order = sorted(figures, key=lambda n: (not poses[n].sprawl, -poses[n].progress))
    for n in draw_order:
        figures[n].draw_body(entries[n].lane, entries[n].suit)
    boxes, touched = {}, states["impact"][max(tick - 2, 0) : tick + 1].max(0)
    for n in draw_order:
        figure = figures[n]
        helmet = MIN_HELMET * min(unit, figure.scale / MIN_SCALE)
        figure.draw_helmet(entries[n].lane, helmet)
        boxes[keys[n]] = figure.box(helmet)
        if touched[n]:
            pygame.draw.aacircle(surface, style.ALARM, figure.at(0), 0.9 * figure.scale, 2)
    return boxes


def draw_blade_marks(
    surface: Surface, rink: RinkMap, replay: Replay, time: float, trail: float
) -> None:
    """Draw a mark in the skater's colour for each stroke of the last `trail` seconds."""
    tick, _ = replay.tick_at(time)
    first = max(tick - round(trail / TICK), 0)
    states = replay.states[first : tick + 1]
    strokes, part = np.divmod(
        2 * strides_at(replay, np.arange(first, tick + 1), states.shape[1]), 1
    )
    tilt = np.sin(np.arctan(states["lean"].cumsum(0) / np.arange(1, len(states) + 1)[:, None]))
    aside = (1 - 2 * (strokes % 2)) * 0.4 * part * pushing(states) * (1 - tilt) - 0.3 * tilt
    xs = states["x"] - aside * np.sin(states["heading"])
    ys = states["y"] + aside * np.cos(states["heading"])
    width = max(round(0.04 * rink.scale), 1)
    for seat, lane in enumerate(replay.header.lanes):
        points = list(map(rink.point, xs[:, seat].tolist(), ys[:, seat].tolist()))
        for n in np.flatnonzero(np.diff(strokes[:, seat]) == 0).tolist():
            shade = style.mix(style.ICE, style.lane_colour(lane), 0.1 + 0.45 * n / len(points))
            pygame.draw.aaline(surface, shade, points[n], points[n + 1], width)


def _draw_spray(figure: Figure, pose: Pose, time: float) -> None:
    """Draw the ice spray from the blades at full lean, or from a fallen skater's slide."""
    if pose.sprawl:
        source, flight, count = 0j, -0.22 * pose.speed + 0j, round(2 * pose.speed)
    else:
        source, flight = figure.joints.legs[1][2], -0.9 - 0.55j
        count = FLAKES if pose.lean > HAND_DOWN else 0
    for n in range(count):
        age = (3 * time + n / count) % 1
        flake = figure.at(source + flight * age * cmath.rect(1, 0.45 * math.sin(7.3 * n)))
        size = (0.07 + 0.06 * pose.sprawl) * figure.scale * (1 - 0.6 * age)
        pygame.draw.aacircle(figure.surface, SNOW, flake, size)


def _draw_streaks(figure: Figure, shelter: float, time: float) -> None:
    """Draw streaks of air beside a drafting skater. The more drag is saved, the longer they are."""
    drift = 2.5 * time % 1
    for side in (-1j, 1j):
        front = 0.7 - 0.9 * drift + side * (0.5 + 0.12 * drift)
        shade = style.mix(style.ICE, style.GOOD, 0.9 * math.sin(math.pi * drift))
        ends = figure.at(front), figure.at(front - 2.5 * shelter + side * shelter / 3)
        pygame.draw.aaline(figure.surface, shade, *ends, max(round(0.04 * figure.scale), 1))
