"""An athlete's page: their races, figures and patterns, by distance."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.athletes import profile as profiles
from game.meeting.patterns import playlist_of, themes_of
from game.season import deciding
from game.season.database import reading
from game.season.erasing import erase_athlete
from game.season.learned import revision_of
from game.season.page import Page, page_of
from game.season.people import everyone
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.words import counted, race_label, time_text
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes, style
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.lab.keeping import new_profile
from game.ui.parts.listing import SIDE, ListScreen
from game.ui.parts.picker import ChecklistScreen, PickerScreen, confirm
from game.ui.parts.season import Undoing, change, erase, export, labels_of, open_debrief
from game.ui.parts.working import WorkingScreen
from game.ui.views.athlete_figures import draw_figures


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
        zip(map(str.upper, RACE_HEADINGS), (0.0, 0.17, 0.56, 0.65, 0.745, 0.9), strict=True)
    )
    verb, width_share, top = "Debrief", 0.6, 200

    def __init__(self, app: App, page: Page) -> None:
        super().__init__(app, page.person.name)
        self.person, self.distances = page.person, [*page.distances, None]
        self._show(page.at(self.distances[0]))
        self._out_of_date = False

    def lay_out(self) -> None:
        with reading() as database:
            self._out_of_date = revision_of(database) != self.page.revision
        super().lay_out()

    def update(self, seconds: float) -> None:
        """It follows the season's changes. The ratings come a little later."""
        if not self.job and (self._out_of_date or self.page.every_rating is None):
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
        distance = self.page.distance
        self._show(page.at(distance if distance in self.distances else self.distances[0]))
        self.chosen = chosen
        self.app.lay_out()

    def covered(self) -> None:
        """The ratings must not hold up the next screen's work."""
        if self.job:
            self.job.cancel()
            self.job = None

    def _show(self, page: Page) -> None:
        self.page, self.races, self.chosen = page, page.races[::-1], 0
        who, where = self.person.who, f"{page.distance} m" if page.distance else "all distances"
        self.title = f"{self.person.name} · {where}"
        self.subtitle = " · ".join(filter(None, (who.club, who.nation, self.person.which)))

    @property
    def count(self) -> int:
        return len(self.races)

    def cells(self, index: int) -> list[str]:
        return race_cells(self.races[index], self.person.id, with_event=not self.page.distance)

    def pick(self, index: int) -> None:
        open_debrief(self.app, self.races[index], self.races[index].result_of(self.person.id).lane)

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_TAB, "Next distance", self.next_distance),
            Action(pygame.K_h, "Head to head", self.choose_rival),
            Action(
                pygame.K_e,
                "PDF",
                partial(export, self.app, f"{self.title} season", ".pdf", self._write),
            ),
            Action(pygame.K_l, "Playlist", self.choose_theme),
            Action(pygame.K_p, "Profile", self.open_profile),
            Action(pygame.K_m, "Merge, part", self.ask_who),
        ]

    def next_distance(self) -> None:
        index = (self.distances.index(self.page.distance) + 1) % len(self.distances)
        self._show(self.page.at(self.distances[index]))
        self.app.lay_out()

    def _write(self, out: Path) -> None:
        from game.reports.athlete_page import write_page  # brings in matplotlib

        rated = self.page.every_rating is not None
        write_page(self.page if rated else page_of(self.person).at(self.page.distance), out)

    def choose_rival(self) -> None:
        """Those met most often come first."""
        people = everyone(self.person.invented).by_id
        met = Counter(n for race in self.races for n in race.athletes if n in people)
        labels = {
            n: f"{people[n].label} · {counted(count, 'meeting')}" for n, count in met.most_common()
        }
        labels |= {n: label for n, label in labels_of([*people.values()]).items() if n not in met}
        labels.pop(self.person.id, None)

        def show(rival: int) -> None:
            self.push(routes.head_to_head(self.app, self.page, people[rival]))

        self.push(PickerScreen(self.app, f"{self.person.name} against whom?", labels, show))

    def choose_theme(self) -> None:
        app, page, themes = self.app, self.page, themes_of(self.page)
        if not themes:
            raise UserError(
                "No pattern, and no pass in the last lap of a race that they finished cleanly."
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

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        stage, unit, page = self.app.stage, self.app.unit, self.page
        left, width = SIDE * unit, self.width_share * (stage.width - 2 * SIDE * unit)
        style.write(
            surface, page.summary, 16 * unit, style.MUTED, room=width, midleft=(left, 82 * unit)
        )
        area = pygame.Rect(left, 100 * unit, width, (self.top - 128) * unit)
        colour = style.ACCENT if page.patterns else style.TEXT
        style.write_paragraphs(surface, page.pattern_lines, 17 * unit, area, colour, 0.1)
        area = pygame.Rect(area.right + 16 * unit, 96 * unit, 0, stage.bottom - 104 * unit)
        area.width = round(stage.right - left - area.left)
        if page.distance:
            draw_figures(surface, area, unit, page)
        else:
            lines = [f"{each} m: {page.at(each).summary}" for each in sorted(page.distances)]
            style.write_paragraphs(surface, lines, 17 * unit, area.move(0, 100 * unit))
