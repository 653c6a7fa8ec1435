import datetime
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.patterns import holding
from game.season.patterns import candidates, patterns_of
from game.season.place_chances import chances_of_places
from game.season.races import SeasonRace
from game.sport.race import Race
from game.sport.result import Result, results_from_splits

OWN = 1


def race(n, order, rating, distance=500):
    """The athlete keeps place `order` of four from start to finish, among rivals rated 1500."""
    gaps = [order - 1.5, 0, 1, 2]
    lanes = [(n + seat) % 4 + 1 for seat in range(4)]
    splits = {
        lane: tuple(7 + 9 * lap + 0.1 * gap for lap in range(5 if distance == 500 else 9))
        for lane, gap in zip(lanes, gaps, strict=True)
    }
    results = results_from_splits(
        splits, {lane: f"Skater {lane}" for lane in lanes}, len(splits[1])
    )
    athletes = tuple(lanes.index(result.lane) + 1 for result in results)
    ratings = tuple(rating if athlete == OWN else 1500 for athlete in athletes)
    return SeasonRace(n, "", datetime.date.min, Race("", distance, results), athletes, ratings)


def named(races):
    return {pattern.name for pattern in patterns_of(races, OWN)}


def test_what_a_rating_explains_is_no_habit():
    assert named([race(n, 1, 2300) for n in range(20)]) == set()
    assert named([race(n, 4, 700) for n in range(20)]) == set()
    assert named([race(n, 1, 1500) for n in range(20)]) == {"quick opener", "forward early"}


def test_a_strong_skater_who_is_only_average_off_the_line_opens_slowly():
    assert "slow opener" in named([race(n, 2 + n % 2, 1900) for n in range(20)])


def test_sprints_and_longer_races_are_told_apart():
    races = [race(n, 1, 1500) for n in range(12)] + [race(n, 4, 1500, 1000) for n in range(12, 24)]
    found = {(each.name, each.where) for each in candidates(races, OWN) if each.is_habit}
    assert {("quick opener", "at 500 m"), ("slow opener", "at 1000 m")} <= found


def test_a_lead_is_counted_only_where_every_starter_was_timed():
    def with_a_penalty(entered):
        results = (*entered.race.results, Result(lane=5, name="Untimed", status="PEN"))
        more = {"athletes": (*entered.athletes, 5), "ratings": (*entered.ratings, 1500)}
        return replace(entered, race=replace(entered.race, results=results), **more)

    races = [race(n, 1, 1500, 1000) for n in range(12)]
    races[:3] = map(with_a_penalty, races[:3])
    counts = {each.name: each.out_of for each in candidates(races, OWN)}
    assert (counts["front-runner"], counts["quick opener"]) == (9, 12)


def test_the_benchmark_tells_a_habit_that_lasts_from_one_that_turns():
    assert holding([race(n, 1, 1500) for n in range(24)], OWN) == [True, True]
    assert holding([race(n, 1 if n < 12 else 4, 1500) for n in range(24)], OWN) == [False, False]


def test_equals_are_as_likely_in_any_place():
    chances = chances_of_places(np.array([[0, 0, 0], [0, np.nan, np.nan], [50, 50, -50]]))
    expected = [[0.25] * 4, [0.5, 0.5, 0, 0], [0, 0, 1, 0]]
    assert chances == pytest.approx(np.array(expected), abs=0.005)
