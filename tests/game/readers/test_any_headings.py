"""Invented meets under shuffled, renamed, translated and unknown headings."""

from hypothesis import given, settings
from hypothesis import strategies as st

from game.readers.skipped import Skipped
from game.sport.remarks import sentences
from game.support.errors import UserError
from tests.meets import invented_sheet
from tests.sheets import read

SEEDS = st.integers(0, 2**32)


def outcomes_and_words(config, text, meanings):
    try:
        races = read(config, text, **meanings)
    except UserError as error:
        return None, str(error)
    words = " ".join(
        r.reason if isinstance(r, Skipped) else " ".join(sentences(r.remarks)) for r in races
    )
    words += " ".join(
        " ".join(sentences(r.race.remarks)) for r in races if isinstance(r, Skipped) and r.race
    )
    if any(isinstance(race, Skipped) for race in races):
        return None, words
    rows = (
        {(r.lane, r.name, r.place, r.time, r.status, r.mark, len(r.splits)) for r in race.results}
        for race in races
    )
    return list(rows), words


def truth(meet):
    return [{start.outcome for start in race} for race in meet]


@settings(max_examples=120)
@given(SEEDS)
def test_known_headings_give_the_meet_back(config, seed):
    meet, text, _ = invented_sheet(seed, unknown=0)
    assert outcomes_and_words(config, text, {})[0] == truth(meet)


@settings(max_examples=200)
@given(SEEDS, st.sampled_from((0.1, 0.3, 1.0)))
def test_with_unknown_ones_it_is_right_or_names_the_columns_that_make_it_so(config, seed, share):
    meet, text, unknown = invented_sheet(seed, share)
    told = {}
    while (read_as := outcomes_and_words(config, text, told))[0] != truth(meet):
        named = {heading.rstrip("12345") for heading in unknown if f"'{heading}'" in read_as[1]}
        new = {h: m for h, m in unknown.items() if h.rstrip("12345") in named and h not in told}
        assert new, f"wrong, and no further column is named: {read_as[1]}\n{text}"
        told |= new
