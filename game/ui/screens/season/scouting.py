"""Scouts a coming heat: its start list, each starter's card and chances, and a PDF to print."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.coaching.next_race import NextRace
from game.coaching.season_heat import briefing_for, next_race_of
from game.readers.formats import SUFFIXES
from game.readers.skipped import split_skipped
from game.readers.source import open_source
from game.readers.start_lists import read_start_lists
from game.rink.goal import Goal
from game.rink.model import MAX_LANES
from game.season.forecast_cache import forecaster_of
from game.season.people import everyone
from game.season.scouting import Card, cards_for, chances_for, round_with
from game.season.squad import current_squad
from game.season.words import percent
from game.sport.athlete import Athlete
from game.sport.qualifying import Rule
from game.sport.race import StartList
from game.sport.words import marked
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_choice, ask_file, run_with_progress
from game.ui.parts.labels import DISTANCES
from game.ui.parts.lists import SIDE, ListScreen
from game.ui.parts.picker import PickerScreen
from game.ui.parts.plans import show_plans
from game.ui.parts.round_rule import RuleScreen
from game.ui.parts.season import export, labels_of, open_page

HOW = "Enter picks a starter for the lane, and O reads a start list. Y marks your own athlete."


class ScoutingScreen(ListScreen[int]):
    """Each item is a lane."""

    enter_caption, width_share, footer_height = "Pick", 0.5, 64

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app)
        self.invented = invented
        self.heat = StartList("Start list", app.config.race.distance, {})
        self.others: list[StartList] = []  # the round's other heats, if a sheet listed them
        self.goal: Goal | None = None  # None unless the user has chosen one
        self.own_lane: int | None = None
        self.cards: dict[int, Card] = {}
        self.squad_lanes: list[int] = []
        self._stale = False

    def lay_out(self) -> None:
        self.title, self.subtitle = f"Scouting: {self.heat.distance} m", self.heat.title
        if self.invented:
            self.title += " (invented)"
        self.items = range(1, max([MAX_LANES, *self.heat.starters]) + 1)
        second = "THROUGH" if self.heat.rule else "TOP TWO"
        self.columns = (("LANE", 0.0), ("STARTER", 0.11), ("WINS", 0.68), (second, 0.82))
        super().lay_out()

    def set_heat(self, heat: StartList) -> None:
        self.heat = replace(heat, starters=dict(sorted(heat.starters.items())))
        self._stale = True
        known, squad = self.squad_lanes, current_squad(self.invented)
        self.squad_lanes = squad.lanes_among(self.heat.starters)
        if self.own_lane is None:
            self.own_lane = next((n for n in self.squad_lanes if n not in known), None)
        self.cards = {}
        self.app.lay_out()

    def update(self, seconds: float) -> None:
        if self._stale:
            self._stale = False
            work = partial(_cards, self.invented, self.round_heats, self.own_lane)
            self.start_job(work, self._show)

    @property
    def round_heats(self) -> list[StartList]:
        """All heats of the round, with this one first. The others take its distance and rule."""
        return [self.heat, *(replace(self.heat, starters=each.starters) for each in self.others)]

    def job_failed(self) -> None:
        """Stay on this screen, and show the start list without cards."""

    def _show(self, cards: list[Card]) -> None:
        self.cards = {} if self._stale else {card.lane: card for card in cards}

    def cells(self, lane: int) -> list[str]:
        who, card = self.heat.starters.get(lane), self.cards.get(lane)
        chances = [percent(card.win), percent(card.advance)] if card else []
        name = marked(who.name, lane in self.squad_lanes) if who else ""
        return [str(lane) if self.heat.has_lanes else "–", name, *chances]

    def colour_of(self, lane: int) -> style.Colour:
        return style.ACCENT if lane == self.own_lane else style.TEXT

    def details(self, lane: int) -> str:
        rule = self.heat.rule.words if self.heat.rule else "Nobody goes through from a final."
        return f"{rule} G changes that.\n{HOW}"

    def pick(self, lane: int) -> None:
        self.push(_StarterScreen(self, lane))

    def set_starter(self, lane: int, who: Athlete | None) -> None:
        """Put the athlete in this lane, and take them out of any other."""
        starters = {
            n: other for n, other in self.heat.starters.items() if n != lane and other != who
        }
        self.own_lane = None if self.own_lane == lane else self.own_lane
        if who is not None:
            self.chosen += 1
        self.set_heat(replace(self.heat, starters=starters | ({lane: who} if who else {})))

    def hotkeys(self) -> list[Hotkey]:
        browse = partial(ask_file, self.app, "Open a start list", SUFFIXES, self.open)
        return [
            Hotkey(pygame.K_o, "From a sheet", browse),
            Hotkey(pygame.K_TAB, "Distance", self.next_distance),
            Hotkey(pygame.K_g, "Going through", self.ask_rule),
            Hotkey(pygame.K_y, "Yours", self.mark_own),
            Hotkey(pygame.K_r, "Race plan", self.plan),
            Hotkey(pygame.K_p, "Their page", self.show_page),
            Hotkey(pygame.K_e, "PDF", self.print_page),
            Hotkey(pygame.K_DELETE, "Empty", lambda: self.set_starter(self.chosen_item, None)),
        ]

    def next_distance(self) -> None:
        later = (metres for metres in DISTANCES if metres > (self.heat.distance or 0))
        facts = self.heat.facts.model_copy(update={"event": ""})
        self.set_heat(replace(self.heat, distance=next(later, DISTANCES[0]), facts=facts))

    def ask_rule(self) -> None:
        def use_heat(rule: Rule | None, goal: Goal | None) -> None:
            self.goal = goal
            labels = [heat.facts.heat for heat in (self.heat, *self.others)]
            self.set_heat(replace(self.heat, rule=rule and rule.among(labels)))

        self.push(RuleScreen(self.app, self.heat.rule, self.goal, use_heat))

    def mark_own(self) -> None:
        self.own_lane = None if self.own_lane == self.chosen_item else self.chosen_item
        self.set_heat(self.heat)

    def show_page(self) -> None:
        if (card := self.cards.get(self.chosen_item)) and card.page:
            open_page(self.app, card.page.person)

    def plan(self) -> None:
        app, heats, own_lane, goal = self.app, self.round_heats, self.own_lane, self.goal
        if own_lane not in self.heat.starters or own_lane is None:
            raise UserError("Mark your own athlete with Y first.")

        def make_race(progress: Progress) -> NextRace:
            known = everyone(self.invented), forecaster_of(self.invented, progress)
            chances = chances_for(heats, *known)[0]
            return next_race_of(heats[0], chances, own_lane, *known, app.config)

        show_plans(app, make_race, goal)

    def print_page(self) -> None:
        if not self.heat.starters:
            raise UserError("There is nobody on the start list yet.")
        heat, heats, own_lane, goal = self.heat, self.round_heats, self.own_lane, self.goal

        def write(out: Path) -> None:
            from game.reports.heat_page import write_heats  # matplotlib is slow to import

            known = everyone(self.invented), forecaster_of(self.invented)
            chances = chances_for(heats, *known)[0]
            write_heats([briefing_for(heat, chances, own_lane, *known, self.app.config, goal)], out)

        export(self.app, f"scouting {heat.title}", ".pdf", write)

    def open(self, path: Path) -> None:
        def read(progress: Progress) -> list[StartList]:
            source = open_source(path, progress=progress)
            found, _ = read_start_lists(source, self.app.config.track, self.heat.distance)
            heats, skipped = split_skipped(found)
            if not heats:
                raise UserError(f"{path.name}: {skipped[0].reason}")
            return heats

        def use_heat(heats: list[StartList], index: int) -> None:
            heat, self.goal = heats[index], None
            self.others = [other for other in round_with(heats, index) if other is not heat]
            athlete = self.heat.starters.get(self.own_lane or 0)
            lanes = (n for n, who in heat.starters.items() if athlete and who.may_be(athlete))
            self.own_lane = next(lanes, None)
            self.chosen, self.squad_lanes = 0, []
            self.set_heat(heat)

        def choose(heats: list[StartList]) -> None:
            squad = current_squad(self.invented)
            labels = {
                n: f"{heat.title}: "
                + ", ".join(marked(who.name, squad.has(who)) for who in heat.starters.values())
                for n, heat in sorted(
                    enumerate(heats), key=lambda p: not squad.lanes_among(p[1].starters)
                )
            }
            if len(heats) == 1:
                use_heat(heats, 0)
            else:
                ask_choice(self.app, "Which heat?", labels, partial(use_heat, heats))

        run_with_progress(self.app, "Reading the start list", read, choose)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if (card := self.cards.get(self.chosen_item)) is None:
            return
        stage, unit, first = self.app.stage, self.app.unit, self.rows[0].rect
        area = pygame.Rect(first.right + 16 * unit, first.top, 0, 0)
        area.width = round(stage.right - SIDE * unit - area.left)
        area.height = round(stage.bottom - (self.footer_height + 6) * unit - area.top)
        draw.box(surface, style.PANEL, area, 10 * unit)
        inner = area.inflate(-36 * unit, -28 * unit)
        draw.text(
            surface, card.who.name, 26 * unit, bold=True, room=inner.width, topleft=inner.topleft
        )
        figures = f"{card.figures}. In brackets: the others in those races." if card.figures else ""
        lines = [card.summary, figures, *card.patterns, " ".join(card.against)]
        below = inner.move_to(top=inner.top + 46 * unit, height=inner.height - 46 * unit)
        draw.paragraphs(surface, list(filter(None, lines)), 18 * unit, below)


def scouting(app: App, invented: bool) -> ScoutingScreen:
    """Return the screen with the heat that it was left with. The season may have changed since."""
    screen = app.kept.setdefault((ScoutingScreen, invented), ScoutingScreen(app, invented))
    assert isinstance(screen, ScoutingScreen)
    screen.set_heat(screen.heat)
    return screen


def _cards(
    invented: bool, heats: list[StartList], own_lane: int | None, progress: Progress
) -> list[Card]:
    """Return a scouting card for each starter of the first heat."""
    if not heats[0].starters:
        return []
    people = everyone(invented)
    chances = chances_for(heats, people, forecaster_of(invented, progress))[0]
    return cards_for(heats[0], people, chances, own_lane)


class _StarterScreen(PickerScreen[int | None]):
    """Lists the season's athletes by id. A last row, None, offers the typed text as a new name."""

    def __init__(self, heat: ScoutingScreen, lane: int) -> None:
        people = everyone(heat.invented).by_id

        def set_starter(person: int | None) -> None:
            who = Athlete(name=self.query.strip()) if person is None else people[person].as_starter
            heat.set_starter(lane, who)

        labels = labels_of([person for person in people.values() if not person.team])
        super().__init__(heat.app, f"Who is in lane {lane}?", dict(labels.items()), set_starter)

    def lay_out(self) -> None:
        self.labels.pop(None, None)
        if self.query:
            self.labels[None] = f"{self.query.strip()}, who is not in the season"
        self.all_items = list(self.labels)
        super().lay_out()
