"""Derives a season's races and athletes from what the sheets said and what the user decided.

It is a pure function, and adding a sheet never rewrites another. So the order of adding matters
only where a sheet corrects an earlier one of its own rank, and to undo is to drop an entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from game.sport.decision_scope import decisions_by_account, in_effect, removed_by
from game.sport.entries import Account, Decision, Spelling
from game.sport.identities import spellings_in
from game.sport.match_keys import Links
from game.sport.merged_race import merge_accounts
from game.sport.race import Race
from game.sport.race_groups import group_into_races


@dataclass(frozen=True)
class DerivedRace:
    id: int  # the id of its first account
    race: Race
    accounts: list[Account]  # the earliest first
    spellings: list[Spelling]  # for each of its results
    disputes: int  # fields on which its accounts disagree, and which the user has not settled


def derive_races(
    accounts: Sequence[Account], decisions: Sequence[Decision], known: Links | None = None
) -> tuple[list[DerivedRace], set[tuple[int, int]]]:
    """Returns the races, and the pairs of them that may be one. `decisions` go from the earliest.
    Accounts that no link or decision connects are independent, so a season can be derived piece by
    piece. The links between the accounts are searched for unless they are `known`."""
    decisions = in_effect(decisions)
    removed, about = removed_by(decisions), decisions_by_account(decisions)
    counting = [account for account in accounts if account.id not in removed]
    races, doubts = group_into_races(counting, decisions, known)
    derived = []
    for race_id, members in sorted(races.items()):
        decided = sorted({n for account in members for n in about.get(account.id, ())})
        derived.append(_race(race_id, members, [decisions[n] for n in decided]))
    return derived, doubts


def _race(race_id: int, accounts: list[Account], decisions: list[Decision]) -> DerivedRace:
    if len(accounts) == 1 and not decisions:  # a short cut for nearly all races
        return DerivedRace(race_id, accounts[0].race, accounts, spellings_in(accounts[0].race), 0)
    whole = merge_accounts(accounts, decisions)
    namesakes = [skater.best("namesake", 0) for skater in whole.claims.skaters]
    spellings = spellings_in(whole.race, namesakes)
    return DerivedRace(race_id, whole.race, accounts, spellings, len(whole.disputes))
