"""Prepares the season's races for export, labelling each athlete whose name would mislead."""

from collections import Counter
from dataclasses import replace

from game.season.people import People
from game.season.races import SeasonRace, load_races
from game.season.schema import Database
from game.sport.athlete import name_key
from game.sport.race import Basis, Race
from game.support.checked import MAX_LABEL_LENGTH


def races_to_export(database: Database, invented: bool | None = None) -> list[Race]:
    """Returns the real races or the invented ones, or all if `invented` is None."""
    labels: dict[int | None, str] = {}
    for is_invented in (False, True):
        people = People(database, is_invented).by_id.values()
        names = Counter(
            key for person in people for key in {name_key(w.name) for w in person.variants}
        )
        ids = Counter(sheet_id for person in people for sheet_id in person.ids)
        for person in people:
            shared = names[name_key(person.name)] > 1 or any(ids[n] > 1 for n in person.ids)
            if shared or len(person.spellings) > 1:
                kind = (" team" if person.team else "") + (" invented" if is_invented else "")
                labels[person.id] = f"{person.label}{kind}"[-MAX_LABEL_LENGTH:]

    def with_people(entered: SeasonRace) -> Race:
        people = {result.lane: labels[n] for n, result in entered.skaters if n in labels}
        return replace(entered.race, basis=Basis(source="official result", people=people))

    races = (each for each in load_races(database) if invented in (None, each.race.invented))
    return list(map(with_people, races))
