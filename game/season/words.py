"""An athlete's races, and how the forecast has done, in words."""

import math

from game.season.back_test import BackTest, calibration_error
from game.season.races import SeasonRace
from game.sport.words import event_text, time_text, which_race

LEAST_RACES = 100  # races, below which a back-test says little
LEAST_SKILL, MOST_ERROR = 0.1, 4.0  # least Brier skill score; greatest calibration error in points
RACE_HEADINGS = "Date", "Race", "Lane", "Place", "Time", "Mark"


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def race_cells(entered: SeasonRace, athlete: int, with_event: bool = False) -> list[str]:
    """Returns the athlete's row for that race, under RACE_HEADINGS."""
    race, own = entered.race, entered.result_of(athlete)
    facts = race.facts
    which = " · ".join(filter(None, (facts.round, facts.competition))) or which_race(race)
    if with_event:
        which = f"{event_text(race.distance, facts)} · {which}"
    lane = str(own.lane) if race.has_lanes else "–"
    place = str(own.place or "–")
    return [str(facts.date or ""), which, lane, place, time_text(own), own.mark or ""]


def back_test_sentences(tests: dict[int, BackTest], invented: bool) -> list[str]:
    whole = tests[0]
    if not whole.races:
        return ["There are no races of three or more to test the forecast on."]
    sentences = [
        f"{f'{distance} m' if distance else 'All'}: the favourite won {test.picked:.0%} "
        f"of {test.races} races. Brier score {test.brier:.2f}, "
        f"where equal chances score {test.brier_of_equal_chances:.2f}."
        for distance, test in tests.items()
        if not distance or len(tests) > 2
    ]
    sentences[0] += " That score is the squared error of the chances, so less is better."
    if whole.qualifying_races:
        sentences.append(
            f"Going through, in {whole.qualifying_races} races whose marks show the round's rule: "
            f"Brier score {whole.advance_brier:.3f} for each starter, where taking it as the first "
            f"two scores {whole.advance_brier_of_first_two:.3f}."
        )
    sentences.append(
        f"Stated chances were {calibration_error(whole.win_bins):.1f} points from what happened "
        f"for winning, and {calibration_error(whole.advance_bins):.1f} for "
        f"{'going through' if whole.qualifying_races else 'the first two'}."
    )
    sentences.append("Each round was forecast from the races before it. A lower score is better.")
    if invented:
        sentences.append("These races are invented.")
    return [*sentences, verdict_on(whole)]


def verdict_on(test: BackTest) -> str:
    """Says how far a coach can trust the forecast."""
    if test.races < LEAST_RACES:
        needed = f"It takes about {LEAST_RACES} races, and there are {test.races}."
        return f"Verdict: too early to say. {needed}"
    skill = 1 - test.brier / test.brier_of_equal_chances
    off = max(calibration_error(test.win_bins), calibration_error(test.advance_bins))
    if skill < LEAST_SKILL:
        return "Verdict: do not rely on it yet. It does little or no better than equal chances."
    if off > MOST_ERROR:
        return (
            "Verdict: trust its order of the starters, but take the percentages as rough. They "
            f"have been about {off:.0f} points off."
        )
    return (
        "Verdict: you can trust it. It clearly beats equal chances, and its percentages have come "
        f"true to within {max(math.ceil(off), 2)} points on average."
    )
