"""Who goes through from a round, with which mark, and into which race and lane."""

import math
from collections.abc import Mapping, Sequence

from game.sport import rounds
from game.sport.result import ADVANCED, CARDS, Mark, Result
from game.sport.rounds import A_FINAL, B_FINAL, MOST_STARTERS, Event, Round, RoundRace

FEWEST_STARTERS = 3  # in a race; after many penalties a round has fewer races, not smaller ones
INTO_THE_FINAL: dict[Mark, Mark] = {"Q": "QA", "q": "qA", "ADV": "ADA"}


def result_order(result: Result) -> tuple[float, float]:
    """Returns a sort key that puts the better result first: by place, and then by time."""
    return result.place or math.inf, result.time or math.inf


def with_result(event: Event, index: int, results: Sequence[Result]) -> Event:
    """Returns the event with the results of race `index` of its current round. It gives all marks
    but the referee's ADV, and draws the next round once this one is over."""
    now = event.current
    races = list(event.rounds[now].races)
    races[index] = RoundRace.model_validate(dict(races[index]) | {"results": results})
    event = event.with_races(now, races)
    played = event.rounds[now]
    if not played.places:
        return event.with_races(now, _with_marks(races, {}))

    marks, following = _qualifiers(played, event.rounds[now + 1].count), event.rounds[now + 1]
    through = list(marks)
    if not following.places:
        marks = {skater: INTO_THE_FINAL[mark] for skater, mark in marks.items()}
    if not (played.is_over and through):
        return event.with_races(now, _with_marks(races, marks))

    by_lane = _in_lane_order(played.outcomes, marks)
    if following.places:
        count = min(following.count, max(len(through) // FEWEST_STARTERS, 1))
        seeded = sorted(through, key=lambda skater: result_order(played.outcomes[skater]))
        drawn = rounds.serpentine(seeded, by_lane, count)
    else:
        drawn = [RoundRace(name=A_FINAL, skaters=tuple(by_lane))]
        if b_finalists := _b_finalists(played, through, rounds.usual_field(event.distance)[-1]):
            b_lanes = tuple(_in_lane_order(played.outcomes, b_finalists))
            drawn.insert(0, RoundRace(name=B_FINAL, skaters=b_lanes))
            marks |= b_finalists
    return event.with_races(now, _with_marks(races, marks)).with_races(now + 1, drawn)


def time_to_beat(played: Round) -> float | None:
    """Returns the slowest time that qualifies by time so far, or None while a place is free."""
    next_place = (r for r in played.outcomes.values() if r.place == played.places + 1)
    times = sorted(result.time for result in next_place if result.time)
    return times[played.by_time - 1] if 0 < played.by_time <= len(times) else None


def _qualifiers(played: Round, next_races: int) -> dict[int, Mark]:
    """Returns the mark of each skater who qualifies. In a dead heat both do. If the next round is
    too full, those who qualified by time drop out first, and then those who were advanced."""
    outcomes = dict(sorted(played.outcomes.items(), key=lambda item: result_order(item[1])))
    by_place = (s for s, result in outcomes.items() if result_order(result)[0] <= played.places)
    marks: dict[int, Mark] = dict.fromkeys(by_place, "Q")
    fastest: dict[int, Mark] = {}
    if played.is_over and played.by_time:
        slowest = time_to_beat(played) or math.inf
        next_place = {s: r.time for s, r in outcomes.items() if r.place == played.places + 1}
        fastest = {skater: "q" for skater, time in next_place.items() if time and time <= slowest}
    for skater, result in outcomes.items():
        if result.mark in ADVANCED and result.status != "PEN" and skater not in marks:
            marks[skater] = fastest.pop(skater, "ADV")
    return dict(list((marks | fastest).items())[: next_races * MOST_STARTERS])


def _b_finalists(played: Round, through: Sequence[int], room: int) -> dict[int, Mark]:
    """Returns the marks of the next best finishers. There is no B final for fewer than two."""
    others = {s: r for s, r in played.outcomes.items() if r.place and s not in through}
    ranked = sorted(others, key=lambda skater: result_order(others[skater]))
    cut = {others[skater].place for skater in ranked[room:]}  # places at which the time decided
    marks: dict[int, Mark] = {s: "qB" if others[s].place in cut else "QB" for s in ranked[:room]}
    return marks if len(marks) > 1 else {}


def _in_lane_order(outcomes: Mapping[int, Result], marks: Mapping[int, Mark]) -> list[int]:
    """Sorts the skaters into lanes: the fastest inside, and those who were advanced outside."""
    return sorted(marks, key=lambda s: (marks[s] in ADVANCED, outcomes[s].time or math.inf))


def _with_marks(races: Sequence[RoundRace], marks: Mapping[int, Mark]) -> list[RoundRace]:
    def results_of(race: RoundRace) -> tuple[Result, ...]:
        return tuple(
            r if r.mark in CARDS else r.model_copy(update={"mark": marks.get(skater)})
            for skater, r in race.outcomes.items()
        )

    return [race.model_copy(update={"results": results_of(race)}) for race in races]
