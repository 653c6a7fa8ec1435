"""Finds every mention of an athlete in the season's stored sheets, and erases it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from game.season import entries
from game.season.derived_tables import load_spellings
from game.season.people import People, Person
from game.season.races import claims_about, races_of
from game.season.relays import leg_edits
from game.season.reps import signatures
from game.season.schema import IN_IDS, Database, column, id_list
from game.season.squad_choices import load_choices
from game.sport.athlete import name_key
from game.sport.entries import Account, Identified, Spelling, Start
from game.sport.identities import fits_by_id, fits_by_name, spellings_in
from game.sport.namesakes import Namesakes, answers_to, distinct_people
from game.sport.race import Race
from game.sport.result import Result
from game.sport.skater_pairs import is_spelt_alike
from game.support.checked import MAX_LABEL_LENGTH
from game.support.parallel import Progress

ERASED = "(erased)"  # in the place of a name within other words


def person_called(database: Database, text: str) -> Person:
    """Also finds someone who is only in relay teams, the squad, training or a removed sheet."""
    if (people := People(database)).any_called(text):
        return people.called(text)
    for account in entries.each_account(database, column(database, "SELECT id FROM accounts")):
        for spelling in spellings_in(account.race):
            if not spelling.invented and answers_to(spelling.who, text):
                return Person(0, [spelling])
    for leg in (leg for edit in leg_edits(database).values() for leg in edit.typed_value):
        if leg.athlete and answers_to(leg.athlete, text):
            return Person(0, [Spelling(leg.name)])
    named = [each.who for each in signatures(database, with_removed=True) if not each.invented]
    named += [c.athlete for c in load_choices(database).values() if c.athlete and not c.invented]
    if found := distinct_people(who for who in named if answers_to(who, text)):
        who = found[0]
        if len(found) > 1:
            raise Namesakes(found, f'Write it as in "{who.label}".')
        return Person(0, [Spelling(who.name, who.id, who.club, who.nation, who.sex)])
    return People.of_athlete(database, text).called(text)


def starts_of(
    database: Database, person: Person, progress: Progress
) -> tuple[set[Start], set[Spelling]]:
    """Returns the person's rows and spellings in every account, even a removed or overruled one."""
    starts, spellings = set[Start](), set(person.spellings)
    for entered in races_of(database, person.id):
        skater = claims_about(database, entered, person.id)
        # A sheet that was overruled may have had someone else in their place.
        named = (row for row in skater.rows if row.result.name == skater.best("name"))
        as_shown = next(named, skater.rows[0])
        for row in (row for row in skater.rows if not row.key or is_spelt_alike(row, as_shown)):
            race = row.account.race
            starts.add(Start(row.account.id, row.result.lane))
            spellings.add(spellings_in(race)[race.results.index(row.result)])
    for decision in entries.load_decisions(database).values():
        for group in decision.groups if isinstance(decision, Identified) else ():
            spellings.update(group if spellings.intersection(group) else ())
    others = [other for other, athlete in load_spellings(database).items() if athlete != person.id]
    spellings -= set(others) - set(person.spellings)
    keys, ids = {name_key(s.name) for s in spellings}, {s.id for s in spellings} - {""}
    namesakes = [other for other in others if name_key(other.name) in keys]

    def fits(spelling: Spelling, group: Collection[Spelling]) -> bool:
        alike = [s for s in group if (s.team, s.invented) == (spelling.team, spelling.invented)]
        return fits_by_id(spelling, alike) or fits_by_name(spelling, alike)

    def is_theirs(spelling: Spelling, removed: bool) -> bool:
        """Judges a row outside their known races. A namesake's row is left alone. In a removed race
        the user cannot be asked, so a row that may be theirs is erased, even under another club."""
        named = name_key(spelling.name) in keys
        if not (named or spelling.id in ids) or spelling in namesakes:
            return False
        if any(fits(spelling, [namesake]) for namesake in namesakes):
            return removed and fits(spelling, spellings)
        by_name_alone = removed and named and spelling.invented == person.invented
        return by_name_alone or fits(spelling, spellings)

    everything, found = column(database, "SELECT id FROM accounts"), set[Spelling]()
    removed = entries.removed_accounts(database)
    for n, account in enumerate(entries.each_account(database, everything)):
        progress(n / len(everything))
        for result, spelling in zip(account.race.results, spellings_in(account.race), strict=True):
            start = Start(account.id, result.lane)
            if start in starts or is_theirs(spelling, account.id in removed):
                starts.add(start)
                found.add(spelling)
    return starts, spellings | found


def _pattern_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the names, in any order of words and with any separators."""
    ways = set()
    for text in (text for name in names for text in (name, name_key(name))):
        words = re.findall(r"\w+", text)
        ways |= {r"[\W_]*".join(words[n:] + words[:n]) for n in range(len(words))}
    either = "|".join(sorted(ways, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W\d_])", re.IGNORECASE)


def without_names(text: str, spellings: Collection[Spelling]) -> str:
    """Also erases single words of the names, which a file's name or a penalty's reason may have."""
    names = _pattern_of(spelling.name for spelling in spellings)
    words = _pattern_of(w for s in spellings for w in name_key(s.name).split() if len(w) > 2)
    return words.sub(ERASED, names.sub(ERASED, text))


def erase_starts(
    database: Database, starts: Collection[Start], spellings: Collection[Spelling], everywhere: bool
) -> set[int]:
    """Erases those rows, and the names from their races or from `everywhere` in their sheets.
    Returns the accounts that have changed."""
    lanes = defaultdict(set)
    for start in starts:
        lanes[start.account].add(start.lane)
    names = _pattern_of(spelling.name for spelling in spellings)
    query = f"SELECT DISTINCT import FROM accounts WHERE id {IN_IDS}"
    changed = set[int]()
    for sheet in column(database, query, id_list(lanes)):
        ids = entries.accounts_of_import(database, sheet)
        (name,) = database.execute("SELECT sheet FROM imports WHERE id = ?", (sheet,)).fetchone()
        query = "UPDATE imports SET sheet = ?, digest = NULL WHERE id = ?"
        database.execute(query, (scrubbed := without_names(name, spellings), sheet))
        changed.update(ids if scrubbed != name else ())
        emptied, rewritten = [], []
        for account in entries.each_account(database, ids):
            if account.id in lanes or everywhere:
                race = _race_without(account, lanes.get(account.id, ()), names)
                if account.id in lanes:
                    results = tuple(_scrub_reason(result, spellings) for result in race.results)
                    race = replace(race, results=results)
                if not race.results:
                    emptied.append(account.id)
                elif race != account.race:
                    rewritten.append(replace(account, race=race))
        entries.delete_accounts(database, emptied)
        entries.unlink_accounts(database, [account.id for account in rewritten])
        rows = [(entries.race_to_json(account.race), account.id) for account in rewritten]
        database.executemany("UPDATE accounts SET race = ? WHERE id = ?", rows)
        entries.link_accounts(database, rewritten, lambda _: None)
        changed.update(emptied, (account.id for account in rewritten))
    return changed


def _scrub_reason(result: Result, spellings: Collection[Spelling]) -> Result:
    """Erases the names from a penalty's reason, which may have been pushing that athlete."""
    reason = without_names(result.penalty_for, spellings)[:MAX_LABEL_LENGTH]
    return result.with_changes(reason=reason) if result.penalty_for else result


def _race_without(account: Account, lanes: Collection[int], names: re.Pattern[str]) -> Race:
    race, basis = account.race, account.basis

    facts = {n: names.sub(ERASED, v) for n, v in race.facts if isinstance(v, str) and n != "sex"}
    kept = (r for r in race.remarks if not any(names.search(str(v)) for v in (r.skater, *r.values)))
    # With `has_places`, the others' places do not close up.
    basis = basis.with_changes(
        has_places=basis.has_places or bool(lanes),
        spare_splits={n: splits for n, splits in basis.spare_splits.items() if n not in lanes},
        people={n: label for n, label in basis.people.items() if n not in lanes},
    )
    return replace(
        race,
        title=names.sub(ERASED, race.title),
        facts=race.facts.with_changes(**facts),
        results=tuple(result for result in race.results if result.lane not in lanes),
        remarks=tuple(kept),
        basis=basis,
    )
