"""Lists and undoes the season's changes. Their descriptions are made afresh, and never stored."""

import itertools
from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.season.derived_tables import AccountGraph, refresh
from game.season.entries import (
    accounts_of_import,
    delete_accounts,
    delete_orphans,
    load_accounts,
    load_decisions,
    replace_decision,
)
from game.season.races import load_races, merged_race_of, race_of_account
from game.season.reps import describe_training_change, undo_training_change
from game.season.schema import IN_IDS, Database, column, id_list
from game.season.squad_choices import describe_squad_change, undo_squad_change
from game.sport.athlete import name_key
from game.sport.decision_scope import accounts_in, in_effect, passed_to_heirs
from game.sport.entries import (
    Decision,
    Edit,
    Heirs,
    Identified,
    Joined,
    KeptApart,
    Removed,
    Settled,
    Spelling,
)
from game.sport.provenance import value_text
from game.sport.words import counted, possessive, race_label
from game.support.errors import UserError

MOST_LISTED = 200  # changes; earlier ones appear once later ones are undone
MOST_NAMED = 3  # sheets that a change's description names; more are only counted


class Change(NamedTuple):
    id: int
    made: str
    words: str  # such as: adding cup (12 races)


def history(database: Database, most: int = MOST_LISTED) -> list[Change]:
    """Returns the changes, the latest first."""
    rows = database.execute("SELECT id, made FROM changes ORDER BY id DESC LIMIT ?", (most,))
    return [Change(n, made, describe_change(database, n)) for n, made in rows.fetchall()]


def undo(database: Database, change: int | None = None) -> str:
    """Undoes that change, or else the last. Any later changes stay."""
    query = "SELECT id FROM changes WHERE ?1 IS NULL OR id = ?1 ORDER BY id DESC LIMIT 1"
    if not (found := column(database, query, (change,))):
        if change is None:
            raise UserError("There is no change to undo.")
        raise UserError(f"change {change}: the season has none with that id")
    words, decisions = describe_change(database, found[0]), load_decisions(database, found[0])
    sheets = column(database, "SELECT id FROM imports WHERE change = ?", (found[0],))
    accounts = [n for sheet in sheets for n in accounts_of_import(database, sheet)]
    decided = [n for decision in decisions.values() for n in accounts_in(decision)]
    touched = AccountGraph(database).around(accounts + decided)
    for decision_id in decisions:
        replace_decision(database, decision_id, None)
    carry_decisions_over(database, accounts)
    delete_accounts(database, accounts)
    undo_squad_change(database, found[0])
    undo_training_change(database, found[0])
    delete_orphans(database)
    if sheets or decisions:
        refresh(database, touched)
    return f"Undone: {words}."


def heirs_of(database: Database, leaving: Collection[int]) -> Heirs:
    """Pairs each skater's row in the `leaving` accounts with their rows in those that stay. It
    covers only the races on which the user has decided something."""
    decisions = in_effect(load_decisions(database).values())
    decided = {n for d in decisions if isinstance(d, Edit | KeptApart) for n in accounts_in(d)}
    gone, query = set(leaving), f"SELECT DISTINCT race FROM members WHERE account {IN_IDS}"
    return tuple(
        (start, heir)
        for race in column(database, query, id_list(decided & gone))
        for skater in merged_race_of(database, race).claims.skaters
        for start, heir in itertools.permutations(skater.starts, 2)
        if start.account in gone and heir.account not in gone
    )


def carry_decisions_over(database: Database, leaving: Collection[int]) -> None:
    """Passes decisions on from accounts that are about to be deleted to those that stay."""
    decisions, gone = load_decisions(database), set(leaving)
    earlier = (each.heirs for each in decisions.values() if isinstance(each, Removed))
    heirs = [pair for pairs in earlier for pair in pairs if pair[0].account in gone]
    if heirs := heirs + list(heirs_of(database, gone)):
        for decision_id, decision in decisions.items():
            replace_decision(database, decision_id, passed_to_heirs(decision, tuple(heirs)))


def describe_change(database: Database, change: int) -> str:
    query = """SELECT sheet, (SELECT count(*) FROM accounts WHERE import = imports.id)
        FROM imports WHERE change = ?"""
    if sheets := database.execute(query, (change,)).fetchall():
        names = [name or "replays" for name, _ in sheets]
        which = ", ".join(names) if len(names) <= MOST_NAMED else counted(len(names), "sheet")
        return f"adding {which} ({counted(sum(count for _, count in sheets), 'race')})"
    if decisions := list(load_decisions(database, change).values()):
        return _describe_decisions(database, decisions)
    return describe_squad_change(database, change) or describe_training_change(database, change)


def _describe_decisions(database: Database, decisions: Sequence[Decision]) -> str:
    first = decisions[0]
    if isinstance(first, Identified):
        if len(first.groups) > 1:
            return f"parting {_names(first.groups[1])} from {_names(first.groups[0])}"
        return f"merging {_names(first.groups[0])}"
    query = f"SELECT id FROM accounts WHERE id {IN_IDS} LIMIT 1"
    (account,) = load_accounts(database, column(database, query, id_list(accounts_in(first))))
    now = load_races(database, [race_of_account(database, account.id) or 0])
    race = race_label(now[0].race if now else account.race)
    if isinstance(first, Removed):
        return f"removing the sheet {account.sheet_name}" if first.sheet else f"removing {race}"
    if isinstance(first, Joined):
        return f"taking two races as one: {race}"
    if isinstance(first, KeptApart):
        return f"keeping two races apart: {race}"
    if isinstance(first, Settled):
        if trusted := load_accounts(database, [first.trusted or 0]):
            return f"going by {trusted[0].sheet_name} in {race}"
        return f"leaving {race} as it stands"
    lanes = {start.lane for start in first.starts if start.account == account.id}
    name = next((r.name for r in account.race.results if r.lane in lanes), "a skater")
    if first.field == "namesake":
        return f"parting {counted(len(decisions), 'race')} from {name}"
    if first.field == "absent":
        return f"taking {name} out of {race}"
    if first.field == "reason":
        if not first.value:
            return f"clearing what {possessive(name)} penalty was for in {race}"
        return f"recording that {possessive(name)} penalty was for '{first.value}' in {race}"
    value = value_text(first.field, first.typed_value) or "a blank"
    if first.starts:
        return f"setting {possessive(name)} {first.field} to {value} in {race}"
    return f"setting the {first.field} to {value} in {race}"


def _names(group: Sequence[Spelling]) -> str:
    """Lists the names, with only one of the spellings that differ just in word order."""
    labels: dict[object, str] = {}
    for spelling in group:
        labels.setdefault((name_key(spelling.name), spelling.club), spelling.who.label)
    return " and ".join(labels.values())
