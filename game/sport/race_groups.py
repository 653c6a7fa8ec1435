"""Groups accounts (what one sheet said of one race) into races, and finds the doubtful pairs."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.sport.entries import Account, Decision, Joined, KeptApart
from game.sport.match_keys import Links, links_among
from game.sport.same_race import Verdict, evidence


class RaceGroups(NamedTuple):
    races: dict[int, list[Account]]  # by the id of the first account, which is the race's id
    doubts: set[tuple[int, int]]  # races that may be one, the lesser id first


class _DisjointSets:
    """Disjoint sets of account ids. `of` maps each id to the sorted members of its set."""

    def __init__(self, ids: Iterable[int]) -> None:
        self.of = {account: [account] for account in ids}

    def join(self, ids: Iterable[int]) -> None:
        distinct = {self.of[account][0]: self.of[account] for account in ids}
        together = sorted(itertools.chain(*distinct.values()))
        for account in together:
            self.of[account] = together

    def all(self) -> list[list[int]]:
        return [together for account, together in self.of.items() if account == together[0]]


def group_into_races(
    accounts: Sequence[Account], decisions: Sequence[Decision], known: Links | None = None
) -> RaceGroups:
    """Joins accounts by the user's decisions first, and then by the surest evidence. An account
    that fits two races equally well joins neither, so the order of the accounts plays no part. The
    links between the accounts are searched for unless they are `known`."""
    by_id = {account.id: account for account in accounts}
    decided = _decided_pairs(decisions, by_id)
    apart = {pair for pair, one_race in decided.items() if not one_race}
    sets = _DisjointSets(by_id)

    def pairs_across(races: Sequence[list[int]]) -> Iterable[tuple[int, int]]:
        for one, other in itertools.combinations(races, 2):
            yield from ((min(pair), max(pair)) for pair in itertools.product(one, other))

    for pair in reversed(decided):
        if decided[pair] and apart.isdisjoint(pairs_across([sets.of[n] for n in pair])):
            sets.join(pair)

    found_links = links_among(accounts) if known is None else known
    links = {pair: found for pair, found in found_links.items() if by_id.keys() >= {*pair}}

    def are_two(pair: tuple[int, int]) -> bool:
        if pair in apart or pair in links:
            return pair in apart
        return evidence(by_id[pair[0]], by_id[pair[1]]).verdict == Verdict.TWO_RACES

    def may_join(races: list[list[int]]) -> bool:
        standing = sum(any(by_id[n].stood_alone for n in race) for race in races)
        return standing < 2 and not any(map(are_two, pairs_across(races)))

    by_strength = defaultdict(list)
    for pair, found in links.items():
        if found.is_enough:
            by_strength[found].append(pair)
    for _, pairs in sorted(by_strength.items(), reverse=True):
        firsts = [(sets.of[a][0], sets.of[b][0]) for a, b in pairs]
        firsts = [(a, b) for a, b in firsts if a != b and may_join([sets.of[a], sets.of[b]])]
        linked = _DisjointSets(itertools.chain(*firsts))
        for pair in firsts:
            linked.join(pair)
        for together in linked.all():
            if len(together) == 2 or may_join([sets.of[n] for n in together]):
                sets.join(together)

    doubts = set()
    for a, b in (sorted((sets.of[a][0], sets.of[b][0])) for a, b in links):
        if a != b and not any(map(are_two, pairs_across([sets.of[a], sets.of[b]]))):
            doubts.add((a, b))
    return RaceGroups({ids[0]: [by_id[n] for n in ids] for ids in sets.all()}, doubts)


def _decided_pairs(
    decisions: Sequence[Decision], known: dict[int, Account]
) -> dict[tuple[int, int], bool]:
    """Returns whether each pair of accounts is one race, by the user's latest decision on it. The
    pairs are in the order in which they were decided."""
    decided: dict[tuple[int, int], bool] = {}
    for decision in decisions:
        pairs: Iterable[tuple[int, int]] = ()
        if isinstance(decision, Joined):
            pairs = itertools.combinations(decision.accounts, 2)
        elif isinstance(decision, KeptApart):
            pairs = itertools.product(decision.accounts, decision.others)
        for a, b in pairs:
            if a in known and b in known:
                decided.pop((min(a, b), max(a, b)), None)
                decided[min(a, b), max(a, b)] = isinstance(decision, Joined)
    return decided
