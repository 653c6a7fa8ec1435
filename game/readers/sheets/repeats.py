"""A race that one file prints twice, as a result book does: its result, and again its splits."""

from dataclasses import replace

from game.readers.sheets.races import why_not_rebuilt
from game.readers.skipped import Skipped
from game.sport.athlete import name_key
from game.sport.race import Race
from game.sport.splits import UNREMARKED


def each_once(outcomes: list[Race | Skipped]) -> list[Race | Skipped]:
    """The result stands, and takes the splits. It needs the same heat, skaters and times."""
    kept: list[Race | Skipped] = []
    without_splits: dict[object, int] = {}  # their places in `kept`
    for outcome in outcomes:
        race = outcome.race if isinstance(outcome, Skipped) else outcome
        if race is None or not (race.facts.round or race.facts.heat):
            kept.append(outcome)
        elif not any(result.splits for result in race.results):
            without_splits[race.facts] = len(kept)
            kept.append(outcome)
        elif (n := without_splits.pop(race.facts, None)) is not None and (
            whole := _joined(kept[n], race)
        ):
            kept[n] = (
                Skipped(whole.title, fault, whole) if (fault := why_not_rebuilt(whole)) else whole
            )
        else:
            kept.append(outcome)
    return kept


def _joined(first: Race | Skipped, timed: Race) -> Race | None:
    race = first.race if isinstance(first, Skipped) else first
    laps = {name_key(result.name): result for result in timed.results}
    if not (
        race
        and race.basis
        and timed.basis
        and laps.keys() <= {name_key(r.name) for r in race.results}
    ):
        return None
    results = []
    for result in race.results:
        own = laps.get(name_key(result.name))
        if own and own.time and result.time and abs(own.time - result.time) > UNREMARKED:
            return None
        splits = own.splits if own else ()
        if own and own.time and result.time and splits:
            splits = (*splits[:-1], result.time)
        results.append(result.model_copy(update={"splits": splits}))
    basis = race.basis.but(crossings=timed.basis.crossings)
    return replace(
        race, distance=race.distance or timed.distance, results=tuple(results), basis=basis
    )
