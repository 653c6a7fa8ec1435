"""Draws one skater from above. A joint is a complex number: metres forwards + 1j × metres left."""

import cmath
import math
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui import draw, style
from game.ui.views.poses import Pose

HELMET = 0.19  # m, the radius; it is larger than life so that the number can be read
BLADE = 0.43  # m
TRUNK, GIRTH = 0.74, 0.46  # m from the hips to the head's centre, and across the shoulders
LUNGE_REACH = 0.85  # m from the skater to the blade's tip in a lunge for the line
# the lean in g at which the legs cross over, and a hand touches the ice
STEEP, HAND_DOWN = 0.8, 1.45
FIRST_PALE = 5  # From this lane on the colours are alike, so suits get pale legs and a dark stripe.
PALENESS = 0.4
SHADOW = style.mix(style.ICE, style.PADDING, 0.17)
GLOVE = (250, 250, 252)


class Joints(NamedTuple):
    head: complex
    neck: complex
    hips: complex
    arms: list[tuple[complex, complex, complex]]  # shoulder, elbow and hand; the left one first
    legs: list[tuple[complex, complex, complex]]  # hip, knee and boot
    blades: list[complex]  # the direction of each blade


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0.0), 1.0)


def _towards(start: complex, end: complex, share: float) -> complex:
    return start + share * (end - start)


def joints_of(pose: Pose) -> Joints:
    if pose.sprawl:
        return _sprawled(pose)
    tilt, cycle = math.sin(math.atan(pose.lean)), math.tau * pose.stride
    crossing, reach = _ramp(pose.lean, STEEP / 2, STEEP * 1.4), _ramp(pose.effort, -0.2, 0.9)
    reach *= _ramp(pose.effort, 0, 0.3)
    sway = -0.07j * reach * math.sin(cycle) * (1 - crossing)
    hips = -0.27 + 0.02j * tilt + sway - 0.08 * pose.lunge
    neck = 0.24 + 0.2j * tilt + sway - 0.25 * pose.lunge
    legs, blades, arms = [], [], []
    for side in (1, -1):
        stroke = side * math.sin(cycle)
        push = reach * _ramp(stroke, -0.4, 1) ** 1.5
        trailing = reach * max(-side * math.cos(cycle), 0)
        straight = complex(-0.4 - 0.14 * push - 0.26 * trailing, side * (0.16 + 0.56 * push))
        # In a corner both legs push outwards, and the right one steps over the left.
        crossed = complex(-0.3 - 0.14 * side - 0.3 * push, 0.08 * side - 0.04 - 0.36 * push)
        boot = _towards(straight, crossed, crossing) - 0.34j * tilt
        lunging = LUNGE_REACH - BLADE / 2 - 0.27j if side < 0 else -0.55 + 0.2j
        boot = _towards(boot, lunging, pose.lunge)
        hip = hips + 0.1j * side
        knee = (hip + boot) / 2 + (0.3 * (1 - push) + 0.07j * side) * (1 - pose.lunge)
        legs.append((hip, knee, boot))
        blades.append(cmath.rect(1, 0.45 * side * push * (1 - crossing) * (1 - pose.lunge)))

        shoulder = neck - 0.04 + 0.17j * side
        swing = _ramp(pose.effort, 0.8, 0.95) if side > 0 else _ramp(pose.effort, 0.65, 0.8)
        swung = shoulder + complex(-0.05 - 0.42 * stroke, side * (0.17 + 0.12 * stroke))
        hand = _towards(hips + 0.08 + 0.05j * side, swung, max(swing, 1 - _ramp(pose.speed, 0, 2)))
        if side > 0:
            on_the_ice = _ramp(pose.lean, HAND_DOWN - 0.3, HAND_DOWN)
            hand = _towards(hand, shoulder + 0.16 + 0.42j, on_the_ice)
        hand = _towards(hand, shoulder + 0.34 + 0.56j * side, pose.cheer)
        arms.append((shoulder, (shoulder + hand) / 2 + 0.11j * side, hand))
    return Joints(neck + 0.23 + 0.05j * tilt, neck, hips, arms, legs, blades)


def _sprawled(pose: Pose) -> Joints:
    """Return a fallen skater's joints. They spin as they slide, and draw in their limbs to get
    up."""
    turn = cmath.rect(1, (1.2 + 0.25 * pose.speed) * _ramp(pose.sprawl, 0.4, 1))

    def limb(root: complex, middle: complex, end: complex) -> tuple[complex, complex, complex]:
        return turn * root, turn * (root + pose.sprawl * middle), turn * (root + pose.sprawl * end)

    arms = [limb(0.25 + 0.17j, 0.1 + 0.28j, 0.36 + 0.42j), limb(0.25 - 0.17j, -0.3j, -0.2 - 0.52j)]
    legs = [
        limb(-0.25 + 0.1j, -0.36 + 0.24j, -0.78 + 0.2j),
        limb(-0.25 - 0.1j, -0.4 - 0.14j, -0.7 - 0.44j),
    ]
    return Joints(0.5 * turn, 0.28 * turn, -0.25 * turn, arms, legs, [turn * (0.3 + 0.95j)] * 2)


class Figure:
    """Draws a pose on a surface, around the pixel `centre`, at `scale` px/m."""

    def __init__(
        self, surface: Surface, pose: Pose, centre: tuple[float, float], scale: float
    ) -> None:
        self.surface, self.scale, self.joints = surface, scale, joints_of(pose)
        self._centre, self._turn = complex(*centre), cmath.rect(scale, pose.heading)

    def at(self, joint: complex, shift: complex = 0) -> tuple[float, float]:
        """Return a joint's pixel. `shift` moves it in metres to the right and down the screen."""
        place = self._centre + (joint * self._turn).conjugate() + shift * self.scale
        return place.real, place.imag

    def box(self, least_helmet: float) -> Rect:
        """Return a rectangle around the whole skater, whose helmet is as in `draw_helmet`."""
        joints = self.joints
        ends = joints.head, joints.hips, *(j for limb in (*joints.arms, *joints.legs) for j in limb)
        xs, ys = zip(*map(self.at, ends), strict=True)
        edge = 2 + max(BLADE / 2 * self.scale, 1.13 * least_helmet)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(
            2 * edge, 2 * edge
        )

    def _stroke(
        self, colour: style.Colour, width: float, *joints: complex, shift: complex = 0
    ) -> None:
        """Draw a line with round ends that is `width` metres wide."""
        points, pixels = [self.at(joint, shift) for joint in joints], width * self.scale
        draw.line(self.surface, colour, points, pixels, rounded=pixels > 2.5)

    def draw_shadow(self) -> None:
        joints = self.joints
        self._stroke(SHADOW, 0.44, joints.hips, joints.head, shift=0.13 + 0.17j)
        for hip, _, boot in joints.legs:
            self._stroke(SHADOW, 0.18, hip, boot, shift=0.06 + 0.08j)

    def draw_body(self, lane: int, club: style.Colour | None = None) -> None:
        """Draw the body in the lane's colour. A `club` colour is used for the arms and legs."""
        joints, suit = self.joints, style.lane_colour(lane)
        dark = style.mix(suit, style.INK, 0.62)
        legs = dark if lane < FIRST_PALE else style.mix(suit, GLOVE, 0.35)
        stripe = GLOVE if lane < FIRST_PALE else style.INK
        legs, arms = club or legs, club or style.mix(suit, style.INK, 0.3)
        # This outline separates overlapping skaters.
        self._stroke(style.ICE, 0.44, joints.hips, joints.neck)
        for (hip, knee, boot), way in zip(joints.legs, joints.blades, strict=True):
            self._stroke(style.INK, 0.03, boot - way * BLADE / 2, boot + way * BLADE / 2)
            self._stroke(style.INK, 0.1, boot - way * 0.07, boot + way * 0.09)
            self._stroke(legs, 0.11, knee, boot)
            self._stroke(legs, 0.18, hip, knee)
        along = (joints.neck - joints.hips) / abs(joints.neck - joints.hips)
        for colour, edge in ((dark, 0.05), (suit, 0)):
            self._stroke(colour, 0.25 + edge, joints.hips, joints.neck)
            for middle, half in ((joints.hips, 0.045), (joints.neck - 0.07 * along, 0.085)):
                across = 1j * half * along
                self._stroke(colour, 0.25 + edge, middle - across, middle + across)
        self._stroke(style.mix(suit, stripe, 0.65), 0.07, joints.hips, joints.neck)
        for arm in joints.arms:
            self._stroke(arms, 0.1, *arm)
            self._stroke(GLOVE if self.scale > 25 else dark, 0.085, arm[-1])

    def draw_resting(self, lane: int) -> None:
        """Draw a relay's skater who is inside the blocks: plain and pale, unlike the racers."""
        joints, suit = self.joints, style.mix(style.lane_colour(lane), style.INFIELD, PALENESS)
        for limb in (*joints.legs, *joints.arms):
            self._stroke(suit, 0.13, *limb)
        self._stroke(suit, 0.32, joints.hips, joints.neck)
        self._stroke(style.lane_colour(lane), 2 * HELMET, joints.head)

    def draw_helmet(self, lane: int, least: float) -> None:
        """Draw the helmet with a radius of at least `least` px."""
        centre, radius = self.at(self.joints.head), max(HELMET * self.scale, least)
        pygame.draw.aacircle(self.surface, style.INK, centre, radius * 1.13)
        draw.helmet(self.surface, lane, centre, radius)
