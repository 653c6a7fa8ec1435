"""A season's races and athletes, as a pure function of its entries.

Adding a sheet never rewrites another, so the order of adding matters only where a sheet corrects an
earlier one of its own rank. Undoing is dropping an entry.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.sport.clues import Links
from game.sport.combining import combined
from game.sport.entries import Account, Decision, Removed, Spelling, accounts_in, in_effect
from game.sport.gathering import gathered
from game.sport.identities import Appearance, appearance_in, athletes_of, spellings_in
from game.sport.race import Race


@dataclass(frozen=True)
class DerivedRace:
    id: int  # that of its first account
    race: Race
    accounts: list[Account]  # the earliest first
    spellings: list[Spelling]  # for each of its results
    disputes: int  # fields on which its accounts disagree, and which the user has not settled


class DerivedRaces(NamedTuple):
    races: list[DerivedRace]
    doubts: set[tuple[int, int]]  # races that may be one


class Derived(NamedTuple):
    races: list[DerivedRace]
    doubts: set[tuple[int, int]]
    athletes: dict[Spelling, int]


def derive(accounts: Sequence[Account], decisions: Sequence[Decision] = ()) -> Derived:
    """`decisions` are in the order in which they were made."""
    races, doubts = derive_races(accounts, decisions)
    appearances: dict[Spelling, list[Appearance]] = defaultdict(list)
    for each in races:
        for spelling in each.spellings:
            appearances[spelling].append(appearance_in(each.id, each.race))
    athletes = athletes_of(appearances, lambda own: appearances.get(own, ()), decisions)
    return Derived(races, doubts, athletes)


def derive_races(
    accounts: Sequence[Account], decisions: Sequence[Decision] = (), known: Links | None = None
) -> DerivedRaces:
    """The first half of `derive`. Accounts that no link or decision connects have no bearing on
    each other, so a season can be derived piece by piece. `known` is as for `gathered`."""
    decisions = in_effect(decisions)
    removed = {own for each in decisions if isinstance(each, Removed) for own in each.accounts}
    about: dict[int, list[int]] = defaultdict(list)
    for n, decision in enumerate(decisions):
        for account in () if isinstance(decision, Removed) else accounts_in(decision):
            about[account].append(n)
    counting = [account for account in accounts if account.id not in removed]
    races, doubts = gathered(counting, decisions, known)
    derived = []
    for race_id, own in sorted(races.items()):
        decided = sorted({n for account in own for n in about.get(account.id, ())})
        derived.append(_race(race_id, own, [decisions[n] for n in decided]))
    return DerivedRaces(derived, doubts)


def _race(race_id: int, accounts: list[Account], decisions: list[Decision]) -> DerivedRace:
    if len(accounts) == 1 and not decisions:  # as nearly all are
        race = accounts[0].race
        return DerivedRace(race_id, race, accounts, spellings_in(race, [0] * len(race.results)), 0)
    whole = combined(accounts, decisions)
    namesakes = [skater.best("namesake", 0) for skater in whole.claims.skaters]
    spellings = spellings_in(whole.race, namesakes)
    return DerivedRace(race_id, whole.race, accounts, spellings, len(whole.disputes))
