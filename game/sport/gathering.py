"""Gathers the accounts of each race, and finds the races that may be one."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.sport.clues import Links, links_among
from game.sport.entries import Account, Decision, Joined, KeptApart
from game.sport.same_race import Verdict, evidence


class Gathered(NamedTuple):
    races: dict[int, list[Account]]  # by the id of each one's first account, which is the race's
    doubts: set[tuple[int, int]]  # races that may be one, the lesser id first


class _Sets:
    """Accounts that are one race so far."""

    def __init__(self, ids: Iterable[int]) -> None:
        self.of = {own: [own] for own in ids}

    def join(self, ids: Iterable[int]) -> None:
        distinct = {self.of[own][0]: self.of[own] for own in ids}
        together = sorted(itertools.chain(*distinct.values()))
        for own in together:
            self.of[own] = together

    def all(self) -> list[list[int]]:
        return [together for own, together in self.of.items() if own == together[0]]


def gathered(
    accounts: Sequence[Account], decisions: Sequence[Decision], known: Links | None = None
) -> Gathered:
    """The user's word goes first, and then the surest evidence. An account that fits two different
    races equally well joins neither. So the order of the accounts plays no part. Their links need
    not be found again if they are `known`."""
    by_id = {account.id: account for account in accounts}
    said = _said_of_pairs(decisions, by_id)
    apart = {pair for pair, one_race in said.items() if not one_race}
    sets = _Sets(by_id)

    def cross(races: Sequence[list[int]]) -> Iterable[tuple[int, int]]:
        for one, other in itertools.combinations(races, 2):
            yield from ((min(pair), max(pair)) for pair in itertools.product(one, other))

    for pair in reversed(said):
        if said[pair] and apart.isdisjoint(cross([sets.of[own] for own in pair])):
            sets.join(pair)

    links = (
        links_among(accounts)
        if known is None
        else {pair: found for pair, found in known.items() if by_id.keys() >= {*pair}}
    )

    def are_two(pair: tuple[int, int]) -> bool:
        if pair in apart:
            return True
        return (
            pair not in links
            and evidence(*map(by_id.__getitem__, pair)).verdict == Verdict.TWO_RACES
        )

    def may_join(races: list[list[int]]) -> bool:
        standing = sum(any(by_id[own].stood_alone for own in race) for race in races)
        return standing < 2 and not any(map(are_two, cross(races)))

    by_strength = defaultdict(list)
    for pair, found in links.items():
        if found.is_enough:
            by_strength[found].append(pair)
    for _, pairs in sorted(by_strength.items(), reverse=True):
        firsts = [(sets.of[a][0], sets.of[b][0]) for a, b in pairs]
        firsts = [(a, b) for a, b in firsts if a != b and may_join([sets.of[a], sets.of[b]])]
        linked = _Sets(itertools.chain(*firsts))
        for pair in firsts:
            linked.join(pair)
        for together in linked.all():
            if len(together) == 2 or may_join([sets.of[own] for own in together]):
                sets.join(together)

    undecided = {tuple(sorted((sets.of[a][0], sets.of[b][0]))) for a, b in links}
    doubts = {
        (a, b)
        for a, b in undecided
        if a != b and not any(map(are_two, cross([sets.of[a], sets.of[b]])))
    }
    return Gathered({ids[0]: [by_id[own] for own in ids] for ids in sets.all()}, doubts)


def _said_of_pairs(
    decisions: Sequence[Decision], known: dict[int, Account]
) -> dict[tuple[int, int], bool]:
    """Whether two accounts are one race, by the user's last word on them. The latest comes last."""
    said: dict[tuple[int, int], bool] = {}
    for decision in decisions:
        pairs: Iterable[tuple[int, int]] = ()
        if isinstance(decision, Joined):
            pairs = itertools.combinations(decision.accounts, 2)
        elif isinstance(decision, KeptApart):
            pairs = itertools.product(decision.accounts, decision.others)
        for a, b in pairs:
            if a in known and b in known:
                said.pop((min(a, b), max(a, b)), None)
                said[min(a, b), max(a, b)] = isinstance(decision, Joined)
    return said
