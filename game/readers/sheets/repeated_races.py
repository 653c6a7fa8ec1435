"""Merges a race that one file prints twice, as a result book does: its result, then its splits."""

from dataclasses import replace

from game.readers.sheets.races import with_fault
from game.readers.skipped import Skipped
from game.sport.athlete import name_key
from game.sport.race import Race
from game.sport.splits import TIMING_TOLERANCE


def merge_repeats(outcomes: list[Race | Skipped]) -> list[Race | Skipped]:
    """Adds the splits to the earlier result, if the heat, the skaters and the times match."""
    kept: list[Race | Skipped] = []
    without_splits: dict[object, tuple[int, Race]] = {}  # each with its index in `kept`
    for outcome in outcomes:
        race = outcome.race if isinstance(outcome, Skipped) else outcome
        if race and (race.facts.round or race.facts.heat):
            if not race.has_splits:
                without_splits[race.facts] = len(kept), race
            elif race.facts in without_splits:
                n, result = without_splits.pop(race.facts)
                if whole := _with_splits(result, race):
                    kept[n] = with_fault(whole)
                    continue
        kept.append(outcome)
    return kept


def _with_splits(race: Race, timed: Race) -> Race | None:
    laps = {name_key(result.name): result for result in timed.results}
    if not (race.basis and timed.basis and laps.keys() <= {name_key(r.name) for r in race.results}):
        return None
    results = []
    for result in race.results:
        twin = laps.get(name_key(result.name))
        splits = twin.splits if twin else ()
        if twin and twin.time and result.time:
            if abs(twin.time - result.time) > TIMING_TOLERANCE:
                return None
            splits = (*splits[:-1], result.time) if splits else ()
        results.append(result.model_copy(update={"splits": splits}))
    basis = race.basis.with_changes(crossings=timed.basis.crossings)
    distance = race.distance or timed.distance
    return replace(race, distance=distance, results=tuple(results), basis=basis)
