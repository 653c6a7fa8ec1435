"""Lists a race's facts with their sources, to edit them or to settle disagreements."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import get_args

import pygame

from game.readers.dates import date_of
from game.readers.sheets.splits import FASTEST_PACE
from game.readers.times import number_of, timing_of
from game.rink.model import MAX_RESULTS
from game.season import user_decisions
from game.season.database import reading
from game.season.races import merged_race_of, race_of_account, race_summaries
from game.sport.athlete import Sex
from game.sport.provenance import Fact, facts_of, sheet_text, source_text, value_text
from game.sport.race import Race
from game.sport.remarks import sentences
from game.sport.result import MARK_WORDS, STATUS_WORDS
from game.sport.words import counted, event_text, facts_text, summary
from game.support.errors import UserError
from game.ui import style
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import Commands, ask_action, ask_text
from game.ui.parts.lists import ListScreen
from game.ui.parts.penalty import ask_penalty_reason
from game.ui.parts.season import UndoableScreen, change_season
from game.ui.views.race_panel import draw_race_panel
from game.ui.widgets import Command

ALWAYS_SHOWN = (
    *("date", "competition", "distance", "round", "heat"),
    *("name", "status", "time", "mark", "reason", "legs"),
)
# The fields that have a fixed set of values, with a label for each value.
FIXED_CHOICES: dict[str, dict[object, str]] = {
    "status": {
        "finished": "finished",
        **{code: f"{code}: {w}" for code, w in STATUS_WORDS.items()},
    },
    "mark": {None: "no mark", **{code: f"{code}: {words}" for code, words in MARK_WORDS.items()}},
    "sex": {None: "not known", **{code: code for code in get_args(Sex)}},
}
EXAMPLES = {"date": "2026-03-14", "time": "1:28.719", "distance": "1000", "round": "Semi-finals"}


class SourcesScreen(UndoableScreen, ListScreen[Fact]):
    columns = (("FACT", 0.0), ("IS", 0.33), ("FROM", 0.6))
    enter_caption, width_share, footer_height, wraps_cells = "Change", 0.64, 70, True

    def __init__(self, app: App, race: int) -> None:
        super().__init__(app)
        self.race = race
        self.was_removed = False

    def lay_out(self) -> None:
        """Read the race again, since the last change may have merged it into another."""
        with reading() as database:
            self.was_removed = (now := race_of_account(database, self.race)) is None
            if now:
                self.race, self.merged = now, merged_race_of(database, now)
        before = (self.chosen_item.starts[:1], self.chosen_item.field) if self.items else None
        self.items = []
        if not self.was_removed:
            race, disputes = self.merged.race, len(self.merged.disputes)
            self.title = f"Sources: {event_text(race.distance, race.facts)}".strip(": ")
            self.subtitle = facts_text(race.facts) or race.title
            self.headline = f"{counted(disputes, 'fact')} to settle" if disputes else "As it stands"
            facts = facts_of(self.merged)
            shown = (f for f in facts if f.value or f.claims or f.field in ALWAYS_SHOWN)
            self.items = sorted(shown, key=lambda fact: not fact.disputed)
            # Otherwise the next dispute is selected.
            if not disputes or not self.chosen < disputes:
                same = (n for n, f in enumerate(self.items) if (f.starts[:1], f.field) == before)
                self.chosen = next(same, self.chosen)
        super().lay_out()

    def update(self, seconds: float) -> None:
        if self.was_removed:
            self.app.back()

    def cells(self, fact: Fact) -> list[str]:
        source = f"? {fact.others_text}" if fact.disputed else fact.source
        return [fact.label, fact.value or "–", source]

    def colour_of(self, fact: Fact) -> style.Colour:
        return style.ACCENT if fact.disputed else style.TEXT

    def details(self, fact: Fact) -> str:
        if not fact.source:
            return f"{fact.label} is not given. Enter sets it."
        parts = [f"{fact.label} is {fact.value or 'blank'}, from {fact.source}"]
        if fact.others:
            parts.append(f"But {fact.others_text}")
        if fact.disputed:
            parts.append("Enter chooses the value, and G goes by one sheet for the whole race")
        return ". ".join(filter(None, parts)) + "."

    def hotkeys(self) -> list[Hotkey]:
        hotkeys = []
        if not self.was_removed and len(self.merged.claims.accounts) > 1:
            hotkeys.append(Hotkey(pygame.K_g, "Go by one sheet", self.choose_sheet))
            hotkeys.append(Hotkey(pygame.K_x, "Two races", self.split_off_sheet))
        return [*hotkeys, Hotkey(pygame.K_j, "One race with…", self.join_another)]

    def decision_command(self, decision: Callable[..., str], *more: object) -> Command:
        race = self.race
        return partial(change_season, self.app, lambda database: decision(database, race, *more))

    def pick(self, fact: Fact) -> None:

        def setter(value: object, field: str = fact.field) -> Command:
            return self.decision_command(user_decisions.edit, fact.starts, field, value)

        def typed(text: str) -> None:
            if text != fact.value or fact.disputed:
                setter(_parse_value(fact.field, text, self.merged.race))()

        def ask_value() -> None:
            example = f", such as {EXAMPLES[fact.field]}" if fact.field in EXAMPLES else ""
            ask_text(self.app, f"{fact.label}{example}", typed, fact.value)

        if fact.field == "legs" and fact.skater is not None:
            self.ask_legs(self.merged.race.results[fact.skater].lane)
            return
        choices: Commands = {}
        for claim in fact.claims if fact.others or fact.field == "splits" else ():
            value = value_text(fact.field, claim.value) or "blank"
            choices[setter(claim.value)] = f"{value}  ·  {source_text(claim.account)}"
        if fact.field in FIXED_CHOICES:
            claimed = [claim.value for claim in fact.claims] if choices else []
            choices |= {
                setter(v): words
                for v, words in FIXED_CHOICES[fact.field].items()
                if v not in claimed
            }
        elif fact.field == "splits":
            choices[setter(())] = "No splits"
        elif fact.field == "reason" and not choices and fact.skater is not None:
            name = self.merged.race.results[fact.skater].name
            ask_penalty_reason(self.app, name, fact.value, lambda reason: setter(reason)())
            return
        elif choices:
            choices[ask_value] = "Type another…"
        else:
            ask_value()
            return
        if fact.field == "status" and len(self.merged.race.results) > 1:
            choices[setter(value=True, field="absent")] = "They were never in this race"
        ask_action(self.app, fact.label, choices)

    def ask_legs(self, lane: int) -> None:
        def typed(text: str) -> None:
            if text:
                self.decision_command(
                    user_decisions.record_legs, lane, text, self.app.config.track
                )()

        ask_text(self.app, "The four in order, with any laps: Ada, Bo 2, Cai 1, Dan", typed)

    def _for_each_sheet(self, decision: Callable[..., str]) -> Commands:
        return {
            self.decision_command(
                decision, account.id
            ): f"{sheet_text(account)}: {summary(account.race)}"
            for account in self.merged.claims.accounts
        }

    def choose_sheet(self) -> None:
        choices = {self.decision_command(user_decisions.settle): "Leave the race as it stands"}
        choices |= self._for_each_sheet(user_decisions.settle)
        ask_action(self.app, "Where they disagree, which sheet is right?", choices)

    def split_off_sheet(self) -> None:
        choices = self._for_each_sheet(user_decisions.split_off)
        ask_action(self.app, "Which sheet tells of another race?", choices)

    def join_another(self) -> None:
        with reading() as database:
            races = race_summaries(database, self.merged.race.invented)
        day = str(self.merged.race.facts.date or "")
        others = sorted((r for r in races if r.id != self.race), key=lambda race: race.date != day)
        if not others:
            raise UserError("There is no other race in the season.")
        choices = {
            self.decision_command(user_decisions.join, r.id): f"{r.label}: {r.skaters}"
            for r in others
        }
        ask_action(self.app, "Which is the same race?", choices)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if self.was_removed:
            return
        unit, area, race = self.app.unit, self.area_beside_list(), self.merged.race
        about = f"From {counted(len(self.merged.claims.accounts), 'sheet')}"
        lines = [f"{remark}." for remark in sentences(race.remarks)]
        draw_race_panel(surface, area, unit, self.headline, race, about, lines)


def _parse_value(field: str, text: str, race: Race) -> object:
    """Turn typed text into a value of this field. Empty text means that the value is unknown."""
    if field == "date":
        date = date_of(text, "The date") if text else None
        # The extra day allows for other time zones.
        if date and date > datetime.date.today() + datetime.timedelta(1):
            raise UserError(f"{date} is still to come.")
        return date
    if field == "time":
        timing = timing_of(text)
        if text and not (timing.time or timing.ending.no_time):
            raise UserError("Type a time, such as 43.912 or 1:28.719. A penalty is a status.")
        if timing.time and (race.distance or 0) / timing.time > FASTEST_PACE:
            raise UserError(f"Nobody skates {race.distance} m in {timing.time:g} s.")
        return timing.time and round(timing.time, 3)
    if field in ("distance", "place", "lane"):
        if (text or field == "lane") and not number_of(text):
            raise UserError(f"Type the {field} as a number.")
        if field != "distance" and (number_of(text) or 0) > MAX_RESULTS:
            raise UserError(f"A race has at most {MAX_RESULTS} skaters.")
        return round(number_of(text) or 0) or None
    if field == "name" and not text:
        raise UserError("A skater needs a name.")
    return text
