import numpy as np
import pytest

from game.road.observation import RoadObservations, bars, stacked
from game.road.race import RoadRaces
from game.road.rules import Move

SPRINT, LEFT, STRAIGHT, RIGHT = Move


def placed(rules, player, rival):
    """One race with each rider at (row, column, energy)."""
    races = RoadRaces(rules, 1)
    races.riders[["row", "column", "energy"]][0] = [player, rival]
    races.history[0, 0] = races.riders[0]
    return races


def after(rules, player, rival, *moves):
    races = placed(rules, player, rival)
    races.step([moves])
    return races.riders[["row", "column", "energy"]][0].tolist()


@pytest.fixture
def rules(config):
    return config.road.course.rules()


@pytest.mark.parametrize(
    ("move", "player", "rival"),
    [
        (SPRINT, (2, 3, 0), (12, 3, 0)),
        (LEFT, (1, 1, 1), (11, 2, 1)),
        (STRAIGHT, (1, 3, 1), (11, 3, 1)),
        (RIGHT, (1, 5, 1), (11, 4, 1)),
    ],
)
def test_the_four_moves(rules, move, player, rival):
    assert after(rules, (0, 3, 1), (10, 3, 1), move, move) == [player, rival]


def test_walls_clamp_and_an_empty_sprint_is_one_row(rules):
    assert after(rules, (0, 1, 0), (9, 7, 0), LEFT, RIGHT) == [(1, 0, 0), (10, 7, 0)]
    assert after(rules, (0, 1, 0), (9, 7, 0), SPRINT, SPRINT) == [(1, 1, 0), (10, 7, 0)]


def test_the_slipstream_lies_behind_the_rival(rules):
    picture = [
        "".join(
            str(after(rules, (row, column, 0), (5, 3, 0), STRAIGHT, STRAIGHT)[0][2])
            for column in range(8)
        )
        for row in (6, 5, 4, 3, 2)
    ]
    assert picture == ["00000000", "00000000", "00222000", "00111000", "00000000"]


def test_only_in_a_duel_does_the_rival_draft_and_step_as_far(config, rules):
    duel = config.road.course.rules(duel=True)
    assert after(rules, (5, 3, 0), (4, 1, 0), STRAIGHT, RIGHT)[1] == (5, 2, 0)
    assert after(duel, (5, 3, 0), (4, 1, 0), STRAIGHT, RIGHT)[1] == (5, 3, 2)


@pytest.mark.parametrize(
    ("moves", "duel", "result"),
    [
        ((SPRINT, STRAIGHT), False, 1),
        ((STRAIGHT, STRAIGHT), False, -1),
        ((STRAIGHT, STRAIGHT), True, 0),
        ((STRAIGHT, SPRINT), True, -1),
    ],
)
def test_the_finish(config, moves, duel, result):
    races = placed(config.road.course.rules(duel), (30, 0, 1), (30, 0, 1))
    assert not races.over[0]
    for _ in range(2):  # a race that is over stays as it is
        races.step([moves])
        assert (races.over[0], races.results[0], races.turns[0]) == (True, result, 1)


def test_the_sources_image(rules):
    races = placed(rules, (0, 2, 3), (0, 5, 6))
    races.step([[SPRINT, LEFT]])
    image = stacked(rules, races.history, races.turns, 0)[0]
    assert image.shape == (32, 32, 9)
    drawn = [["".join(map(str, row)) for row in turn[:3]] for turn in image[:2]]
    assert drawn == [
        ["004002001", "000000001", "000000001"],
        ["000000001", "000020001", "004000000"],
    ]
    assert not image[2:].any()


def test_the_bars(rules):
    image = bars(rules, placed(rules, (27, 5, 3), (29, 2, 1)).riders, 0)[0]
    assert ["".join(".#"[cell] for cell in bar) for bar in image] == [
        "####............................",
        "###.............................",
        "#...............................",
        "................##..............",
        ".............###................",
        "#####...........................",
    ]
    assert image.dtype == np.int8


def test_in_a_duel_energies_are_drawn_and_the_rival_sees_only_what_the_race_gives_away(config):
    races = RoadRaces(config.road.course.rules(duel=True), 200)
    races.start(races.every_race, np.random.default_rng(0))
    races.riders["column"] = races.history["column"][:, 0] = 0, 7
    drawn, view = races.riders["energy"][:, 1].copy(), RoadObservations(races, races.every_race, 0)
    assert (set(drawn), set(view.riders["energy"][:, 1])) == ({3, 4, 5, 6, 7}, {3})
    for turn in range(1, 6):
        races.step(np.tile([STRAIGHT, Move.SPRINT], (200, 1)))
        assert set(view.riders["energy"][:, 1]) == {max(3 - turn, 0)}
    assert (races.riders["energy"][:, 1] == np.maximum(drawn - 5, 0)).all()
