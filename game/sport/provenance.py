"""Where each fact of a race came from, in words."""

from typing import Any, NamedTuple

from game.sport.claims import Claim, Claims, disagreeing
from game.sport.entries import RACE_FIELDS, SKATER_FIELDS, Account, Start
from game.sport.merged_race import MergedRace
from game.sport.relay import legs_text
from game.sport.words import NO_TIME, clock_text

YOUR_EDIT = "your edit"


class Fact(NamedTuple):
    skater: int | None  # the index of their result; None for a fact of the race itself
    starts: tuple[Start, ...]  # that skater's row in each sheet
    field: str
    label: str  # such as "Ada Velt: time"
    value: str
    source: str
    claims: list[Claim]  # the best first
    others: list[Claim]  # those that disagree with it
    disputed: bool  # whether that is still to be settled

    @property
    def others_text(self) -> str:
        values = ((claim.account, value_text(self.field, claim.value)) for claim in self.others)
        return "; ".join(f"{sheet_text(account)} says {value}" for account, value in values)


def sheet_text(account: Account | None) -> str:
    """Names the sheet, with the id of its import, since many sheets are just called "results"."""
    return f"{account.sheet_name or 'replays'} (import {account.sheet})" if account else YOUR_EDIT


def source_text(account: Account | None) -> str:
    return f"{sheet_text(account)}, {account.basis.source}" if account else YOUR_EDIT


def value_text(field: str, value: Any) -> str:
    if field == "time":
        return clock_text(value, 3) if value else NO_TIME
    if field == "splits":
        return "  ".join(clock_text(split, 2) for split in value)
    if field == "legs":
        return legs_text(value)
    if field == "distance" and value:
        return f"{value} m"
    return str(value or "")


def facts_of(whole: MergedRace) -> list[Fact]:
    """Lists every field of the race and of each skater, including the blank ones."""
    race, facts = whole.race, []

    def add(index: int | None, claims: Claims, field: str, label: str, value: Any) -> None:
        claimed = claims.of(field)
        if any(claim.value == value for claim in claimed):
            source = source_text(next(claim for claim in claimed if claim.value == value).account)
        elif claimed and value and field == "splits":  # the result replaced the last split
            source = source_text(claimed[0].account)
        else:
            source = "the rest of the result" if value else ""
        text = value_text(field, value) if value or claimed else ""
        disputed = (index, field) in whole.disputes
        others = disagreeing(field, claimed) or (claimed[:1] if disputed else [])
        fact = Fact(index, claims.starts, field, label, text, source, claimed, others, disputed)
        facts.append(fact)

    for field in RACE_FIELDS:
        value = race.distance if field == "distance" else getattr(race.facts, field)
        add(None, whole.claims.race, field, field.capitalize(), value)
    for index, (skater, result) in enumerate(zip(whole.claims.skaters, race.results, strict=True)):
        values = dict(result.who) | dict(result) | ({} if race.has_lanes else {"lane": None})
        values["reason"] = result.penalty_for
        for field in SKATER_FIELDS:
            if {"reason": result.status == "PEN", "legs": race.facts.relay}.get(field, True):
                add(index, skater, field, f"{result.name}: {field}", values[field])
    return facts
