import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.metrics import adjusted_rand_score

from benchmarks.clustering_sets import CROWDS, KINDS, Kind, round_groups
from game.athletes.anxiety import rbf
from game.athletes.anxiety.assessing import assess_squad
from game.athletes.anxiety.classifier import RBF, train_classifier
from game.athletes.anxiety.clustering import cluster
from game.athletes.anxiety.questionnaire import ahp_weights
from game.support import paths
from tests import lab

HEADING = "Name,P1,P2,P3,P4,C1,C2,C3,C4,K1,K2,K3,K4\n"
ROW = "A,1,2,3,4,5,5,4,2,1,1,1,5\n"


def test_scores_are_means_with_reversed_questions_turned():
    (row,) = assess_squad(lab.squad_of(HEADING + ROW))
    assert row.scores.factors == {"physical": 2, "competition": 4.5, "cognitive": 1}
    assert (row.scores.pressure, row.scores.sources) == (2.5, ["competition"])


def test_a_missing_or_impossible_answer_is_named_and_not_counted():
    some, most = assess_squad(
        lab.squad_of(HEADING + "A,,0,3,2,5,5,4,2,1,1,1,5\nB,4,x,9,,1,1,1,1,1,1,1,1")
    )
    assert some.problems == ["P1 is empty", "P2 is '0', not from 1 to 5"]
    assert some.scores.factors["physical"] == 3.5
    assert (
        most.scores.factors["physical"]
        is most.scores.pressure
        is most.as_dict["main_source"]
        is None
    )


def test_weights_from_pairwise_comparisons(command, tmp_path):
    (tmp_path / "a.csv").write_text(HEADING + ROW)
    matrix = ",Physical,Competition,Cognitive\nphysical,1,1/2,2\ncompetition,,1,4\ncognitive,,,1"
    (tmp_path / "w.csv").write_text(matrix)
    found = json.loads(
        command("anxiety", "assess", tmp_path / "a.csv", "--weights", tmp_path / "w.csv", "--json")[
            1
        ]
    )
    assert found["athletes"][0]["pressure"] == pytest.approx((2 * 2 + 4 * 4.5 + 1) / 7, abs=0.005)
    assert found["consistency_ratio"] == pytest.approx(0, abs=1e-9)
    circular = np.array([[1, 3, 1 / 3], [1 / 3, 1, 3], [3, 1 / 3, 1]])
    assert ahp_weights(circular)[1] == pytest.approx((13 / 3 - 3) / 2 / 0.58)


def test_a_team_can_replace_the_questions(command, tmp_path):
    paths.ATHLETES.mkdir()
    questions = "id;factor;question;highest\na;Physical;Sore?;7\n"
    questions += "b;competition;Tense?;7\nc;cognitive;Worried?;7"
    (paths.ATHLETES / "questionnaire.csv").write_text(questions)
    (tmp_path / "a.csv").write_text(
        "Timestamp,Name,1. Sore?,2. Tense?,3. Worried?\n,A,2,3,7 - very"
    )
    (row,) = json.loads(command("anxiety", "assess", tmp_path / "a.csv", "--json")[1])["athletes"]
    assert (row["pressure"], row["main_source"]) == (4, "cognitive")


@pytest.mark.parametrize("count", [1, 2, 6])
def test_clustering_finds_the_number_of_groups(count):
    centres = 12 * np.array([(n % 3, n // 3 + n % 3 / 2) for n in range(count)])
    rows, known = make_blobs(400, centers=centres, random_state=0)
    assert adjusted_rand_score(known, cluster(rows * [1, 1000])) == 1


@pytest.mark.parametrize("name", [name for name in KINDS if "at random" in name or "axes" in name])
def test_round_groups_that_touch_are_parted(name):
    rows, known, nearest = round_groups(replace(KINDS[name], size=100), np.random.default_rng(0))
    assert adjusted_rand_score(known, cluster(rows)) > adjusted_rand_score(known, nearest) - 0.03


def test_touching_groups_do_not_depend_on_the_order_of_the_rows():
    rows, _, _ = round_groups(Kind(count=12, size=60), np.random.default_rng(0))
    labels = cluster(rows)
    assert adjusted_rand_score(labels, cluster(rows[::-1])[::-1]) == 1
    assert list(np.bincount(labels)) == sorted(np.bincount(labels), reverse=True)


def test_touching_groups_survive_a_repeated_column_and_a_wild_row():
    rows, known, _ = round_groups(Kind(count=12, size=100), np.random.default_rng(0))
    rows = np.vstack([rows, [1000, 1000]])[:, [0, 1, 0]]
    assert adjusted_rand_score(known, cluster(rows)[:-1]) > 0.9


@pytest.mark.parametrize("name", CROWDS)
@pytest.mark.parametrize("shape", [(300, 3), (2000, 2)])
def test_one_crowd_stays_one_group(name, shape):
    assert not cluster(CROWDS[name](np.random.default_rng(0), shape)).any()


def test_a_few_rows_far_from_a_crowd_are_a_group():
    rows, known = make_blobs([300, 4], centers=[(0, 0), (9, 9)], random_state=0)
    assert list(cluster(rows)) == list(known)


def test_the_steps_of_a_scale_are_not_groups():
    assert not cluster(np.random.default_rng(0).binomial(4, 0.5, (3000, 2)) + 1.0).any()


@pytest.mark.parametrize(("name", "least"), [("s1", 0.95), ("r15", 0.95), ("aggregation", 0.95)])
def test_clustering_on_published_sets(name, least):
    assert lab.rand_index(name)[1] >= least


def test_a_squads_groups_are_named_by_what_marks_them(command, tmp_path):
    (tmp_path / "a.csv").write_text(lab.answers(30, 3) + "Late,,,,,,,,,,,,,\n")
    found = json.loads(
        command("anxiety", "cluster", tmp_path / "a.csv", "--out", tmp_path / "g.pdf", "--json")[1]
    )
    assert found["labels"] == [1, 2, 3] * 10 + [None]
    assert found["groups"][1]["marks"].startswith("high competition")
    assert found["problems"][0].startswith("Late: P1 is empty")


@pytest.mark.parametrize("outputs", [1, 3])
def test_the_gradients_match_numerical_ones(outputs):
    random = np.random.default_rng(0)
    inputs, wanted = random.normal(size=(20, 4)), random.normal(size=(20, outputs))

    def at(flat):
        network = rbf.Network(flat[:12].reshape(3, 4), flat[12:15], flat[15:].reshape(3, outputs))
        return network.error_and_gradient(inputs, wanted)

    flat = random.uniform(0.5, 1.5, 15 + 3 * outputs)
    own = np.concatenate([part.ravel() for part in at(flat)[1]])
    assert own == pytest.approx(approx_fprime(flat, lambda x: at(x)[0]), abs=1e-5)


@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_accuracy_does_not_depend_on_the_order_of_the_classes(load):
    (accuracy,) = {
        train_classifier(lab.known_set(load, n), "class").accuracies[RBF] for n in ("abc", "bac")
    }
    assert accuracy >= 0.89


def test_training_says_when_it_has_not_converged(monkeypatch):
    monkeypatch.setattr(rbf, "MAX_STEPS", 5)
    assert "not converged" in train_classifier(lab.known_set(load_iris), "class").summary


def test_a_network_trained_on_invented_answers_classes_no_real_athlete(command, tmp_path):
    model = tmp_path / "model.json"
    command("anxiety", "train", paths.SAMPLE_ANSWERS, "--label", "Source", "--out", model)
    (tmp_path / "a.csv").write_text("invented\n" + HEADING + ROW)
    assessing = "anxiety", "assess", tmp_path / "a.csv", "--model", model, "--json"
    assert json.loads(command(*assessing)[1])["athletes"][0]["class"] == "competition"
    (tmp_path / "a.csv").write_text(HEADING + ROW)
    status, output, error = command(*assessing)
    assert (status, output, "does not classify real athletes" in error) == (2, "", True)
