"""Draws an inset of a fallen skater, or else of the first or the second, if out of view."""

import numpy as np
from pygame import Surface

from game.recordings.replay import Replay
from game.recordings.standings import racing_order
from game.rink.state import NOBODY, Phase
from game.settings.camera_view import CameraView
from game.ui import draw, style
from game.ui.views.ice import IceView
from game.ui.views.space import CORNERS, Space, anchored

SIZE, FRAME, FOOT = (210, 130), 3, 18  # px at 1280×720


def draw_inset(
    surface: Surface, ice: IceView, space: Space, unit: float, replay: Replay, time: float
) -> None:
    skaters, poses = replay.states[replay.tick_at(time)[0]], ice.poses
    labels = dict.fromkeys(np.flatnonzero(skaters["down"]).tolist(), "FALLEN")
    for seat, label in zip(racing_order(skaters), ("THE LEAD", "THE CHASE"), strict=False):
        if skaters["phase"][seat] == Phase.RACING:
            labels.setdefault(seat, label)
    in_view = ice.area.inflate(ice.camera.scale, ice.camera.scale)
    unseen = (n for n in labels if not in_view.collidepoint(ice.camera.point(*poses[n][:2])))
    if (seat := next(unseen, NOBODY)) == NOBODY:
        return
    inside = ice.area.inflate(-10 * unit, -10 * unit)
    if not (
        box := space.take("inset", anchored((SIZE[0] * unit, SIZE[1] * unit), inside, CORNERS))
    ):
        return
    frame, ink = (style.ALARM, style.INK) if skaters["down"][seat] else (style.PADDING, style.TEXT)
    surface.fill(frame, box)
    area = box.inflate(-2 * FRAME * unit, -2 * FRAME * unit)
    area.height -= round((FOOT - FRAME) * unit)
    inset = IceView(replay.header, area, unit, CameraView.PACK)
    inset.aim(poses, seat, seat)
    inset.draw(surface, replay, time, 0.0)
    foot = box.centerx, box.bottom - FOOT * unit / 2
    draw.text(surface, labels[seat], 13 * unit, ink, bold=True, center=foot)
