import json

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from agents.experiment.imitation import LEAVES, imitating_tree, recorded_skating
from agents.experiment.table import METHODS, interval
from game.racing.pilots import load_pilot
from game.support.errors import UserError
from tests.sheets import wide


def test_the_saved_tree_decides_as_the_fitted_one(config, tmp_path):
    features, actions = recorded_skating(config, 0, count=2)
    tree = imitating_tree(features, actions, 0)
    tree.save(tmp_path / "tree")

    class Seen:
        seat, allowed = actions, True

    Seen.features = features
    fitted = DecisionTreeClassifier(max_leaf_nodes=LEAVES, random_state=0).fit(features, actions)
    assert (load_pilot(str(tmp_path / "tree")).act(Seen) == fitted.predict(features)).mean() > 0.999

    tree.nodes["left"] = np.zeros_like(tree.nodes["left"])  # a walk that never ends
    tree.save(tmp_path / "tree")
    with pytest.raises(UserError, match="damaged"):
        load_pilot(str(tmp_path / "tree"))


def test_intervals_match_the_standard_error_and_widen_when_seeds_disagree():
    times = np.random.default_rng(0).normal(42, 1, (1, 400))
    mean, low, high = interval(times, np.ones_like(times))
    assert (mean - low, high - mean) == pytest.approx((0.098, 0.098), abs=0.015)
    _, low, high = interval(times + np.array([[-1], [0], [1]]), np.ones((3, 400)))
    assert high - low > 1.2
    assert interval(np.zeros((2, 2)), np.zeros((2, 2))) is None


def test_a_tiny_experiment_reports_every_method_and_those_that_fail(command, tmp_path):
    (tmp_path / "a.csv").write_text(wide(), encoding="utf-8")
    (tmp_path / "a.yaml").write_text(
        "race: {distance: 111, skaters: 2}\ntraining: {replayed_races: 2}\n"
        "league: {ticks_at_once: 2000, distances: [222]}"
    )
    out = tmp_path / "out"
    run = (
        "--config",
        tmp_path / "a.yaml",
        "experiment",
        "--out",
        out,
        "--races",
        tmp_path / "a.csv",
    )
    status, printed, _ = command(*run, "--minutes", 0.002, "--seeds", 1, "--json")
    methods = json.loads(printed)["methods"]
    assert (status, list(methods)) == (0, list(METHODS))
    assert methods["scripted"]["clean_finish_rate"][0] == 1
    assert (methods["paper"]["best_time"], methods["paper"]["clean_finish_rate"][0]) == (None, 0)
    assert "never finished" in (out / "report.md").read_text(encoding="utf-8")
    assert len(list(out.glob("*.png"))) == 4
    assert command(*run)[0] == 2
