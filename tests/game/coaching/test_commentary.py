import numpy as np
import pytest

from game.coaching.commentary import commentary_at
from game.coaching.highlights import deciding_moment, highlight_spans
from game.recordings.replay_file import load_replay
from game.sport.words import does
from game.support import paths


@pytest.fixture(scope="module")
def race():
    return load_replay(paths.MENU_RACE)


def test_the_bell_and_a_pass_are_told_from_the_facts(race):
    at_the_bell = sorted((result.splits[-2], result.name) for result in race.header.results)
    assert [name for _, name in at_the_bell[:2]] == ["Rival 2", "Agent"]
    gap = at_the_bell[1][0] - at_the_bell[0][0]
    assert commentary_at(race, 336) == f"The bell: Rival 2 leads Agent by {gap:.2f} s"
    assert commentary_at(race, 356) == "Agent takes the lead from Rival 2 on the inside"
    assert deciding_moment(race).words == commentary_at(race, 356)


def test_commentary_knows_nothing_of_what_is_to_come(race):
    for tick in range(0, len(race.states), 7):
        assert commentary_at(race.until(tick), tick) == commentary_at(race, tick)


def test_highlights_run_from_the_gun_over_the_deciding_pass_to_the_finish(race):
    spans = highlight_spans(race)
    assert (np.diff(np.ravel(spans)) > 0).all()
    for time in (0, 35.3, race.finish):
        assert any(first <= time <= last for first, last in spans)


def test_the_player_is_spoken_to():
    assert [does("You", "pass"), does("Ada", "pass"), does("Ada", "lead")] == [
        "You pass",
        "Ada passes",
        "Ada leads",
    ]
