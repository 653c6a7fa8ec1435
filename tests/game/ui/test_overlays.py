"""Nothing on the ice hides a skater, and nobody near is out of sight."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from benchmarks.overlays import FIRST_SEED, SIZE, faults_in, race_of
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.settings.camera_view import CameraView
from game.ui.views.figure import Figure
from game.ui.views.look import Look
from game.ui.views.poses import Pose
from game.ui.views.race import RaceView
from game.ui.views.space import Space


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


@pytest.fixture(scope="module", params=[FIRST_SEED - 6, FIRST_SEED - 3], ids=["watched", "played"])
def race(request, config):
    return race_of(config, request.param)


@pytest.mark.parametrize("shot", [CameraView.FOLLOW, CameraView.RINK])
def test_nothing_is_covered_and_a_tag_is_nearest_its_own_skater(race, shot):
    replay, look = race
    view, overlaps = RaceView(replay.header, SIZE, 1, 1, replace(look, shot=shot)), []
    for time in np.linspace(0, replay.duration - 1, 25):
        faults = faults_in(view, replay, time)
        overlaps.append(faults.pop("bodies overlap"))
        assert not any(faults.values()), (time, faults)
        points = [view.camera.point(*pose[:2]) for pose in view.ice.poses]
        for name, box in view.space.overlays.items():
            assert view.ice_area.contains(box)
            if name[0] == "tag":
                assert np.hypot(*(np.array(points) - box.center).T).argmin() == name[-1]
    assert sum(overlaps) <= 1


@pytest.mark.parametrize("skaters", [5, 8])
@pytest.mark.parametrize("lane", [1, 5])
@pytest.mark.parametrize("distance", [500, 1000])
def test_a_player_sees_every_lane_at_the_start(config, skaters, lane, distance):
    replay = LiveRace(
        Lineup(distance, 0, lane, difficulty="easy", skaters=skaters), config
    ).replay()
    view = RaceView(replay.header, SIZE, 1, 1, Look(shot=CameraView.FOLLOW, is_played=True))
    view.draw(pygame.Surface(SIZE), replay, 0)
    assert [view.ice_area.contains(box) for box in view.ice.boxes.values()] == [True] * skaters


@pytest.mark.parametrize("heading", [0, 0.8, 2, 4])
@pytest.mark.parametrize("stride", [0, 0.3, 0.6])
@pytest.mark.parametrize("scale", [14, 44])
def test_a_skaters_rectangle_holds_all_that_is_drawn_of_them(heading, stride, scale):
    sheet = pygame.Surface((200, 200), pygame.SRCALPHA)
    figure = Figure(sheet, Pose(0, 0, heading, 1.5, 12, stride, 1), (100, 100), scale)
    figure.draw_body(1)
    figure.draw_helmet(1, 7)
    assert figure.box(7).contains(sheet.get_bounding_rect())


def test_an_overlay_keeps_its_place_while_that_is_free():
    space, places = Space(), [pygame.Rect(0, 0, 9, 9), pygame.Rect(20, 0, 9, 9)]
    taken = []
    for skaters in ([], places[:1], [], places[1:], places):
        space.clear()
        space.skaters += skaters
        taken.append(space.take("tag", places))
    assert taken == [places[0], places[1], places[1], places[0], None]
