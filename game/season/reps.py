"""Stores the repetitions of training. Nothing that is derived from races ever reads them."""

import datetime
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import PositiveFloat, TypeAdapter

from game.season.entries import begin_change, delete_empty_changes
from game.season.schema import IN_IDS, Database, column, decoding, id_list
from game.sport.athlete import Athlete, name_key
from game.sport.training import Opening, Rep
from game.sport.words import counted
from game.support.errors import UserError

CORRECTED_SHARE = 0.3  # of its laps that may differ, where a repetition corrects an earlier one

_LAPS = TypeAdapter(tuple[PositiveFloat | None, ...])
_COLUMNS = "id, athlete, invented, day, set_name, number, opening, laps"


class Signature(NamedTuple):
    """An athlete as some repetitions name them."""

    who: Athlete
    invented: bool

    @property
    def text(self) -> str:
        return self.who.model_dump_json(exclude_defaults=True)


class TrainingChanges(NamedTuple):
    added: int
    unchanged: int
    corrected: int

    @property
    def words(self) -> str:
        others = (f"{n} {word}" for word, n in self._asdict().items() if n and word != "added")
        return ", ".join([f"{counted(self.added, 'repetition')} added", *others])


def signatures(database: Database, with_removed: bool = False) -> list[Signature]:
    query = "SELECT DISTINCT athlete, invented FROM reps WHERE ? OR removed IS NULL"
    with decoding():
        rows = database.execute(query, (with_removed,))
        return [Signature(Athlete.model_validate_json(text), bool(flag)) for text, flag in rows]


def _load(database: Database, where: str, values: tuple[object, ...] = ()) -> list[Rep]:
    query = f"SELECT {_COLUMNS} FROM reps WHERE removed IS NULL AND {where} ORDER BY day, id"
    reps, people = [], dict[str, Athlete]()
    with decoding():
        for n, text, invented, day, name, number, opening, laps in database.execute(query, values):
            who = people.get(text) or people.setdefault(text, Athlete.model_validate_json(text))
            date, times = datetime.date.fromisoformat(day), _LAPS.validate_json(laps)
            reps.append(Rep(who, date, name, number, Opening(opening), times, bool(invented), n))
    return reps


def load_reps(
    database: Database,
    signed: Collection[Signature] | None = None,
    since: datetime.date = datetime.date.min,
) -> list[Rep]:
    """Returns the repetitions with those signatures, or else all, the earliest first."""
    if signed is None:
        return _load(database, "day >= ?", (str(since),))
    texts = json.dumps([each.text for each in signed])
    reps = _load(database, f"athlete {IN_IDS} AND day >= ?", (texts, str(since)))
    return [rep for rep in reps if (rep.who, rep.invented) in signed]


def totals_of(database: Database, signed: Sequence[Signature]) -> tuple[int, int, str]:
    """Returns the number of one athlete's repetitions and of their days, and the latest day."""
    query = f"""SELECT count(*), count(DISTINCT day), max(day) FROM reps
        WHERE removed IS NULL AND athlete {IN_IDS} AND invented = ?"""
    values = json.dumps([each.text for each in signed]), signed[0].invented
    count, days, latest = database.execute(query, values).fetchone()
    return count, days, latest


def _set_of(rep: Rep) -> tuple[object, ...]:
    return name_key(rep.who.name), rep.invented, rep.date, rep.set.casefold()


def _stored_sets(database: Database, reps: Iterable[Rep]) -> dict[tuple[object, ...], list[Rep]]:
    """Returns what the season has of the days of `reps`, by athlete and set."""
    sets = defaultdict(list)
    for rep in _load(database, f"day {IN_IDS}", (json.dumps([*{str(r.date) for r in reps}]),)):
        sets[_set_of(rep)].append(rep)
    return sets


def _insert(database: Database, change: int, rep: Rep, others: list[Rep]) -> None:
    """Stores it among the `others` of its set, under the next free number if its own is taken."""
    taken = {other.number or 0 for other in others if other.who.may_be(rep.who)}
    if rep.number is None or rep.number in taken:
        rep = replace(rep, number=max(taken, default=0) + 1)
    others.append(rep)
    who = Signature(rep.who, rep.invented).text
    row = change, who, rep.invented, str(rep.date), rep.set, rep.number, rep.opening.value
    query = "INSERT INTO reps VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?, ?, ?)"
    database.execute(query, (*row, json.dumps(rep.laps)))


def _corrects(rep: Rep, old: Rep) -> bool:
    """A morning and an evening may both have a first repetition, so most laps must agree too."""
    if rep.number != old.number or len(rep.laps) != len(old.laps):
        return False
    differing = sum(new != lap for new, lap in zip(rep.laps, old.laps, strict=True))
    return differing <= CORRECTED_SHARE * len(rep.laps)


def add_reps(database: Database, sheets: Sequence[Sequence[Rep]]) -> TrainingChanges:
    """Adds the sheets as one change. A repetition that the season has already is left as it is."""
    change, unchanged, corrected = begin_change(database), 0, 0
    for reps in sheets:
        sets, fresh = _stored_sets(database, reps), []
        unmatched = {key: list(stored) for key, stored in sets.items()}
        for rep in reps:
            earlier = unmatched.get(_set_of(rep), [])
            same = [o for o in earlier if o.laps == rep.laps and o.who.may_be(rep.who)]
            if same:
                earlier.remove(min(same, key=lambda old: old.number != rep.number))
                unchanged += 1
            else:
                fresh.append(rep)
        for rep in fresh:
            earlier, others = unmatched.get(_set_of(rep), []), sets[_set_of(rep)]
            old = next((o for o in earlier if _corrects(rep, o) and o.who.may_be(rep.who)), None)
            if old:
                database.execute("UPDATE reps SET removed = ? WHERE id = ?", (change, old.id))
                earlier.remove(old)
                others.remove(old)
                corrected += 1
            _insert(
                database, change, replace(rep, who=old.who, set=old.set) if old else rep, others
            )
    delete_empty_changes(database)
    return TrainingChanges(sum(map(len, sheets)) - unchanged - corrected, unchanged, corrected)


def rewrite_reps(database: Database, change: int | None, reps: Sequence[Rep]) -> int:
    """Makes `reps` all that a change holds, as the stopwatch does after each key. Returns the
    change, which is a new one if that was None or has been undone."""
    if not (change and column(database, "SELECT id FROM changes WHERE id = ?", (change,))):
        change = begin_change(database)
    database.execute("DELETE FROM reps WHERE change = ?", (change,))
    sets = _stored_sets(database, reps)
    for rep in reps:
        _insert(database, change, rep, sets[_set_of(rep)])
    if not reps:
        delete_empty_changes(database)
    return change


def remove_reps(database: Database, ids: Collection[int]) -> str:
    found = {rep.id for rep in _load(database, f"id {IN_IDS}", id_list(ids))}
    if missing := [n for n in ids if n not in found]:
        raise UserError(f"repetition {missing[0]}: the season has none with that id")
    change = begin_change(database)
    database.execute(f"UPDATE reps SET removed = ? WHERE id {IN_IDS}", (change, *id_list(ids)))
    return describe_training_change(database, change)


def describe_training_change(database: Database, change: int) -> str:
    verb, query = "adding", "SELECT count(*), min(day), max(day) FROM reps WHERE {} = ?"
    count, first, last = database.execute(query.format("change"), (change,)).fetchone()
    if not count:
        verb = "removing"
        count, first, last = database.execute(query.format("removed"), (change,)).fetchone()
    days = first if first == last else f"{first} to {last}"
    return f"{verb} training of {days} ({counted(count, 'repetition')})"


def undo_training_change(database: Database, change: int) -> None:
    """What the change corrected comes back, unless its correction was itself replaced since."""
    database.execute(
        """UPDATE reps AS old SET removed = (SELECT removed FROM reps WHERE change = ?1
            AND (athlete, day, set_name, number) = (old.athlete, old.day, old.set_name, old.number))
        WHERE removed = ?1""",
        (change,),
    )
    database.execute("DELETE FROM reps WHERE change = ?", (change,))


def erase_reps(database: Database, is_theirs: Callable[[Athlete, bool], bool]) -> None:
    """`is_theirs` gets the athlete of a repetition, and whether they are invented."""
    for each in signatures(database, with_removed=True):
        if is_theirs(*each):
            query = "DELETE FROM reps WHERE athlete = ? AND invented = ?"
            database.execute(query, (each.text, each.invented))
