"""Draws a small map of the whole rink, which is shown beside a close-up."""

import pygame
from pygame import Rect, Surface

from game.recordings.replay import Header
from game.ui import style
from game.ui.views.arena import arena_of
from game.ui.views.ice import IceView
from game.ui.views.rink import RinkMap


class Overview:
    def __init__(self, header: Header, area: Rect, unit: float) -> None:
        self.header, self.unit = header, unit
        self.rink = RinkMap(header.conditions.track, area)
        self._arena = arena_of(self.rink, header.distance, max(header.lanes))

    def draw(self, surface: Surface, ice: IceView) -> None:
        """Draw the map, with a frame around the part that `ice` shows."""
        rink, poses = self.rink, ice.poses
        surface.blit(self._arena, rink.area)
        ice_box = rink.box(rink.track.rink_length - 2, rink.track.rink_width - 2)
        seen = Rect((0, 0), pygame.Vector2(ice.area.size) * rink.scale / ice.camera.scale)
        seen.center = rink.point(*ice.camera.coordinates(ice.area.center))
        pygame.draw.rect(surface, style.PADDING, seen.clip(ice_box), 1, round(16 * self.unit))
        for seat in sorted(range(len(poses)), key=lambda seat: poses[seat].progress):
            centre = rink.point(poses[seat].x, poses[seat].y)
            colour = style.lane_colour(self.header.lanes[seat])
            pygame.draw.aacircle(surface, style.INK, centre, 4.6 * self.unit)
            pygame.draw.aacircle(surface, colour, centre, 3.6 * self.unit)
