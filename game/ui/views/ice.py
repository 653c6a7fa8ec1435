"""Draws the ice through a camera that shows the whole rink, the pack, or one skater."""

import cmath
import math

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.replay import Header, Replay
from game.settings.camera_view import CameraView
from game.ui import style
from game.ui.views.arena import arena_of
from game.ui.views.poses import Pose
from game.ui.views.rink import RinkMap
from game.ui.views.skaters import draw_blade_marks, draw_skaters

# px/m of a close-up at 1280×720. A follower needs room for the pursuer and for the corner ahead.
SCALES = {CameraView.PACK: 44.0, CameraView.FOLLOW: 37.0}
NEAR = 45  # px at 1280×720 within which a click selects a skater
PACK_LENGTH = 12.0  # m behind the leader beyond which the pack camera ignores a skater
AHEAD = 0.62  # how far the camera looks ahead of a followed skater, in halves of the picture
KEPT, LET_GO = 5.0, 8.0  # m from a followed skater between which a rival is let out of view
EDGE = 1.1  # m between a skater who is kept in view and the picture's edge
AWAY = 4.0  # m/s below which a skater has hardly started, and the whole line is kept in view


class IceView:
    def __init__(self, header: Header, area: Rect, unit: float, shot: CameraView) -> None:
        self.area, self.unit, self.shot = area, unit, shot
        close = SCALES[shot] * unit if shot in SCALES else None
        self.camera = RinkMap(header.conditions.track, area, close)
        self._arena = arena_of(self.camera, header.distance, max(header.lanes))
        self._lanes, self.poses = header.lanes, list[Pose]()
        self.boxes: dict[int, Rect] = {}  # by seat, around each skater who was last drawn

    def aim(self, poses: list[Pose], seat: int, focus: int | None = None) -> None:
        """Point the camera. It follows `seat` in the follow shot, and centres on `focus` if that is
        given. It has no memory, so a moment looks the same whether it was played to or sought."""
        self.poses = poses
        if self.shot == CameraView.RINK:
            return
        target = (
            self._with_neighbours(self._ahead_of(poses[seat]), poses[seat])
            if self.shot == CameraView.FOLLOW
            else _middle_of_pack(poses)
        )
        if focus is not None:
            target = complex(poses[focus].x, poses[focus].y)
        rink, scale = self.camera.area, self.camera.scale
        spare = (pygame.Vector2(rink.size) - self.area.size) / 2
        x = pygame.math.clamp(target.real * scale, -max(spare.x, 0), max(spare.x, 0))
        y = pygame.math.clamp(target.imag * scale, -max(spare.y, 0), max(spare.y, 0))
        rink.center = round(self.area.centerx - x), round(self.area.centery + y)

    def skaters(self) -> dict[int, tuple[float, float]]:
        """Return each lane's position in metres, as it was when the camera was last aimed."""
        return {lane: (p.x, p.y) for lane, p in zip(self._lanes, self.poses, strict=False)}

    def seat_at(self, point: tuple[int, int]) -> int | None:
        distances = [math.dist(point, self.camera.point(p.x, p.y)) for p in self.poses]
        near = self.area.collidepoint(point) and min(distances, default=math.inf) < NEAR * self.unit
        return int(np.argmin(distances)) if near else None

    def _ahead_of(self, pose: Pose) -> complex:
        """Return a point ahead of the skater and towards the corner. It depends on their position
        and not on their heading, so that steering does not shake the picture."""
        half = self.camera.track.straight / 2
        outwards = complex(pose.x - half * np.tanh(pose.x / half), pose.y)
        way = cmath.rect(AHEAD, cmath.phase(outwards) + 1.8) * min(0.3 + pose.speed / 10, 1)
        reach = complex(way.real * self.area.width, way.imag * self.area.height) / 2
        return complex(pose.x, pose.y) + reach / self.camera.scale

    def _with_neighbours(self, target: complex, pose: Pose) -> complex:
        """Move the target as little as it takes to show the skater and the rivals near them."""
        offsets = np.array([other[:2] for other in self.poses]) - pose[:2]
        distances = np.hypot(*offsets.T) * min(0.5 + pose.speed / AWAY / 2, 1)
        points = pose[:2] + offsets * np.interp(distances, (KEPT, LET_GO), (1, 0))[:, None]
        half = np.array(self.area.size) / 2 / self.camera.scale - EDGE
        least, most = points.max(0) - half, points.min(0) + half
        middle = (least + most) / 2  # for when they do not all fit
        aim = np.clip((target.real, target.imag), np.fmin(least, middle), np.fmax(most, middle))
        return complex(*np.clip(aim, pose[:2] - half.clip(0), pose[:2] + half.clip(0)))

    def draw_ice(self, surface: Surface) -> None:
        if not self.camera.area.contains(self.area):
            surface.fill(style.BACKGROUND, self.area)
        surface.blit(self._arena, self.camera.area)

    def draw_skaters(self, surface: Surface, replay: Replay, time: float, trail: float) -> None:
        draw_blade_marks(surface, self.camera, replay, time, trail)
        boxes = draw_skaters(surface, self.camera, self.unit, replay, time, self.poses)
        self.boxes = {seat: box for seat, box in boxes.items() if box.colliderect(self.area)}

    def draw(self, surface: Surface, replay: Replay, time: float, trail: float) -> None:
        """Draw the ice and the skaters, with nothing between them."""
        surface.set_clip(self.area)
        self.draw_ice(surface)
        self.draw_skaters(surface, replay, time, trail)
        surface.set_clip(None)


def _middle_of_pack(poses: list[Pose]) -> complex:
    behind = max(pose.progress for pose in poses) - np.array([pose.progress for pose in poses])
    weights = np.cos(np.pi / 2 * (behind / PACK_LENGTH).clip(max=1)) ** 2
    return complex(np.average([complex(pose.x, pose.y) for pose in poses], weights=weights))
