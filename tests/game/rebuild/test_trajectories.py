import numpy as np
import pytest

from game.readers.source import source_of_text
from game.rebuild.importing import RebuildableRace, races_in
from game.support.errors import UserError


def measured(config, replay, every=1, change=lambda rows: rows):
    states = replay.states[::every]
    ticks, seats = np.indices(states.shape).reshape(2, -1)
    rows = change(
        np.transpose([ticks * every / 10, seats + 1, states["x"].ravel(), states["y"].ravel()])
    )
    text = "T (s);Lane;X;Y\n" + "\n".join(";".join(f"{n:.3f}" for n in row) for row in rows)
    (race,) = races_in(source_of_text(text.replace(".", ","), "a", "a"), config).races
    return race.replay() if isinstance(race, RebuildableRace) else race


@pytest.mark.parametrize(
    ("every", "noise", "error"), [(1, 0, 0.003), (5, 0, 0.02), (1, 0.05, 0.02)]
)
def test_measured_positions_give_back_the_race(config, replay, every, noise, error):
    random = np.random.default_rng(0)
    again = measured(
        config,
        replay,
        every,
        lambda rows: rows + random.normal(0, [0, 0, noise, noise], rows.shape),
    )
    assert (again.header.distance, again.header.origin.kind) == (500, "trajectories")
    for own, original in zip(again.header.results, replay.header.results, strict=True):
        assert own.lane == original.lane
        assert own.splits == pytest.approx(original.splits, abs=error)
    assert abs(again.states["speed"][20:400] - replay.states["speed"][20:400]).mean() < 0.2


def test_positions_that_end_early_are_a_dnf(config, replay):
    again = measured(
        config, replay, change=lambda rows: rows[(rows[:, 1] != 3) | (rows[:, 0] < 20)]
    )
    last = again.header.results[-1]
    assert (last.lane, last.status, len(last.splits)) == (3, "DNF", 2)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: rows * [1, 1, 1, -1], "clockwise"),
        (lambda rows: rows + np.array([0, 0, 30, 15]), "off the ice"),
        (lambda rows: rows * [1000, 1, 1, 1], "must be seconds"),
        (lambda rows: rows[abs(rows[:, 0] - 10) > 2], "no position for"),
        (lambda rows: np.vstack([rows, rows * [1, 1, 0.9, 1]]), "two places"),
    ],
)
def test_positions_in_other_terms_are_refused_with_the_cause(config, replay, change, reason):
    assert reason in measured(config, replay, change=change).reason


def test_a_cell_that_is_no_number_is_named(config):
    with pytest.raises(UserError, match="row 2: 'x1' is not a number"):
        races_in(source_of_text("t,lane,x,y\n0,1,x1,8", "a", "a"), config)
