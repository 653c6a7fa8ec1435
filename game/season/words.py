"""An athlete's races, and how the forecast has done, in words."""

from game.season.back_test import BackTest, points_off
from game.season.races import SeasonRace
from game.sport.words import event_text, time_text, which_race

FEW = 100  # races, below which a back-test says little
RACE_HEADINGS = "Date", "Race", "Lane", "Place", "Time", "Mark"


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def race_cells(entered: SeasonRace, athlete: int, with_event: bool = False) -> list[str]:
    """Under RACE_HEADINGS."""
    race, own = entered.race, entered.result_of(athlete)
    facts = race.facts
    which = " · ".join(filter(None, (facts.round, facts.competition))) or which_race(race)
    if with_event:
        which = f"{event_text(race.distance, facts)} · {which}"
    lane = str(own.lane) if race.has_lanes else "–"
    return [
        str(facts.date or ""),
        which,
        lane,
        str(own.place or "–"),
        time_text(own),
        own.mark or "",
    ]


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
    sentences.append(
        f"Stated chances were {points_off(whole.win_bins):.1f} points from what happened for "
        f"winning, and {points_off(whole.advance_bins):.1f} for the first two."
    )
    sentences.append("Each race was forecast from those before it. A lower Brier score is better.")
    sentences += ["These races are invented."] * invented
    return sentences + ["With so few races, this says little."] * (whole.races < FEW)
