"""Who goes through from a round, with which mark, and into which race and lane."""

import math
from collections.abc import Mapping, Sequence

from game.sport.result import ADVANCED, CARDS, Mark, Result
from game.sport.rounds import (
    A_FINAL,
    B_FINAL,
    MOST_STARTERS,
    Event,
    Round,
    RoundRace,
    serpentine,
    usual_field,
)

FEWEST_STARTERS = 3  # after many penalties, a round has fewer races sooner than smaller ones
INTO_THE_FINAL: dict[Mark, Mark] = {"Q": "QA", "q": "qA", "ADV": "ADA"}


def merit(result: Result) -> tuple[float, float]:
    """Less is better: by place, and then by time."""
    return result.place or math.inf, result.time or math.inf


def with_result(event: Event, index: int, results: Sequence[Result]) -> Event:
    """After race `index` of the current round. The referee's ADV is among the `results`; every
    other mark is given here. Once the round is over, the next is drawn."""
    now = event.current
    races = list(event.rounds[now].races)
    races[index] = RoundRace.model_validate(dict(races[index]) | {"results": results})
    event = event.with_races(now, races)
    played = event.rounds[now]
    if not played.places:
        return event.with_races(now, _marked(races, {}))

    marks, following = _through(played, event.rounds[now + 1].count), event.rounds[now + 1]
    through = list(marks)
    if not following.places:
        marks = {skater: INTO_THE_FINAL[mark] for skater, mark in marks.items()}
    if not (played.is_over and through):
        return event.with_races(now, _marked(races, marks))

    by_lane = _by_lane(played.outcomes, marks)
    if following.places:
        count = min(following.count, max(len(through) // FEWEST_STARTERS, 1))
        drawn = serpentine(sorted(through, key=lambda s: merit(played.outcomes[s])), by_lane, count)
    else:
        drawn = [RoundRace(name=A_FINAL, skaters=tuple(by_lane))]
        if second := _into_the_b_final(played, through, usual_field(event.distance)[-1]):
            drawn.insert(
                0, RoundRace(name=B_FINAL, skaters=tuple(_by_lane(played.outcomes, second)))
            )
            marks |= second
    return event.with_races(now, _marked(races, marks)).with_races(now + 1, drawn)


def time_to_beat(played: Round) -> float | None:
    """For the last of the places by time, as the round stands. None while one is still free."""
    times = sorted(
        r.time for r in played.outcomes.values() if r.place == played.places + 1 and r.time
    )
    return times[played.by_time - 1] if 0 < played.by_time <= len(times) else None


def _through(played: Round, next_races: int) -> dict[int, Mark]:
    """A dead heat takes both through. If the next round has no room for all, those who are there by
    time lose their claim first, and then those who were advanced."""
    outcomes = dict(sorted(played.outcomes.items(), key=lambda item: merit(item[1])))
    marks: dict[int, Mark] = {s: "Q" for s, r in outcomes.items() if merit(r)[0] <= played.places}
    fastest: dict[int, Mark] = {}
    if played.is_over and played.by_time:
        slowest = time_to_beat(played) or math.inf
        fastest = {
            skater: "q"
            for skater, result in outcomes.items()
            if result.place == played.places + 1 and result.time and result.time <= slowest
        }
    for skater, result in outcomes.items():
        if result.mark in ADVANCED and result.status != "PEN" and skater not in marks:
            marks[skater] = fastest.pop(skater, "ADV")
    return dict(list((marks | fastest).items())[: next_races * MOST_STARTERS])


def _into_the_b_final(played: Round, through: Sequence[int], room: int) -> dict[int, Mark]:
    """The next best finishers, if there are two."""
    others = {s: r for s, r in played.outcomes.items() if r.place and s not in through}
    ranked = sorted(others, key=lambda skater: merit(others[skater]))
    parted = {others[skater].place for skater in ranked[room:]}  # where the time decided
    marks: dict[int, Mark] = {s: "qB" if others[s].place in parted else "QB" for s in ranked[:room]}
    return marks if len(marks) > 1 else {}


def _by_lane(outcomes: Mapping[int, Result], marks: Mapping[int, Mark]) -> list[int]:
    """The fastest inside, whatever their place, and those who were advanced outermost."""
    return sorted(marks, key=lambda s: (marks[s] in ADVANCED, outcomes[s].time or math.inf))


def _marked(races: Sequence[RoundRace], marks: Mapping[int, Mark]) -> list[RoundRace]:
    def results_of(race: RoundRace) -> tuple[Result, ...]:
        return tuple(
            result
            if result.mark in CARDS
            else result.model_copy(update={"mark": marks.get(skater)})
            for skater, result in race.outcomes.items()
        )

    return [race.model_copy(update={"results": results_of(race)}) for race in races]
