"""A short, seeded run of the fuzzer, and whatever its long runs have found."""

import numpy as np
import pytest
import safetensors.numpy

from game.racing.pilots import load_pilot
from game.support.errors import UserError
from tests import fuzz


@pytest.mark.parametrize("reader", fuzz.READERS)
def test_damaged_files_are_used_or_refused_with_a_sentence(reader, tmp_path):
    files = fuzz.READERS[reader]()
    assert {fuzz.is_accepted(files, seed, tmp_path) for seed in range(25)} == {True, False}


def test_a_weight_that_would_overflow_is_refused(tmp_path):
    good = fuzz.STORED / "rink-1.safetensors"
    arrays = safetensors.numpy.load_file(good)
    arrays["weights0"] = np.full_like(arrays["weights0"], 3e38)
    with safetensors.safe_open(good, "np") as file:
        safetensors.numpy.save_file(arrays, tmp_path / "m.safetensors", file.metadata())
    with pytest.raises(UserError, match="layer 1 is damaged"):
        load_pilot(str(tmp_path / "m.safetensors"))


def test_a_race_in_which_nobody_has_a_first_split_is_skipped(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5,Status\nA,,8.8,8.4,,,PEN")
    with pytest.raises(UserError, match="nobody has a first split"):
        fuzz.import_first(tmp_path / "a.csv")


def test_a_skater_whose_only_split_is_no_time_costs_the_other_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("Lane,Name,Lap 1,Lap 2,Lap 3\n1,A,9.9,8.8,8.4\n2,B,9x,,")
    (race,) = fuzz.races_in(fuzz.open_source(tmp_path / "a.csv"), fuzz.config()).races
    assert [(result.name, result.place) for result in race.race.results] == [("A", 1), ("B", None)]
