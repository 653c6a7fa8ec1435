"""Draws the skaters on the ice, with their blade marks, spray and slipstreams."""

import cmath
import math

import numpy as np
import pygame
from pygame import Surface

from game.recordings.replay import Replay
from game.recordings.strides import pushing, strides
from game.rink.state import TICK, Phase
from game.ui import style
from game.ui.views.figure import HAND_DOWN, Figure
from game.ui.views.poses import Pose
from game.ui.views.rink import RinkMap

MIN_SCALE, MIN_HELMET = 21.0, 7.0  # px/m and px at 1280×720; skaters are never drawn smaller
DRAFT_SHOWN = 0.08  # the fraction of drag saved from which the slipstream is drawn
FLAKES = 9
SNOW = (255, 255, 255)


def draw_skaters(
    surface: Surface, rink: RinkMap, unit: float, replay: Replay, time: float, poses: list[Pose]
) -> None:
    tick, _ = replay.tick_at(time)
    lanes, scale = replay.header.lanes, max(rink.scale, MIN_SCALE * unit)
    near = surface.get_clip().inflate(6 * scale, 6 * scale)
    figures = {
        seat: Figure(surface, pose, centre, scale)
        for seat, pose in enumerate(poses)
        if near.collidepoint(centre := rink.point(pose.x, pose.y))
    }
    for figure in figures.values():
        figure.draw_shadow()
    for seat, figure in figures.items():
        skater = replay.states[tick, seat]
        _draw_spray(figure, poses[seat], time)
        if skater["shelter"] > DRAFT_SHOWN and skater["phase"] == Phase.RACING:
            _draw_slipstream(figure, skater["shelter"], time)
    # Draw from the front of the pack to the back, so a follower's head covers the blades ahead.
    draw_order = sorted(figures, key=lambda seat: (not poses[seat].sprawl, -poses[seat].progress))
    for seat in draw_order:
        figures[seat].draw_body(lanes[seat], replay.header.entries[seat].suit)
    for seat in draw_order:
        figures[seat].draw_helmet(lanes[seat], MIN_HELMET * unit)
        if replay.states["impact"][max(tick - 2, 0) : tick + 1, seat].any():
            pygame.draw.aacircle(surface, style.ALARM, figures[seat].at(0), 0.9 * scale, 2)


def draw_blade_marks(
    surface: Surface, rink: RinkMap, replay: Replay, time: float, trail: float
) -> None:
    """Draw a mark in the skater's colour for each stroke of the last `trail` seconds."""
    tick, _ = replay.tick_at(time)
    first = max(tick - round(trail / TICK), 0)
    states = replay.states[first : tick + 1]
    strokes, part = np.divmod(2 * strides(replay.states[: tick + 1])[first:], 1)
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


def _draw_slipstream(figure: Figure, shelter: float, time: float) -> None:
    """Draw streaks of air beside a drafting skater. The more drag is saved, the longer they are."""
    drift = 2.5 * time % 1
    for side in (-1j, 1j):
        front = 0.7 - 0.9 * drift + side * (0.5 + 0.12 * drift)
        shade = style.mix(style.ICE, style.GOOD, 0.9 * math.sin(math.pi * drift))
        ends = figure.at(front), figure.at(front - 2.5 * shelter + side * shelter / 3)
        pygame.draw.aaline(figure.surface, shade, *ends, max(round(0.04 * figure.scale), 1))
