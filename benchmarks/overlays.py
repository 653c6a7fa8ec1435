"""`python -m benchmarks.overlays COUNT`: how often something on the ice hides something else.

The races take turns at being watched with the thinking shown, and played.
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame

from agents.pilots import register_pilots
from benchmarks.key_player import sitter, skate
from benchmarks.window import scratch_window
from game.coaching.thinking import Thinker
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.replay import Replay
from game.rink.state import TICK
from game.settings.camera_view import CameraView
from game.settings.config import Config
from game.settings.config_file import load_config
from game.ui.views.figure import Figure
from game.ui.views.look import Look
from game.ui.views.poses import Pose
from game.ui.views.race import RaceView
from game.ui.views.skaters import figures_of

FIRST_SEED, FRAMES = 600_000, 60  # the frames are spread over each race
SIZE = 1280, 676  # px of the default window, above its key bar
NEAR = 5.0  # m
MAGNIFIED = 44  # px/m
SHARED = 0.1  # of a body's pixels, from which two bodies count as overlapping


def faults_in(view: RaceView, replay: Replay, time: float) -> dict[str, bool]:
    """Draw a frame as the window does, and say what is wrong with it."""
    view.draw(pygame.Surface(SIZE), replay, time)
    if time < 3.5:
        view.announce(
            pygame.Surface(SIZE), *(("", "You reacted in 0.25 s") if time else ("Go", ""))
        )
    ice, boxes = view.ice, list(view.space.overlays.values())
    own, unseen = ice.poses[view.watched_seat], False
    for lane, pose in zip(replay.header.lanes, ice.poses, strict=True):
        near = not time or np.hypot(pose.x - own.x, pose.y - own.y) < NEAR
        shown = ice.area.collidepoint(ice.camera.point(pose.x, pose.y))
        unseen |= near and not shown and ("arrow", ice.area.left, lane) not in view.space.overlays
    return {
        "a skater is covered": any(box.collidelist(view.space.skaters) >= 0 for box in boxes),
        "overlays meet": any(one.colliderect(other) for one, other in combinations(boxes, 2)),
        "a near rival is not shown": bool(unseen),
        "bodies overlap": _bodies_overlap(view),
    }


def _bodies_overlap(view: RaceView) -> bool:
    """Each close pair is drawn again, magnified, since a small body has too few pixels to judge."""
    ice = view.ice
    figures = figures_of(pygame.Surface(SIZE), ice.camera, ice.unit, ice.poses)

    def mask_of(seat: int, middle: Pose) -> pygame.Mask:
        sheet, pose = (
            pygame.Surface((6 * MAGNIFIED, 6 * MAGNIFIED), pygame.SRCALPHA),
            ice.poses[seat],
        )
        centre = MAGNIFIED * (3 + pose.x - middle.x), MAGNIFIED * (3 - pose.y + middle.y)
        figure = Figure(sheet, pose, centre, MAGNIFIED * figures[seat].scale / ice.camera.scale)
        figure.draw_body(1, None)
        figure.draw_helmet(1, 0)
        return pygame.mask.from_surface(sheet)

    for pair in combinations(ice.boxes, 2):
        if ice.boxes[pair[0]].colliderect(ice.boxes[pair[1]]):
            one, other = (mask_of(seat, ice.poses[pair[0]]) for seat in pair)
            if one.overlap_area(other, (0, 0)) > SHARED * min(one.count(), other.count()):
                return True
    return False


def race_of(config: Config, seed: int) -> tuple[Replay, Look]:
    lineup = Lineup((500, 1000, 1500)[seed % 3], seed)
    if seed % 2:
        race = LiveRace(replace(lineup, difficulty="medium"), config)
        return skate(race, sitter), Look(is_played=True)
    return LiveRace(replace(lineup, named=True), config).run(), Look(thinker=Thinker())


def main(count: int) -> None:
    register_pilots()
    config, faults = load_config(), {shot: Counter[str]() for shot in CameraView}
    with scratch_window(config):
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            replay, look = race_of(config, seed)
            for shot in CameraView:
                own = Look() if shot == CameraView.PACK else look  # or it would become FOLLOW
                view = RaceView(
                    replay.header, SIZE, 1, config.display.trail, replace(own, shot=shot)
                )
                for time in np.linspace(0, replay.duration - TICK, FRAMES):
                    faults[shot].update(
                        {n: int(f) for n, f in faults_in(view, replay, time).items()}
                    )
    for shot, counts in faults.items():
        shares = (f"{name} {frames / count / FRAMES:.2%}" for name, frames in counts.items())
        print(f"{shot.value}: {', '.join(shares)}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
