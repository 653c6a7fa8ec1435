"""Makes one race from the claims of all its sources (see claims.py). Its fields must fit together:
a lane holds one skater, a penalty moves the others up, and splits end at the result."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from game.sport.athlete import Athlete, lane_name
from game.sport.claims import Claim, Claims, RaceClaims, claims_of, disagreeing, is_stale
from game.sport.entries import RACE_FIELDS, Account, Decision, Edit, Settled
from game.sport.places import places_taken, with_places
from game.sport.race import Basis, Race, RaceFacts
from game.sport.remarks import Kind, Remark
from game.sport.result import CARDS, STATUS_WORDS, Result, in_order
from game.sport.skater_pairs import Row
from game.sport.splits import fit_to_result
from game.sport.words import race_label
from game.support.checked import MAX_LABEL_LENGTH

# Remarks on how the fields fit together, which are made afresh for the combined race.
_RECOMPUTED = {
    *(Kind.NO_LANES, Kind.NO_LANE, Kind.EMPTY_LANE, Kind.NO_PLACE, Kind.MISSING_PLACES),
    *(Kind.NO_TIME, Kind.SHOWN_AS_FALL, Kind.MISSING_SPLIT),
}
_ON_UNFIT_SPLITS = Kind.SPLITS_MISS_RESULT, Kind.LAP_EARLY


@dataclass(frozen=True)
class MergedRace:
    race: Race
    claims: RaceClaims  # its skaters are in the order of the race's results
    disputes: list[tuple[int | None, str]]  # unsettled: a result's index (or None) and a field


def merge_accounts(accounts: Sequence[Account], decisions: Sequence[Decision] = ()) -> MergedRace:
    """Merges the accounts of one race. `decisions` are the user's about it, the earliest first."""
    claims = claims_of(accounts, decisions)
    skaters, remarks = claims.skaters, list[Remark]()
    lanes = _lanes(claims)
    results = [_result(skater, lane, remarks) for skater, lane in zip(skaters, lanes, strict=True)]
    if any(result.splits for result in results):
        for result, skater in zip(results, skaters, strict=True):
            if result.time and not skater.of("splits"):
                remarks.append(Kind.MISSING_SPLIT.of(1, skater=result.name))
    stated = _stated_places(claims, results)
    unranked = [n for n, skater in enumerate(skaters) if _is_unranked(skater)]
    ranked = [n for n, skater in enumerate(skaters) if any(row.place for row in skater.rows)]
    if not any(account.basis.has_places for account in claims.accounts):
        ranked = list(range(len(results)))
    results = with_places(results, stated, unranked, remarks, ranked)
    by_lane = dict(zip(lanes, skaters, strict=True))
    ordered = in_order(results)
    claims = claims._replace(skaters=[by_lane[result.lane] for result in ordered])

    best, values = claims.accounts[0], {name: claims.race.best(name) for name in RACE_FIELDS}
    distance, relay = values.pop("distance"), any(each.race.facts.relay for each in claims.accounts)
    facts = RaceFacts(**{name: value for name, value in values.items() if value}, relay=relay)
    remarks = [*_lane_remarks(claims, ordered), *remarks, *_remarks_that_hold(claims, ordered)]
    basis = Basis(
        source=best.basis.source,
        has_places=bool(stated),
        crossings=max(account.basis.crossings for account in claims.accounts),
    )
    title = max((each.race.title for each in claims.accounts), key=lambda text: (len(text), text))
    remarks = list(dict.fromkeys(remarks))
    race = Race(title, distance, ordered, facts, tuple(remarks), best.race.invented, basis)
    if claims.race.edits:  # the sheet's title would have the old date or round
        race = replace(race, title=race_label(replace(race, title=""))[:MAX_LABEL_LENGTH] or title)
    if len(claims.accounts) == 1 and not any(isinstance(each, Edit) for each in decisions):
        race = best.race
        by_start = {skater.rows[0].result.lane: skater for skater in skaters}
        claims = claims._replace(skaters=[by_start[result.lane] for result in race.results])
    return MergedRace(race, claims, _disputes(claims, race.results, decisions))


def _lanes(claims: RaceClaims) -> list[int]:
    """Returns each skater's lane. If two claim one lane, the account with most lanes wins."""
    skaters = claims.skaters
    firsts = [lane for skater in skaters if (lane := skater.best("lane"))]
    sources: list[Account | None] = [None, *claims.accounts]
    if len(set(firsts)) < len(firsts):
        known = [claim.account for skater in skaters for claim in skater.of("lane")]
        sources[1:] = sorted(sources[1:], key=lambda account: -known.count(account))
    lanes: dict[int, int] = {}
    for source, (n, skater) in itertools.product(sources, enumerate(skaters)):
        for claim in [claim for claim in skater.of("lane") if claim.account is source]:
            if n not in lanes and claim.value not in lanes.values():
                lanes[n] = claim.value
                skater.prefer("lane", claim)
    free = (lane for lane in itertools.count(1) if lane not in lanes.values())
    # Skaters without a lane start in the order of the longest sheet, whichever was added last.
    longest = max(
        claims.accounts, key=lambda a: (len(a.names), a.names, [r.lane for r in a.race.results])
    )
    last = len(skaters) + max(result.lane for result in longest.race.results)

    def order(n: int) -> tuple[list[int], str]:
        listed = [row.result.lane for row in skaters[n].rows if row.account is longest]
        return listed or [last], skaters[n].rows[0].key

    laneless = sorted((n for n in range(len(skaters)) if n not in lanes), key=order)
    assumed = dict(zip(laneless, free, strict=False))
    return [lanes.get(n) or assumed[n] for n in range(len(skaters))]


def _lane_remarks(claims: RaceClaims, results: Sequence[Result]) -> list[Remark]:
    pairs = zip(claims.skaters, results, strict=True)
    assumed = [result for skater, result in pairs if skater.best("lane") != result.lane]
    if len(results) < 2:
        return []
    if len(assumed) == len(results):
        return [Kind.NO_LANES.of()]
    lanes = {result.lane for result in results}
    empty = [Kind.EMPTY_LANE.of(lane) for lane in range(1, max(lanes)) if lane not in lanes]
    return [*empty, *(Kind.NO_LANE.of(result.lane, skater=result.name) for result in assumed)]


def _row_of(skater: Claims, claim: Claim) -> Row | None:
    return next((row for row in skater.rows if row.account is claim.account), None)


def _result(skater: Claims, lane: int, remarks: list[Remark]) -> Result:
    """Returns the skater's result from the best claims, still without a place."""
    first = skater.rows[0].result
    placeholder = lane_name(lane) if first.name == lane_name(first.lane) else first.name
    name = skater.best("name") or placeholder
    # If no source states the status, the one with the most splits has the best guess at it.
    status = skater.best("status") or max(skater.rows, key=lambda r: len(r.splits)).result.status
    time = None
    if status == "finished":
        reached = (row.time for row in skater.rows if row.time)
        time = skater.best("time", next(reached, None) if "status" in skater.edits else None)
    about = {f: value for f in ("id", "club", "nation", "sex") if (value := skater.best(f))}
    aliases = tuple(sorted({a for row in skater.rows for a in row.result.who.aliases} - {name}))
    reasons = (row.result.reason for row in skater.rows if row.result.status == status)
    reason = next(reasons, STATUS_WORDS.get(status))
    if status == "PEN" and skater.of("reason"):
        reason = skater.best("reason") or STATUS_WORDS[status]
    return Result(
        lane=lane,
        name=name,
        time=time,
        splits=_splits(skater, name, status, time, remarks),
        status=status,
        reason=reason,
        mark=_mark(skater, status),
        athlete=Athlete(name=name, aliases=aliases, **about) if about or aliases else None,
        legs=skater.best("legs", ()),
    )


def _mark(skater: Claims, status: str) -> Any:
    """Returns the best mark whose source still has the right status and place for the skater."""
    for claim in skater.of("mark"):
        if not (row := _row_of(skater, claim)):
            return claim.value
        better = itertools.takewhile(lambda other: other is not row, skater.rows)
        overruled = row.place and any(
            other.place > row.place
            or (other.place < row.place and any(r.mark for r in other.account.race.results))
            for other in better
            if other.place
        )
        if row.result.status == status and (claim.value in CARDS or not overruled):
            skater.prefer("mark", claim)
            return claim.value
    return None


def _splits(
    skater: Claims, name: str, status: str, time: float | None, remarks: list[Remark]
) -> tuple[float, ...]:
    """Returns the best splits that fit the skater's time, or none."""
    if status == "DNS":
        if skater.of("splits"):
            remarks.append(Kind.SPLITS_OF_DNS.of(skater=name))
        return ()
    refusals: list[Remark] = []
    for claim in list(skater.of("splits")):
        splits, noted = tuple(claim.value), list[Remark]()
        if time:
            crossings = max(claim.account.basis.crossings if claim.account else 0, len(splits))
            splits = fit_to_result(time, splits, crossings, name, noted)
        if splits:
            skater.prefer("splits", claim)
            remarks += noted
            return splits
        refusals += noted
    remarks += refusals[:1]
    return ()


def _stated_places(claims: RaceClaims, results: Sequence[Result]) -> dict[int, int]:
    """Returns the places that the sources state, by the result's index. The user's come first. Each
    source then places the skaters who are left, in the places that are left."""
    skaters, places = claims.skaters, dict[int, int]()
    finishers = [n for n, result in enumerate(results) if result.status == "finished"]
    current = [a for a in claims.accounts if not is_stale(a, [skaters[n] for n in finishers])]
    for skater in skaters:
        skater.of("place")[:] = [c for c in skater.of("place") if c.account in (None, *current)]
    for n in finishers:
        # A skater whom the user has changed to "finished" gets the place that a sheet gave them.
        if skaters[n].edits.keys() & {"place", "status"}:
            if place := skaters[n].best("place"):
                places[n] = place
            elif (time := results[n].time) and "place" not in skaters[n].edits:
                places[n] = 1 + sum(0 < (other.time or 0) < time for other in results)
    for account in current:
        rows = ((n, row) for n, skater in enumerate(skaters) for row in skater.rows)
        given = {n: row.place for n, row in rows if row.account is account and row.place}
        absent = (row for skater in claims.absent for row in skater.rows if row.account is account)
        vacated = [place for n, place in given.items() if n not in finishers]
        vacated += [row.place for row in absent if row.place]
        moved = {n: given[n] - sum(p < given[n] for p in vacated) for n in given if n in finishers}
        for n, place in moved.items():  # moving up after a penalty is no disagreement
            claimed = skaters[n].of("place")
            claimed[:] = [Claim(place, account) if c.account is account else c for c in claimed]
        new = {n: p for n, p in moved.items() if n not in places and not _is_unranked(skaters[n])}
        taken = places_taken(places.values())
        if any(places[n] != moved.get(n, places[n]) for n in places) or taken & {*new.values()}:
            free = (place for place in itertools.count(1) if place not in taken)
            new = dict(zip(sorted(new, key=new.__getitem__), free, strict=False))
        places |= new
    return places


def _is_unranked(skater: Claims) -> bool:
    """Whether the user, or the best source that has places, gives this finisher no place."""
    if "place" in skater.edits:
        return skater.best("place") is None
    row = next((row for row in skater.rows if row.account.basis.has_places), None)
    blank = row is not None and row.has_status and row.result.status == "finished" and not row.place
    return blank and not any(row.place for row in skater.rows)


def _remarks_that_hold(claims: RaceClaims, results: Sequence[Result]) -> list[Remark]:
    """Returns the sheets' remarks, except those on a field that another source now gives."""
    holding = []
    for account in claims.accounts:
        rows = ((row, n) for n, skater in enumerate(claims.skaters) for row in skater.rows)
        indices = {row.result.name: n for row, n in rows if row.account is account}
        named = {name: (claims.skaters[n], results[n]) for name, n in indices.items()}
        for remark in account.race.remarks:
            topic, (skater, result) = remark.kind.topic, named.get(remark.skater, (None, None))
            about = [skater] if skater else claims.skaters
            about = [claims.race] if topic in RACE_FIELDS else about
            givers = {each.of(topic)[0].account for each in about if each.of(topic)}
            # Where there are splits, `_splits` has checked them against the result again.
            redone = remark.kind in _RECOMPUTED or (remark.kind in _ON_UNFIT_SPLITS and givers)
            skater_is_gone = remark.skater and not skater
            if (account in givers or not givers) and not (redone or skater_is_gone):
                holding.append(remark.with_changes(skater=result.name) if result else remark)
    return holding


def _disputes(
    claims: RaceClaims, results: Sequence[Result], decisions: Sequence[Decision]
) -> list[tuple[int | None, str]]:
    """Returns the fields on which an account disagrees that the user has not seen yet."""
    settled = {n for each in decisions if isinstance(each, Settled) for n in each.accounts}
    disputes = []
    for index, about in [(None, claims.race), *enumerate(claims.skaters)]:
        for name, claimed in about.by_field.items():
            if len(claimed) > 1 and (others := disagreeing(name, claimed)):
                seen = settled.union(about.edits[name].accounts if name in about.edits else ())
                if any(c.account and c.account.id not in seen for c in (claimed[0], *others)):
                    disputes.append((index, name))
    for index, skater in enumerate(claims.skaters):
        sheet = _sheet_whose_place_is_taken(skater, results[index], claims, results)
        if sheet and sheet.id not in settled and (index, "place") not in disputes:
            disputes.append((index, "place"))
    return disputes


def _sheet_whose_place_is_taken(
    skater: Claims, result: Result, claims: RaceClaims, results: Sequence[Result]
) -> Account | None:
    """Returns the sheet that gave this skater a place which another sheet gave to someone else."""
    if not skater.of("place") or result.place in (None, skater.best("place")):
        return None
    claim = skater.of("place")[0]
    pairs = zip(claims.skaters, results, strict=True)
    holders = (other for other, r in pairs if r.place == claim.value)
    return claim.account if any(not (h.edits or _row_of(h, claim)) for h in holders) else None
