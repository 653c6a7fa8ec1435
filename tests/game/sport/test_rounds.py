import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.sport.advancement import time_to_beat, with_result
from game.sport.ranking import overall, ranking
from game.sport.result import ADVANCED, Result, in_order
from game.sport.rounds import new_event, planned_rounds

THROUGH = {"Q", "q", "QA", "qA", "QB", "qB", *ADVANCED}


def results(*rows):
    """By lane: a time, "PEN", "DNF", or one of those with "ADV"."""
    rows = [row if isinstance(row, tuple) else (row, None) for row in rows]
    times = [time for time, _ in rows if not isinstance(time, str)]
    return in_order(
        Result(lane=lane, name="", status=time, mark=mark)
        if isinstance(time, str)
        else Result(
            lane=lane, name="", time=time, place=1 + sum(t < time for t in times), mark=mark
        )
        for lane, (time, mark) in enumerate(rows, 1)
    )


def skated(entries, distance, seed, trouble, different_times):
    """With a chance `trouble` of each of a penalty, a stop and being advanced."""
    luck = random.Random(seed)
    event = new_event(distance, range(entries), luck.sample(range(entries), entries))

    def row():
        if luck.random() < trouble:
            return "PEN"
        time = "DNF" if luck.random() < trouble else 40.0 + luck.randrange(different_times) / 1000
        return time, "ADV" if luck.random() < trouble else None

    while not event.is_over:
        races = event.rounds[event.current].races
        index = luck.choice([n for n, race in enumerate(races) if not race.results])
        event = with_result(event, index, results(*(row() for _ in races[index].skaters)))
    return event


any_event = st.builds(
    skated,
    st.integers(8, 64),
    st.sampled_from([500, 1000, 1500]),
    st.integers(0, 10**6),
    st.sampled_from([0, 0.05, 0.3, 0.7, 1]),
    st.sampled_from([1, 3, 50, 20_000]),
)
usual_event = st.builds(
    skated,
    st.integers(8, 64),
    st.sampled_from([500, 1500]),
    st.integers(0, 10**6),
    st.sampled_from([0, 0.05]),
    st.sampled_from([200, 20_000]),
)


@given(any_event)
@settings(max_examples=150)
def test_whatever_happens_everyone_is_ranked_once_and_only_the_marked_skate_on(event):
    rows = ranking(event)
    assert sorted(row.skater for row in rows) == sorted(event.rounds[0].outcomes)
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    assert all(row.rank <= n for n, row in enumerate(rows, 1))
    assert all(row.result.place for row in rows if row.medal)
    for played, following in zip(event.rounds, event.rounds[1:], strict=False):
        marked = [s for s, result in played.outcomes.items() if result.mark in THROUGH]
        assert sorted(s for race in following.races for s in race.skaters) == sorted(marked)
        assert not any(played.outcomes[skater].status == "PEN" for skater in marked)
        assert all(1 <= len(race.skaters) <= 8 for race in following.races)


@given(any_event)
@settings(max_examples=60)
def test_lanes_go_by_time_with_the_advanced_outermost(event):
    for played, following in zip(event.rounds, event.rounds[1:], strict=False):
        for race in following.races:
            before = [played.outcomes[skater] for skater in race.skaters]
            order = [(r.mark in ADVANCED, r.time or 999) for r in before]
            assert order == sorted(order)


@given(usual_event)
@settings(max_examples=80)
def test_places_and_then_times_across_the_heats_decide(event):
    for played, following in zip(event.rounds, event.rounds[1:], strict=False):
        every = list(played.outcomes.values())
        assert all(r.mark in ("Q", "QA") for r in every if r.place and r.place <= played.places)
        next_place = [r for r in every if r.place == played.places + 1]
        by_time = [r for r in every if r.mark in ("q", "qA")]
        assert all(r in next_place for r in by_time)
        if len(following.races[-1].skaters) == 8:  # there may have been no room
            continue
        assert len(by_time) >= min(played.by_time, len(next_place))
        for own in by_time:
            assert sum(r.time < own.time for r in next_place) < played.by_time
            assert all(r.time > own.time for r in next_place if r not in by_time)


@pytest.mark.parametrize(("distance", "fewest", "most"), [(500, 4, 5), (1500, 5, 7)])
def test_heats_have_their_usual_size_without_incidents(distance, fewest, most):
    for entries in range(15, 65):
        event = skated(entries, distance, entries, 0, 10**7)
        sizes = {len(race.skaters) for each in event.rounds[:-1] for race in each.races}
        assert fewest <= min(sizes) <= max(sizes) <= most, entries


def test_thirty_two_sprinters_have_four_rounds():
    plan = [(r.name, r.count, r.places, r.by_time) for r in planned_rounds(32, 500)]
    assert plan == [
        ("Heats", 7, 2, 6),
        ("Quarter-finals", 4, 2, 2),
        ("Semi-finals", 2, 2, 1),
        ("Finals", 1, 0, 0),
    ]


def test_a_meet_of_ten_by_hand():
    event = new_event(500, range(10), range(10))
    assert [race.skaters for race in event.rounds[0].races] == [(0, 3, 4, 7, 8), (1, 2, 5, 6, 9)]
    event = with_result(event, 0, results(43.0, 43.1, 43.2, "PEN", (55.0, "ADV")))
    assert [r.mark for r in event.rounds[0].races[0].results] == ["QA", "QA", None, "ADA", None]
    assert time_to_beat(event.rounds[0]) == 43.2
    event = with_result(event, 1, results(41.0, 41.1, 41.2, 41.3, 41.4))
    b_final, a_final = event.rounds[1].races
    assert (a_final.skaters, b_final.skaters) == ((1, 2, 5, 0, 3, 8), (6, 9, 4))
    assert event.rounds[0].outcomes[5].mark == "qA"

    event = with_result(event, 0, results(42.0, 41.0, 43.0))
    event = with_result(event, 1, results(44.0, 44.0, "PEN", "PEN", "PEN", "DNF"))
    rows = ranking(event)
    assert [(row.skater, row.rank, row.medal) for row in rows[:4]] == [
        (1, 1, "gold"),
        (2, 1, "gold"),
        (9, 3, "bronze"),
        (6, 4, None),
    ]
    assert (rows[-1].skater, rows[-1].rank, rows[-1].points) == (7, 10, 28)


def test_the_overall_ranking_adds_points():
    events = [skated(12, distance, distance, 0, 20_000) for distance in (500, 1000, 1500)]
    rows = overall(events)
    for row in rows:
        own = [
            each.points for event in events for each in ranking(event) if each.skater == row.skater
        ]
        assert row.points == sum(own)
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
