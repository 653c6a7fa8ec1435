import pytest

from game.rink.actions import FLAT_OUT, GLIDE, HOLD, action
from game.rink.results import stage_of
from game.rink.state import Tactic
from game.rink.tactics import label_stage
from tests.ice import flying, skate


def test_a_lap_has_six_stages_in_order(config):
    stages = stage_of(skate(flying(config, (0, 0.5, 11)), 101)[:, 0]).tolist()
    assert [stage for n, stage in enumerate(stages) if stage != stages[n - 1]] == [1, 2, 3, 4, 5, 0]


@pytest.mark.parametrize(
    ("own", "effort", "tactic"),
    [
        ((-12, 2.2, 12.5), FLAT_OUT, Tactic.LEADING),
        ((-11.5, 1, 11), HOLD, Tactic.FOLLOWING),
        ((-5, 1, 11), HOLD, Tactic.FOLLOWING),
        ((-5, 1, 11), FLAT_OUT, Tactic.FULL_SPEED),
        ((-14, 4, 10), GLIDE, Tactic.IDLE),
    ],
)
def test_a_stage_is_labelled_by_what_was_done(config, own, effort, tactic):
    states = skate(flying(config, own, (-10, 1, 11)), 15, action(effort), action(HOLD))
    assert label_stage(states, 0) == tactic
