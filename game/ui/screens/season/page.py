"""An athlete's page: how they go out, their patterns, races and figures."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.athletes import store as profiles
from game.meeting.patterns import playlist_of, themes_of
from game.season import deciding
from game.season.database import reading
from game.season.erasing import erase_athlete
from game.season.going_out import NOT_RECORDED
from game.season.learned import revision_of
from game.season.page import Page, page_of
from game.season.people import everyone
from game.season.selection import Selection
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.exits import CAUSE_MEANINGS, CAUSE_WORDS, Cause
from game.sport.words import counted, race_label, time_text
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import LEFT_RIGHT, Action
from game.ui.parts.lab.keeping import new_profile
from game.ui.parts.listing import SIDE, ListScreen
from game.ui.parts.penalty import ask_what_for
from game.ui.parts.picker import ChecklistScreen, PickerScreen, confirm
from game.ui.parts.season import Undoing, change, erase, export, labels_of, open_debrief
from game.ui.parts.selecting import SelectionScreen
from game.ui.parts.working import WorkingScreen
from game.ui.views.athlete_exits import ACROSS, PITCH, draw_tile, tile_areas
from game.ui.views.athlete_figures import draw_figures

TILES_TOP, PATTERNS = 122, 104  # at the layout's scale; the second is a height


class _RacesOfANamesake(ChecklistScreen[int]):
    def __init__(self, app: App, labels: dict[int, str], done: Callable[[list[int]], None]) -> None:
        super().__init__(app, "Which races are the namesake's?", labels, (), lambda _: None)
        self.done = done

    def escape(self) -> None:
        leaves = not self.query
        super().escape()
        if leaves and self.ticked:
            self.done(sorted(self.ticked))


class AthletePageScreen(Undoing, ListScreen):
    columns = tuple(
        zip(
            map(str.upper, (*RACE_HEADINGS[:-1], "Mark, or exit")),
            (0.0, 0.145, 0.53, 0.605, 0.688, 0.808),
            strict=True,
        )
    )
    verb, width_share, whole_cells = "Debrief", 0.64, True

    def __init__(self, app: App, page: Page) -> None:
        super().__init__(app, page.person.name)
        self.person, self.distances = page.person, [*page.distances, None]
        self.cause: Cause | None = None  # to whose races the list is narrowed
        self._show(page.at(self.distances[0]))
        self._out_of_date = False

    def _band(self, top: float, height: float) -> pygame.Rect:
        """As wide as the list."""
        unit = self.app.unit
        width = self.width_share * (self.app.stage.width - 2 * SIDE * unit)
        return pygame.Rect(SIDE * unit, top * unit, width, height * unit)

    def lay_out(self) -> None:
        with reading() as database:
            self._out_of_date = revision_of(database) != self.page.revision
        self._below_tiles = TILES_TOP + PITCH * math.ceil(len(self.causes) / ACROSS) + 2
        self.top = self._below_tiles + PATTERNS + 26
        areas = tile_areas(self._band(TILES_TOP, 0), self.app.unit, len(self.causes))
        self.tiles = [
            widgets.button(self.app.widgets, area, "", "#row", partial(self.narrow, cause))
            for cause, area in zip(self.causes, areas, strict=True)
        ]
        widgets.highlight(self.tiles, self.causes.index(self.cause) if self.cause else -1)
        super().lay_out()

    def update(self, seconds: float) -> None:
        """It follows the season's changes. The ratings and the patterns come a little later."""
        if not self.job and (self._out_of_date or not self.page.rated):
            self.start_job(partial(self._read_again, self._out_of_date), self._take)

    def _read_again(self, at_once: bool, progress: Progress) -> Page | None:
        people = everyone(self.person.invented, progress).by_id.values()
        found = (p for spelling in self.person.spellings for p in people if spelling in p.spellings)
        person = next(found, None)
        return page_of(person, progress, at_once) if person else None

    def _take(self, page: Page | None) -> None:
        if page is None:
            self.app.back()
            return
        self.person, self.distances, chosen = page.person, [*page.distances, None], self.chosen
        distance, page = self.page.distance, page.within(self.page.selection)
        self._show(page.at(distance if distance in self.distances else self.distances[0]))
        self.chosen = chosen
        self.app.lay_out()

    def covered(self) -> None:
        """The ratings must not hold up the next screen's work."""
        if self.job:
            self.job.cancel()
            self.job = None

    def _show(self, page: Page) -> None:
        self.page, self.causes, self.chosen = page, page.exits.commonest_first, 0
        if self.cause and not page.exits.races(self.cause):
            self.cause = None
        self.races = [
            race
            for race in page.races[::-1]
            if self.cause in (None, page.exits.causes.get(race.id))
        ]
        self._by_distance = [f"{n} m: {page.at(n).summary}" for n in page.distances_shown]
        who, where = self.person.who, f"{page.distance} m" if page.distance else "all distances"
        self.title = f"{self.person.name} · {where}"
        self.subtitle = " · ".join(filter(None, (who.club, who.nation, self.person.which)))

    def narrow(self, cause: Cause | None) -> None:
        """To the races of that cause, or if it has been, back to all."""
        self.cause = None if cause == self.cause else cause
        self._show(self.page)
        self.app.lay_out()

    def next_cause(self, step: int) -> None:
        causes = [None, *filter(self.page.exits.races, self.causes)]
        self.narrow(causes[(causes.index(self.cause) + step) % len(causes)])

    def select(self, selection: Selection) -> None:
        self._show(self.page.within(selection))

    def press(self, key: int) -> None:
        if key in LEFT_RIGHT:
            self.next_cause(LEFT_RIGHT[key])
        else:
            super().press(key)

    def escape(self) -> None:
        if self.cause:
            self.narrow(None)
        else:
            super().escape()

    @property
    def count(self) -> int:
        return len(self.races)

    def cells(self, index: int) -> list[str]:
        race = self.races[index]
        cells = race_cells(race, self.person.id, with_event=not self.page.distance)
        return [*cells[:-1], self.page.outcome_of(race)]

    def pick(self, index: int) -> None:
        open_debrief(self.app, self.races[index], self.races[index].result_of(self.person.id).lane)

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_TAB, "Next distance", self.next_distance),
            Action(pygame.K_f, "Dates, round", self.choose_races),
            Action(pygame.K_h, "Head to head", self.choose_rival),
            Action(pygame.K_r, "Penalty for…", self.ask_about_penalty),
            Action(pygame.K_e, "PDF", self.write_pdf),
            Action(pygame.K_l, "Playlist", self.choose_theme),
            Action(pygame.K_p, "Profile", self.open_profile),
            Action(pygame.K_m, "Merge, part", self.ask_who),
        ]

    def _every_shortcut(self) -> list[widgets.Shortcut]:
        choose, debrief, *others = super().shortcuts()
        return [choose, debrief, self.key_shortcut("← →", "By cause", pygame.K_RIGHT), *others]

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [*self._every_shortcut()[1:8], *self.last_shortcuts()]

    def key_groups(self) -> dict[str, list[widgets.Shortcut]]:
        paging = super().key_groups()["Keys"][len(self.shortcuts()) :]
        return {"Keys": [*self._every_shortcut(), *paging]}

    def choose_races(self) -> None:
        self.push(SelectionScreen(self.app, self.page, self.select))

    def ask_about_penalty(self) -> None:
        """That of the chosen race. Where it has none, the user picks one of the page's."""
        app, person = self.app, self.person
        penalised = [r for r in self.page.races[::-1] if r.result_of(person.id).status == "PEN"]
        if not penalised:
            raise UserError(f"{person.name} has no penalty in these races.")
        earlier = (race.result_of(person.id).penalty_for for race in self.page.every_race)

        def ask(index: int) -> None:
            def record(reason: str) -> None:
                change(
                    app, lambda database: deciding.record_penalty(database, race.id, person, reason)
                )

            race = penalised[index]
            now = race.result_of(person.id).penalty_for
            ask_what_for(app, person.name, now, record, tuple(filter(None, earlier)))

        if self.races[self.chosen] in penalised:
            ask(penalised.index(self.races[self.chosen]))
            return
        labels = {
            n: f"{race_label(each.race)}: {each.result_of(person.id).penalty_for or NOT_RECORDED}"
            for n, each in enumerate(penalised)
        }
        self.push(PickerScreen(app, "Which penalty?", labels, ask))

    def next_distance(self) -> None:
        index = (self.distances.index(self.page.distance) + 1) % len(self.distances)
        self._show(self.page.at(self.distances[index]))
        self.app.lay_out()

    def write_pdf(self) -> None:
        if not self.page.races:
            raise UserError(f"{self.page.why_empty}.")
        export(self.app, f"{self.title} season", ".pdf", self._write)

    def _write(self, out: Path) -> None:
        from game.reports.athlete_page import write_page  # brings in matplotlib

        page = self.page
        if not page.rated:
            page = page_of(self.person).at(page.distance).within(page.selection)
        write_page(page, everyone(self.person.invented), out)

    def choose_rival(self) -> None:
        """Those who beat them most often come first."""
        people = everyone(self.person.invented).by_id
        met = {
            r.id: f"{people[r.id].label} · {r.words}" for r in self.page.rivals if r.id in people
        }
        labels = met | {n: own for n, own in labels_of([*people.values()]).items() if n not in met}
        labels.pop(self.person.id, None)

        def show(rival: int) -> None:
            self.push(routes.head_to_head(self.app, self.page, people[rival]))

        self.push(PickerScreen(self.app, f"{self.person.name} against whom?", labels, show))

    def choose_theme(self) -> None:
        app, page, themes = self.app, self.page, themes_of(self.page)
        if not themes:
            raise UserError(
                "These races' splits show no pattern, fall, penalty or pass in the last lap."
            )

        def make(index: int) -> None:
            def work(progress: Progress) -> Path:
                return playlist_of(page, themes[index], app.config, progress)

            self.push(WorkingScreen(app, "Rebuilding the races", work, self.open))

        labels = {
            n: f"{each.words.capitalize()}: {counted(len(each.races), 'race')}"
            for n, each in enumerate(themes)
        }
        self.push(PickerScreen(app, "A playlist of which races?", labels, make))

    def open_profile(self) -> None:
        app, people = self.app, everyone(self.person.invented)

        def show(path: Path) -> None:
            app.push(routes.profile(app, path))

        for path, who in profiles.people().items():
            if [person.id for person in people.fitting(who)] == [self.person.id]:
                show(path)
                return
        new_profile(app, profiles.named(self.person.name).known_as(self.person.who), show)

    def ask_who(self) -> None:
        app, person = self.app, self.person
        choices: dict[Callable[[], None], str] = {self.choose_double: "Merge with another athlete…"}
        for who in person.ways if len(person.ways) > 1 else ():
            parting = partial(deciding.part_spelling, person=person, who=who)
            choices[partial(change, app, parting)] = f"Part: {who.label} is someone else"
        if person.starts > 1:
            choices[self.choose_namesakes_races] = "Part: some of these races are a namesake's…"
        erasing = partial(erase, app, person.label, partial(erase_athlete, person))
        choices[erasing] = "Erase this athlete for good…"
        self.push(PickerScreen(app, f"Who is {person.name}?", choices, lambda do: do()))

    def choose_namesakes_races(self) -> None:
        app, person = self.app, self.person
        labels = {
            each.id: f"{race_label(each.race)}: {time_text(each.result_of(person.id))}"
            for each in self.page.every_race[::-1]
        }

        def done(races: list[int]) -> None:
            parting = partial(deciding.part_races, person=person, races=races)
            words = f"Give {counted(len(races), 'race')} to another {person.name}"
            confirm(app, "Part them?", words, partial(change, app, parting))

        self.push(_RacesOfANamesake(app, labels, done))

    def choose_double(self) -> None:
        people = everyone(self.person.invented).by_id
        others = [
            p for p in people.values() if p.id != self.person.id and p.team == self.person.team
        ]
        if not others:
            raise UserError("There is nobody else in the season.")

        def chosen(other: int) -> None:
            change(self.app, partial(deciding.merge, kept=self.person, other=people[other]))

        self.push(
            PickerScreen(self.app, f"Who else is {self.person.name}?", labels_of(others), chosen)
        )

    def _lines_above_the_list(self) -> tuple[list[str], style.Colour]:
        page = self.page
        if not page.races:
            return [f"{page.why_empty}. F changes the dates and the round."], style.TEXT
        if not self.cause:
            return page.pattern_lines, style.ACCENT if page.patterns else style.TEXT
        lines = [f"{CAUSE_WORDS[self.cause]}. {CAUSE_MEANINGS[self.cause]}"]
        if self.cause == Cause.PENALTY:
            lines.append(f"{page.penalty_words} R records one.")
        return [*lines, "These are the races. Esc shows all again."], style.TEXT

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        stage, unit, page = self.app.stage, self.app.unit, self.page
        summary = " · ".join(filter(None, (page.selection.words, page.summary)))
        band = self._band(72, 20)
        size = style.size_to_fit(summary, 16 * unit, 1000 * unit)
        style.write(surface, summary, size, style.MUTED, room=1000 * unit, midleft=band.midleft)
        if page.races:
            band, headline = self._band(96, 22), page.exits.headline
            size = style.size_to_fit(headline, 17 * unit, band.width, bold=True)
            style.write(surface, headline, size, bold=True, room=band.width, midleft=band.midleft)
        lines, colour = self._lines_above_the_list()
        area = self._band(self._below_tiles, PATTERNS)
        style.write_paragraphs(surface, lines, 15 * unit, area, colour, 0.1)
        area = pygame.Rect(area.right + 16 * unit, 96 * unit, 0, stage.bottom - 104 * unit)
        area.width = round(stage.right - SIDE * unit - area.left)
        if page.distance and page.races:
            draw_figures(surface, area, unit, page)
        else:
            style.write_paragraphs(surface, self._by_distance, 17 * unit, area)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        super().draw_over_widgets(surface)
        for cause, tile in zip(self.causes, self.tiles, strict=True):
            area = pygame.Rect(tile.rect)
            draw_tile(surface, area, self.app.unit, self.page.exits, cause, cause == self.cause)
