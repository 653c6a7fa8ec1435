"""The season's races for a results sheet, with who is who where the names alone would mislead."""

from collections import Counter
from dataclasses import replace

from game.season.people import People
from game.season.races import SeasonRace, load_races
from game.season.tables import Database
from game.sport.athlete import name_key
from game.sport.race import Basis, Race
from game.support.checked import LONGEST_LABEL


def races_to_export(database: Database, invented: bool | None = None) -> list[Race]:
    """The real ones or the invented ones, or else all."""
    labels: dict[int | None, str] = {}
    for side in (False, True):
        people = People(database, side).by_id.values()
        names = Counter(key for person in people for key in {name_key(w.name) for w in person.ways})
        ids = Counter(own for person in people for own in person.ids)
        for person in people:
            shared = names[name_key(person.name)] > 1 or any(ids[own] > 1 for own in person.ids)
            if shared or len(person.spellings) > 1:
                kind = " team" * person.team + " invented" * side
                labels[person.id] = f"{person.label}{kind}"[-LONGEST_LABEL:]

    def with_people(entered: SeasonRace) -> Race:
        pairs = zip(entered.race.results, entered.athletes, strict=True)
        people = {result.lane: labels[athlete] for result, athlete in pairs if athlete in labels}
        return replace(entered.race, basis=Basis(source="official result", people=people))

    races = (each for each in load_races(database) if invented in (None, each.race.invented))
    return list(map(with_people, races))
