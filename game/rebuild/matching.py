"""Matches races to the replays that were made of them earlier, by the rule that the season uses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.recordings.library import Recording
from game.recordings.replay import Header
from game.sport.entries import Account, Decision, Joined
from game.sport.race_groups import group_into_races


class Match(NamedTuple):
    races: list[int]  # indices of the given races that turn out to be one race
    replay: Recording | None


def imported_account(found: Recording, own_id: int) -> Account | None:
    """Return a replay's race for comparing, or None if it is not an imported real race."""
    header = found.header
    if isinstance(header, Header) and header.origin and header.is_imported:
        return Account(own_id, 0, header.origin.sheet, header.race, stood_alone=True)
    return None


def matches(
    races: Sequence[Sequence[Account]],
    library: Iterable[Recording],
    decisions: Sequence[Decision] = (),
) -> list[Match]:
    """Pair races with replays. A race is a list of its sheets' accounts, whose ids are above 0."""
    replays, accounts = {}, [account for race in races for account in race]
    for n, found in enumerate(library, 1):
        if account := imported_account(found, -n):
            replays[-n] = found
            accounts.append(account)
    index = {account.id: n for n, race in enumerate(races) for account in race}
    known = [Joined(accounts=tuple(each.id for each in race)) for race in races if len(race) > 1]
    found_matches = (
        Match(sorted({index[each.id] for each in own if each.id > 0}), replays.get(first))
        for first, own in group_into_races(accounts, [*known, *decisions]).races.items()
    )
    return [match for match in found_matches if match.races]
