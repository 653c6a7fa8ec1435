"""`python -m benchmarks.lab`: the athlete lab against known answers, from the reference data."""

import time

import numpy as np
from sklearn.datasets import load_iris, load_wine, make_blobs

from game.athletes.anxiety.classifier import train_classifier
from game.athletes.anxiety.groups import groups_of
from game.athletes.lab.thresholds import assess_all
from game.athletes.lab.tuning import tune
from game.readers.lab.channels import LABELS
from tests.lab import (
    as_csv,
    assessed,
    from_modified_dmax,
    known_set,
    labelled_tests,
    rand_index,
    records_of,
    squad_of,
)


def main() -> None:
    for name in ("step_test.csv", "treadmill_ramp.csv", "cosmed_ramp.xlsx"):
        print(name, {key: point.words("") for key, point in assessed(name)[0].found.items()})
    cyclists = assessed("cyclists.csv")
    gaps, both = from_modified_dmax(cyclists), sum(bool(test.zones) for test in cyclists)
    print(f"cyclists: {both} of {len(cyclists)} give both; from modified Dmax", end=" ")
    print(f"{np.median(abs(gaps)):.1f} bpm in the median, {gaps.mean():+.1f} on average")
    for name in LABELS:
        found = [test for test in assessed("actes_stages.csv") if name in test.found]
        gaps = [test.found[name].heart_rate - test.record.given[name] for test in found]
        print(f"ACTES {name}: {np.abs(gaps).mean():.1f} bpm over {len(gaps)} tests")
    for name, tuning in tune(assess_all(records_of(labelled_tests(30, 7)), ""), "")[1].items():
        print(name, tuning.errors)
    for name in ("s1", "r15", "aggregation"):
        print("{}: {} groups, adjusted Rand index {:.3f}".format(name, *rand_index(name)))
    text = as_csv("x,y", make_blobs(100_000, centers=8, random_state=1)[0].round(4))
    began = time.monotonic()
    groups_of(squad_of(text))
    print(f"100,000 rows read and clustered in {time.monotonic() - began:.1f} s")
    for load in (load_iris, load_wine):
        print(load.__name__, train_classifier(known_set(load), "class").summary)


if __name__ == "__main__":
    main()
