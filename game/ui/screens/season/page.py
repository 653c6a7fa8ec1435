"""An athlete's page: their races, figures and patterns, by distance."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.athletes import profile as profiles
from game.meeting.patterns import playlist_of, themes_of
from game.season.database import Database, changing
from game.season.page import Page
from game.season.people import everyone, merge, part, undo
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.words import counted
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes, style
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.lab.keeping import new_profile
from game.ui.parts.listing import SIDE, ListScreen
from game.ui.parts.picker import PickerScreen
from game.ui.parts.season import export, labels_of, open_debrief, open_page
from game.ui.parts.working import WorkingScreen
from game.ui.views.athlete_figures import draw_figures


class AthletePageScreen(ListScreen):
    columns = tuple(
        zip(map(str.upper, RACE_HEADINGS), (0.0, 0.17, 0.56, 0.65, 0.745, 0.9), strict=True)
    )
    verb, width_share, top = "Debrief", 0.6, 200

    def __init__(self, app: App, page: Page) -> None:
        super().__init__(app, page.person.name)
        self.person, self.distances = page.person, [*page.distances, None]
        self._show(page.at(self.distances[0]))

    def _show(self, page: Page) -> None:
        self.page, self.races, self.chosen = page, page.races[::-1], 0
        who, where = self.person.who, f"{page.distance} m" if page.distance else "all distances"
        self.title = f"{self.person.name} · {where}"
        self.subtitle = " · ".join(filter(None, (who.club, who.nation)))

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
        from game.reports.season import write_page  # brings in matplotlib

        write_page(self.page, out)

    def choose_rival(self) -> None:
        """Those met most often come first."""
        people = everyone().by_id
        met = Counter(n for race in self.races for n in race.athletes if n in people)
        labels = {
            n: f"{people[n].who.label} · {counted(count, 'meeting')}"
            for n, count in met.most_common()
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
        app, people = self.app, everyone()

        def show(path: Path) -> None:
            app.push(routes.profile(app, path))

        for path, who in profiles.people().items():
            if [person.id for person in people.fitting(who)] == [self.person.id]:
                show(path)
                return
        new_profile(app, profiles.named(self.person.name).known_as(self.person.who), show)

    def ask_who(self) -> None:
        person = self.person
        choices: dict[Callable[[], None], str] = {self.choose_double: "Merge with another athlete…"}
        for spelling, who in person.spellings.items() if len(person.spellings) > 1 else ():
            parting = partial(self._change, partial(part, person=person, spelling=spelling))
            choices[parting] = f"Part: {who.label} is someone else"
        choices[partial(self._change, undo)] = "Undo the last merge or parting"
        self.push(PickerScreen(self.app, f"Who is {person.name}?", choices, lambda do: do()))

    def choose_double(self) -> None:
        people = everyone().by_id
        others = [
            p for p in people.values() if p.id != self.person.id and p.team == self.person.team
        ]
        if not others:
            raise UserError("There is nobody else in the season.")

        def chosen(other: int) -> None:
            self._change(lambda database: merge(database, self.person, people[other]))

        self.push(
            PickerScreen(self.app, f"Who else is {self.person.name}?", labels_of(others), chosen)
        )

    def _change(self, change: Callable[[Database], str]) -> None:
        with changing() as database:
            words = change(database)
        self.app.back()
        self.app.tell(words)
        if person := everyone().by_id.get(self.person.id):
            open_page(self.app, person)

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
