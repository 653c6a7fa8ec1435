"""Draws the slipstream behind each skater, which is where a follower meets less drag."""

import numpy as np
from pygame import Surface, gfxdraw

from game.recordings.replay import Replay
from game.rink.state import Phase
from game.ui import style
from game.ui.views.ice import IceView

POINTS = 6  # along each side
LAYERS = 1.0, 0.66, 0.33  # shares of the reach. They add up, so the best shelter is the darkest
TINT = (*style.GOOD, 26)
SLOWEST = 4.0  # m/s below which there is little to save
RECENT = 16  # ticks in which a skater at that speed leaves the whole slipstream


def draw_slipstreams(surface: Surface, ice: IceView, replay: Replay, time: float) -> None:
    tick, physics = replay.tick_at(time)[0], replay.header.conditions.physics
    past, camera = replay.states[max(tick - RECENT, 0) : tick][::-1], ice.camera
    near = ice.area.inflate([2 * physics.draft_reach * camera.scale] * 2)
    shares = np.outer(LAYERS, np.linspace(0, 1, POINTS))
    widths = 0.7 * physics.draft_width * np.sqrt(1 - shares[0] ** 2 * 0.9) * camera.scale
    for seat, pose in enumerate(ice.poses):
        racing = replay.states["phase"][tick, seat] == Phase.RACING and not pose.sprawl
        if not (
            racing and tick and pose.speed > SLOWEST and near.collidepoint(camera.point(*pose[:2]))
        ):
            continue
        metres = np.append(complex(*pose[:2]), past["x"][:, seat] + 1j * past["y"][:, seat])
        track = complex(*camera.point(0, 0)) + camera.scale * metres.conj()
        behind = np.append(0, abs(np.diff(track)).cumsum()) / camera.scale
        middles = np.interp(shares * physics.draft_reach, behind, track)
        aside = 1j * widths * np.exp(1j * np.angle(np.gradient(middles, axis=1)))
        for outline in np.hstack([middles + aside, (middles - aside)[:, ::-1]]).tolist():
            gfxdraw.filled_polygon(surface, [(at.real, at.imag) for at in outline], TINT)
