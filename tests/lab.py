"""Invented lab tests and answers."""

import os
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from game.athletes.anxiety.groups import groups_of
from game.athletes.anxiety.questionnaire import FACTORS, load_questionnaire
from game.athletes.anxiety.squad import Squad
from game.athletes.lab.similarity import Parameters, ThresholdModel, peak
from game.athletes.lab.thresholds import assess, assess_all
from game.readers.lab import reader
from game.readers.lab.channels import LABELS
from game.readers.source import Source, open_source
from game.readers.tables import table_of_text

HEADINGS = "test,athlete,date,power,heart rate,lactate,vo2,vco2,ve,max heart rate"
PLANTED = ThresholdModel(
    aerobic=Parameters(weights=(5, 60, 5, 20, 3, 4, 3), exponents=(1, 3, 1, 1, 1, 1, 1), mean=0.5),
    anaerobic=Parameters(weights=(4, 10, 70, 8, 4, 4), exponents=(1, 1, 3, 1, 1, 1), mean=0.5),
)


def reference(name):
    folder = os.environ.get("INSIDELINE_REFERENCE_DATA")
    if not folder:
        pytest.skip("INSIDELINE_REFERENCE_DATA is not set")
    return Path(folder) / name


def records_of(text):
    return reader.read_lab(Source("text", "text", [table_of_text(text, "text")])).records


def squad_of(text):
    return Squad([table_of_text(text, "text")], "text", load_questionnaire())


def as_csv(heading, rows):
    return "\n".join([heading, *(",".join(map(str, row)) for row in rows)]) + "\n"


def bent(pulse, first, second, slopes):
    return slopes[0] * np.maximum(pulse - first, 0) + slopes[1] * np.maximum(pulse - second, 0)


def step_test(random, maximum):
    """Lactate and breathing each bend at pulses of their own, so the criteria disagree."""
    pulse = np.linspace(maximum - 88, maximum - 3, 9).round()
    knees = maximum - np.array([48, 20]) + random.normal(0, 7, (2, 2))
    lactate = 0.9 + bent(pulse, *knees[0], (0.05, 0.25)) + random.normal(0, 0.05, 9)
    power = 75 + 30 * np.arange(9)
    vo2 = (500 + 10.8 * power) * random.normal(1, 0.01, 9)
    ve = vo2 / 1000 * (25 - 0.04 * (pulse - pulse[0]) + bent(pulse, *knees[1], (0.14, 0.35)))
    vco2 = vo2 * (0.85 + bent(pulse, *knees[1], (0.005, 0)))
    columns = power, pulse.astype(int), lactate.round(2), vo2.astype(int), vco2.astype(int)
    return list(zip(*columns, ve.round(1), strict=True))


def labelled_tests(athletes, seed):
    """Two tests each, labelled by the planted parameters to within about 1 bpm."""
    random, rows = np.random.default_rng(seed), []
    for athlete in range(1, athletes + 1):
        maximum = random.integers(188, 205)
        for number, day in enumerate(("2026-05-12", "2026-09-15"), 1):
            names = f"invented {number}", f"Skater {athlete}", day
            own = [(*names, *stage, maximum) for stage in step_test(random, maximum)]
            test = assess(records_of(as_csv(HEADINGS, own))[0], PLANTED)
            labels = [test.exercise.levels[peak(test.reasoning[n].similarity)] for n in LABELS]
            labels = np.rint(labels + random.normal(0, 1, 2)).astype(int)
            rows += [(*row, *labels) for row in own]
    return as_csv(f"{HEADINGS},aerobic threshold,anaerobic threshold", rows)


def answers(count, seed):
    """Each athlete has one source of pressure, in turn."""
    random, items, rows = np.random.default_rng(seed), load_questionnaire().items, []
    for n in range(count):
        level = dict(
            zip(FACTORS, 2 + 1.9 * np.eye(3)[n % 3] + random.normal(0, 0.25, 3), strict=True)
        )
        felt = [np.clip(round(level[item.factor] + random.normal(0, 0.65)), 1, 5) for item in items]
        rows.append((f"Skater {n + 1}", *map(type(items[0]).pressure, items, felt), FACTORS[n % 3]))
    return as_csv(f"Invented answers\nname,{','.join(item.id for item in items)},source", rows)


def known_set(load, names="abc"):
    inputs, classes = load(return_X_y=True)
    heading = ",".join(f"x{n}" for n in range(inputs.shape[1]))
    rows = ((*row, names[n]) for row, n in zip(inputs, classes, strict=True))
    return squad_of(as_csv(f"{heading},class", rows))


def assessed(name):
    return assess_all(reader.read_lab(open_source(reference(f"thresholds/{name}"))).records, name)


def rand_index(name):
    squad = Squad.read(reference(f"clustering/{name}.csv"), load_questionnaire())
    groups = groups_of(squad, ["label"])
    return len(groups.sizes), adjusted_rand_score([row.at(2) for row in squad.rows], groups.labels)


def from_modified_dmax(tests):
    both = [test.found for test in tests if {"anaerobic", "moddmax"} <= test.found.keys()]
    return np.array([found["anaerobic"].heart_rate - found["moddmax"].heart_rate for found in both])
