"""Checks whether a column that was not used might matter, and then asks or warns the user."""

import numpy as np

from game.readers.cells import is_blank, number_values
from game.readers.lab.channels import CHANNELS, LEAST_STAGES, MOST_STAGES, role_of
from game.readers.lab.columns import Column
from game.readers.lab.units import unit_of
from game.readers.times import clock_of
from game.support.errors import UserError

CORRELATED = 0.7  # rank correlation from which a column counts as moving with the stages
# The range of each channel's highest value in a test, in any of its units.
_RANGES = {
    "lactate": (1.5, 270),
    "pulse": (120, 230),
    "load": (2, 2500),
    "vo2": (1, 8000),
    "vco2": (1, 8000),
    "ve": (30, 300),
}


def plain_numbers(column: Column) -> np.ndarray:
    """Returns the number that each cell begins with, and NaN for text, blanks and 0."""
    read = {}
    for cell in set(column.cells):
        first = cell.partition(" ")[0]
        numbers = (
            number_values(cell) or number_values(first.rstrip("W")) or (clock_of(first) or np.nan,)
        )
        read[cell] = numbers[0]
    values = np.array([read[cell] for cell in column.cells], float)
    return np.where((values > 0) & (values < 1e9), values, np.nan)


def _rank_correlation(values: np.ndarray, stages: np.ndarray) -> float:
    """Returns the rank correlation of the values with the stages."""
    both = np.isfinite(values + stages)
    if both.sum() < LEAST_STAGES or not np.ptp(values[both]) or not np.ptp(stages[both]):
        return 0.0
    ranks = [np.unique(each[both], return_inverse=True)[1] for each in (values, stages)]
    return float(np.corrcoef(ranks[0], ranks[1])[0, 1])


def looks_like(key: str, values: np.ndarray, stages: np.ndarray) -> bool:
    """Whether the values alone look like the channel. Only pulse and lactate can be told so."""
    known = values[np.isfinite(values)]
    if _rank_correlation(values, stages) < CORRELATED / 2:
        return False
    low, high = known.min(), known.max()
    if key == "pulse":
        return bool(40 <= low <= 160 and 130 <= high <= 230)
    curved = np.median(known) < low + 0.4 * (high - low)
    counted = (known % 1 == 0).all()
    fits = 0.3 <= low <= 3.5 and 1.8 * low <= high <= 30
    return key == "lactate" and bool(fits and curved and not counted)


def check_unused(column: Column, present: set[str], stages: np.ndarray, top: float) -> str | None:
    """Raises if the result would plainly be wrong without the column, and returns a remark if it
    might be. `present` holds the channels that other columns give, `stages` rises with the
    workload, and `top` is the highest pulse [bpm]."""
    meaning, values = column.meaning, plain_numbers(column)
    missing = [key for key in _RANGES if key not in present]
    if meaning.from_user or meaning.sure or meaning.key == "time" or np.isnan(values).all():
        return None
    if meaning.key:
        if role_of(meaning.key) in missing:
            raise unclear_column(column, meaning.key, f"'{meaning.unknown}' is not understood")
        return unused_remark(column, meaning.key)
    if meaning.other:  # Target power or Peak lactate may be all that there is
        missing = [key for key in missing if key == role_of(meaning.about)]
    least = CORRELATED if np.isfinite(values).sum() > MOST_STAGES else CORRELATED / 2
    if abs(_rank_correlation(values, stages)) >= least:
        _ask_if_obvious(column, values, stages, missing)
        return unused_remark(column, None) if _may_be(column, values, missing) else None
    if "maximum" not in present and not meaning.other and _may_be_maximum(values, top):
        return unused_remark(column, "maximum")
    return None


def _ask_if_obvious(
    column: Column, values: np.ndarray, stages: np.ndarray, missing: list[str]
) -> None:
    written, sampled = column.written_unit, np.isfinite(values).sum() <= MOST_STAGES
    if "%" in f"{column.heading} {written}":
        return
    for key in missing:
        unit = unit_of(key, written) if written else None
        if key == "lactate":
            plain = sampled and (unit is not None or looks_like(key, values, stages))
        elif key == "pulse":
            plain = (sampled or unit is not None or not written) and looks_like(key, values, stages)
        else:
            plain = key == "load" and unit is not None
        if plain:
            meant = unit.key if unit else key
            raise unclear_column(column, meant, f"it looks like {CHANNELS[meant].title}")


def _may_be(column: Column, values: np.ndarray, missing: list[str]) -> bool:
    """Whether it may be a missing channel. Among breaths, its size and unit must fit too."""
    if len(values) <= MOST_STAGES:
        return bool(missing) and not _is_count(values)
    written, known = column.written_unit, values[np.isfinite(values)]
    return written != "%" and any(
        _RANGES[key][0] <= known.max() <= _RANGES[key][1] and unit_of(key, written)
        for key in missing
        if key != "lactate" or len(set(known)) <= MOST_STAGES
    )


def _may_be_maximum(values: np.ndarray, top: float) -> bool:
    known = values[np.isfinite(values)]
    steady = len(set(known)) <= max(len(values) // LEAST_STAGES, 1)
    return bool(top and steady and known.min() >= 150 and top - 5 <= known.max() <= 230)


def may_be_intensity(column: Column) -> bool:
    """Whether a column of phases or times may really hold watts, lap times or speeds."""
    values = plain_numbers(column)
    known = values[np.isfinite(values)]
    if column.meaning.from_user or column.meaning.key not in ("phase", "time") or _is_count(values):
        return False
    bare = not column.written_unit and not any(":" in cell for cell in column.cells)
    return len(known) >= LEAST_STAGES and bool(bare or known[-1] < known[0])


def _is_count(values: np.ndarray) -> bool:
    """Whether it only numbers the stages."""
    distinct = np.unique(values[np.isfinite(values)])
    return np.array_equal(distinct, np.arange(len(distinct)) + 1)


def unused_remark(column: Column, key: str | None) -> str:
    if key is None:
        why, meaning = "moves with the stages", "MEANING"
    else:
        why, meaning = f"may be {CHANNELS[key].title}", CHANNELS[key].meaning
    option = column.option(meaning)
    return f"The column '{column.heading}' was not used, but {why}; {option} uses it"


def unclear_column(column: Column, key: str, why: str) -> UserError:
    channel = CHANNELS[key]
    unit = column.written_unit if unit_of(key, column.written_unit) else ""
    meaning = f"{channel.meaning} ({unit or channel.unit})" if channel.unit else channel.meaning
    return UserError(
        f"column '{column.heading}': {why}. Say what it means, as in {column.option(meaning)}, or "
        f"leave it out with {column.option('ignore')}"
    )


def separates_tests(column: Column, rows: np.ndarray, leading: np.ndarray) -> bool:
    """Whether its cells divide the `rows` of one test into several that go from easy to hard."""
    rows = rows[np.isfinite(leading[rows])]
    if len(rows) < 2 * LEAST_STAGES or (np.diff(leading[rows]) > 0).all():
        return False
    groups: dict[str, list[int]] = {}
    label, runs = "", 0
    for row in rows:
        if not is_blank(cell := column.cells[row]) and cell != label:
            label, runs = cell, runs + 1
        groups.setdefault(label, []).append(row)
    if len(groups) < 2 or (runs > len(groups) and len(rows) > MOST_STAGES * len(groups) / 4):
        return False  # a figure that wavers from breath to breath
    reach = np.ptp(leading[rows]) / 3
    tests = [leading[indices] for indices in groups.values()]
    overlap = max(test.min() for test in tests) < min(test.max() for test in tests)
    rise = all(len(test) >= LEAST_STAGES and test.max() - test[0] > reach for test in tests)
    return rise and bool(overlap)
