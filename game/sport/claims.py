"""Collects what each source claims about each field of one race, the best source first.

The user's edit is the best, then an official result, a timing system, a video and a stopwatch.
Among equals the later is better. An account is what one sheet said of the race; a blank in it is no
claim.
"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.sport.athlete import name_key
from game.sport.entries import RACE_FIELDS, Account, Decision, Edit, Settled, Start
from game.sport.labels import event_key, label_key, round_key
from game.sport.same_race import video_race_key
from game.sport.skater_pairs import HUNDREDTH, NEAR, Row, pair_rows, rows_of
from game.sport.splits import MAX_MISMATCH

_INITIAL = re.compile(r"\b\w\.")  # as in A. Velt, which gives way to the full Ada Velt


class Claim(NamedTuple):
    value: Any
    account: Account | None  # None for the user's edit


@dataclass
class Claims:
    """The claims about the race itself, or about one skater in it."""

    by_field: dict[str, list[Claim]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)  # the skater's row in each source, the best first
    edits: dict[str, Edit] = field(default_factory=dict)  # the latest of each field

    def add(self, name: str, value: object, account: Account | None) -> None:
        self.by_field.setdefault(name, []).append(Claim(value, account))

    def of(self, name: str) -> list[Claim]:
        return self.by_field.get(name, [])

    def best(self, name: str, blank: Any = None) -> Any:
        return claims[0].value if (claims := self.of(name)) else blank

    def prefer(self, name: str, claim: Claim) -> None:
        self.of(name).sort(key=lambda other: other is not claim)

    @property
    def starts(self) -> tuple[Start, ...]:
        return tuple(Start(row.account.id, row.result.lane) for row in self.rows)


class RaceClaims(NamedTuple):
    accounts: list[Account]  # the best first
    race: Claims
    skaters: list[Claims]
    absent: list[Claims]  # skaters whom the user has taken out of the race


def claims_of(accounts: Sequence[Account], decisions: Sequence[Decision]) -> RaceClaims:
    """Ranks the claims. `decisions` are the user's about this race, the earliest first."""
    ranked = _best_first(accounts, decisions)
    race, skaters = Claims(), _skaters_in(ranked)
    for edit in (each for each in decisions if isinstance(each, Edit)):
        about = (each for each in skaters if not set(each.starts).isdisjoint(edit.starts))
        for claims in about if edit.starts else [race]:
            claims.edits[edit.field] = edit
            claims.by_field[edit.field] = [Claim(edit.typed_value, None)]
    for account in ranked:
        values = dict(account.race.facts) | {"distance": account.race.distance}
        for name in filter(values.get, RACE_FIELDS):
            race.add(name, values[name], account)
    if stated := [c for c in race.of("distance") if not c.account or c.account.distance]:
        race.by_field["distance"] = stated
    # A heat's number belongs to its round. Without one it may count the races of a whole day.
    if in_a_round := [c for c in race.of("heat") if not c.account or c.account.race.facts.round]:
        race.by_field["heat"] = in_a_round
    trusted = {each.trusted for each in decisions if isinstance(each, Settled)}
    for skater in skaters:
        _add_claims(skater)
        if ranked[0].id not in trusted:  # only officials can say that there was no penalty
            skater.of("status").sort(key=lambda c: c.value == "finished" and _is_unofficial(c))
    present = [skater for skater in skaters if not skater.best("absent")] or skaters
    absent = [skater for skater in skaters if not any(skater is other for other in present)]
    return RaceClaims(ranked, race, present, absent)


def _best_first(accounts: Sequence[Account], decisions: Sequence[Decision]) -> list[Account]:
    """Sorts the accounts, the best first. Of a video's race only the latest timing counts. An
    account that the user chose to trust moves ahead of those that they compared it with."""
    by_id = sorted(accounts, key=lambda account: account.id)
    current = {video_race_key(account) or account.id: account for account in by_id}.values()
    ranked = sorted(current, key=lambda account: (account.rank, account.id), reverse=True)
    for settled in (each for each in decisions if isinstance(each, Settled)):
        if trusted := next((each for each in ranked if each.id == settled.trusted), None):
            place = next(n for n, each in enumerate(ranked) if each.id in settled.accounts)
            ranked.remove(trusted)
            ranked.insert(place, trusted)
    return ranked


def _skaters_in(ranked: Sequence[Account]) -> list[Claims]:
    """Groups the accounts' rows by skater."""
    skaters: list[Claims] = []
    for account in ranked:
        left = rows_of(account)
        free = list(skaters)
        # A skater may be known by the name in one account, and only by the lane in another.
        for depth in range(max((len(skater.rows) for skater in free), default=0)):
            pairs = pair_rows(left, [s.rows[depth % len(s.rows)] for s in free], one_race=True)
            for n, skater in pairs.items():
                free[skater].rows.append(left[n])
            left = [row for n, row in enumerate(left) if n not in pairs]
            free = [skater for n, skater in enumerate(free) if n not in pairs.values()]
        skaters += [Claims(rows=[row]) for row in left]
    return skaters


def _add_claims(skater: Claims) -> None:
    for row in skater.rows:
        result, account = row.result, row.account
        who = result.who
        values = {
            "name": row.key and result.name,
            "lane": row.lane,
            "splits": row.splits,
            "status": row.has_status and result.status,
            "place": row.place,
            "mark": result.mark,
            "reason": result.penalty_for,
            "time": result.time,
            "legs": result.legs,
            **{fact: getattr(who, fact) for fact in ("club", "nation", "id", "sex")},
        }
        for name in filter(values.get, values):
            skater.add(name, values[name], account)
        if not result.time and result.lane in account.basis.without_time:
            skater.add("time", None, account)
    if in_full := [c for c in skater.of("name") if not (c.account and _INITIAL.search(c.value))]:
        skater.by_field["name"] = in_full
    if (names := skater.of("name")) and names[0].account:
        # Of the ways to write one name, the choice must not depend on which sheet came last.
        alike = (claim for claim in names if name_key(claim.value) == name_key(names[0].value))
        skater.prefer("name", max(alike, key=lambda claim: _name_preference(claim.value)))


def _is_unofficial(claim: Claim) -> bool:
    return claim.account is not None and claim.account.basis.source != "official result"


def _name_preference(name: str) -> tuple[int, int, str]:
    """Returns a sort key that is greatest for Ada Velt, and less for VELT Ada or AdaVELT."""
    return name.count(" ") - name.count(","), -sum(map(str.isupper, name)), name


def disagreeing(name: str, claims: Sequence[Claim]) -> list[Claim]:
    """Returns the claims that disagree with the best one. A timing device knows nothing of
    penalties and is always a little off, so that does not count as disagreeing."""
    others = (other for other in claims[1:] if other.value != claims[0].value)
    return [other for other in others if _disagrees(name, claims[0], other)]


def _disagrees(name: str, best: Claim, other: Claim) -> bool:
    ranks = {claim.account.rank for claim in (best, other) if claim.account}
    equal_rank = len(ranks) == 1
    a, b = best.value, other.value
    if name == "time":
        if not (a and b):
            return equal_rank and a != b
        return bool(abs(a - b) > (HUNDREDTH if equal_rank else MAX_MISMATCH))
    if name == "splits":
        gaps = (abs(split - theirs) for split, theirs in zip(a[:-1], b[:-1], strict=False))
        return max(gaps, default=0) > (2 * HUNDREDTH if equal_rank else NEAR)
    if name == "status":
        return a != b and not (b == "finished" and _is_unofficial(other) and not equal_rank)
    if name == "legs":  # a video's have no names
        return (
            [leg.laps for leg in a] != [leg.laps for leg in b] and equal_rank and bool(best.account)
        )
    if name == "id":  # each timing system may have numbers of its own
        return False
    if name == "name":
        return name_key(a) != name_key(b)
    if name == "mark" or not (isinstance(a, str) and isinstance(b, str)):
        return bool(a != b)
    key_of = {"event": event_key, "round": round_key}.get(name, label_key)
    return key_of(a) != key_of(b) and (equal_rank or name == "heat")


def is_stale(account: Account, skaters: Sequence[Claims]) -> bool:
    """Whether times from a better source have overturned the order of the account's places."""
    rows = ((r, s.best("time")) for s in skaters for r in s.rows if r.account is account)
    placed = sorted((row.place, row.result.time or 0, now or 0) for row, now in rows if row.place)
    pairs = itertools.pairwise(placed)  # each is the place, the account's time and the best time
    return any(a[0] < b[0] and 0 < a[1] <= b[1] and 0 < b[2] < a[2] for a, b in pairs)
