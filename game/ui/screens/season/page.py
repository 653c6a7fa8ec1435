"""An athlete's page: why they are eliminated, and their patterns, races and statistics."""

import math
from functools import partial
from pathlib import Path

import pygame

from game.athletes import store as profiles
from game.meeting.patterns import playlist_of, themes_of
from game.season.database import reading
from game.season.forecast_cache import revision_of
from game.season.page import Page, page_of
from game.season.people import everyone
from game.season.races import SeasonRace
from game.season.selection import Selection
from game.season.squad import Member
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.exits import CAUSE_MEANINGS, CAUSE_WORDS, Cause
from game.sport.words import counted, possessive
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import draw, routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import LEFT_RIGHT, Hotkey
from game.ui.parts.dialogs import ask_choice, run_with_progress
from game.ui.parts.identity import ask_identity
from game.ui.parts.lab.profiles import new_profile
from game.ui.parts.lists import SIDE, ListScreen
from game.ui.parts.penalty import ask_about_penalty
from game.ui.parts.race_filter import RaceFilterScreen
from game.ui.parts.season import UndoableScreen, export, labels_of, open_debrief
from game.ui.views.athlete_exits import PITCH, TILES_PER_ROW, draw_tile, tile_areas
from game.ui.views.athlete_figures import draw_figures

TILES_TOP, PATTERNS = 122, 104  # px at 1280×720: the tiles' top, and the patterns' height
HEADINGS = (*RACE_HEADINGS[:-1], "Mark, or exit")
COLUMN_EDGES = 0.0, 0.145, 0.53, 0.605, 0.688, 0.808
NO_THEMES = "These races' splits show no pattern, fall, penalty or pass in the last lap."


class AthletePageScreen(UndoableScreen, ListScreen[SeasonRace]):
    columns = tuple(zip(map(str.upper, HEADINGS), COLUMN_EDGES, strict=True))
    enter_caption, width_share, wraps_cells = "Debrief", 0.64, True

    def __init__(self, app: App, page: Page) -> None:
        super().__init__(app, page.person.name)
        self.person, self.distances = page.person, [*page.distances, None]
        self.cause: Cause | None = None  # If it is set, only races lost by this cause are listed.
        self._show(page.at(self.distances[0]))
        self._out_of_date = False

    def _strip(self, top: float, height: float) -> pygame.Rect:
        """Return an area as wide as the list. The arguments are in px at 1280×720."""
        unit = self.app.unit
        return pygame.Rect(SIDE * unit, top * unit, self.list_width, height * unit)

    def lay_out(self) -> None:
        with reading() as database:
            self._out_of_date = revision_of(database) != self.page.revision
        self._below_tiles = TILES_TOP + PITCH * math.ceil(len(self.causes) / TILES_PER_ROW) + 2
        self.top = self._below_tiles + PATTERNS + 26
        areas = tile_areas(self._strip(TILES_TOP, 0), self.app.unit, len(self.causes))
        self.tiles = [
            self.app.add_button(area, partial(self.filter_by, cause))
            for cause, area in zip(self.causes, areas, strict=True)
        ]
        widgets.highlight(self.tiles, self.causes.index(self.cause) if self.cause else -1)
        super().lay_out()

    def update(self, seconds: float) -> None:
        """Reload the page if the season has changed, or if its ratings are still missing."""
        if not self.job and (self._out_of_date or not self.page.rated):
            self.start_job(partial(self._reload, self._out_of_date), self._replace_page)

    def _reload(self, at_once: bool, progress: Progress) -> Page | None:
        people = everyone(self.person.invented, progress).by_id.values()
        found = (p for spelling in self.person.spellings for p in people if spelling in p.spellings)
        person = next(found, None)
        return page_of(person, progress, at_once) if person else None

    def _replace_page(self, page: Page | None) -> None:
        if page is None:
            self.app.back()
            return
        self.person, self.distances, chosen = page.person, [*page.distances, None], self.chosen
        distance, page = self.page.distance, page.within(self.page.selection)
        self._show(page.at(distance if distance in self.distances else self.distances[0]))
        self.chosen = chosen
        self.app.lay_out()

    def on_covered(self) -> None:
        """Cancel the ratings, so that they do not delay the next screen's job."""
        if self.job:
            self.job.cancel()
            self.job = None

    def _show(self, page: Page) -> None:
        self.page = page
        self.causes = page.exits.commonest_first
        self.chosen = 0
        if self.cause and not page.exits.races(self.cause):
            self.cause = None
        causes = page.exits.causes
        self.items = [r for r in page.races[::-1] if self.cause in (None, causes.get(r.id))]
        self._by_distance = [f"{n} m: {page.at(n).summary}" for n in page.distances_shown]
        who, where = self.person.who, f"{page.distance} m" if page.distance else "all distances"
        self.title = f"{self.person.name} · {where}"
        self.subtitle = " · ".join(filter(None, (who.club, who.nation, self.person.which)))

    def filter_by(self, cause: Cause | None) -> None:
        """List only the races lost by this cause. Choosing the same cause again lists all."""
        self.cause = None if cause == self.cause else cause
        self._show(self.page)
        self.app.lay_out()

    def next_cause(self, step: int) -> None:
        causes = [None, *filter(self.page.exits.races, self.causes)]
        self.filter_by(causes[(causes.index(self.cause) + step) % len(causes)])

    def select(self, selection: Selection) -> str:
        self._show(self.page.within(selection))
        return f"{self.person.name} · {self.page.scope}: {counted(len(self.page.races), 'race')}"

    def press(self, key: int) -> None:
        if key in LEFT_RIGHT:
            self.next_cause(LEFT_RIGHT[key])
        else:
            super().press(key)

    def escape(self) -> None:
        if self.cause:
            self.filter_by(None)
        else:
            super().escape()

    def cells(self, race: SeasonRace) -> list[str]:
        cells = race_cells(race, self.person.id, with_event=not self.page.distance)
        return [*cells[:-1], self.page.outcome_of(race)]

    def pick(self, race: SeasonRace) -> None:
        open_debrief(self.app, race, race.result_of(self.person.id).lane)

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_TAB, "Next distance", self.next_distance),
            *([Hotkey(pygame.K_t, "Relays", self.choose_relay)] if self.page.relays else []),
            Hotkey(pygame.K_f, "Dates, round", self.choose_races),
            Hotkey(pygame.K_h, "Head to head", self.choose_rival),
            Hotkey(pygame.K_g, "Training", self.show_training),
            Hotkey(pygame.K_e, "PDF", self.write_pdf),
            Hotkey(pygame.K_r, "Penalty for…", self.ask_about_penalty),
            Hotkey(pygame.K_l, "Playlist", self.choose_theme),
            Hotkey(pygame.K_p, "Profile", self.open_profile),
            Hotkey(pygame.K_m, "Merge, part", lambda: ask_identity(self.app, self.page)),
        ]

    def _every_shortcut(self) -> list[widgets.Shortcut]:
        choose, debrief, *others = super().shortcuts()
        return [choose, debrief, self.key_shortcut("← →", "By cause", pygame.K_RIGHT), *others]

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [*self._every_shortcut()[1:8], *self.help_and_back()]

    def key_groups(self) -> dict[str, list[widgets.Shortcut]]:
        paging = super().key_groups()["Keys"][len(self.shortcuts()) :]
        return {"Keys": [*self._every_shortcut(), *paging]}

    def choose_relay(self) -> None:
        relays = self.page.relays[::-1]

        def show(index: int) -> None:
            open_debrief(self.app, relays[index].race, relays[index].team.lane)

        labels = {n: relay.words for n, relay in enumerate(relays)}
        ask_choice(self.app, f"{possessive(self.person.name)} relays", labels, show)

    def show_training(self) -> None:
        self.push(routes.training(self.app, Member.of(self.person)))

    def choose_races(self) -> None:
        page = self.page
        self.push(RaceFilterScreen(self.app, page.selection, "round", page.rounds, self.select))

    def ask_about_penalty(self) -> None:
        ask_about_penalty(self.app, self.page, self.chosen_item if self.items else None)

    def next_distance(self) -> None:
        index = (self.distances.index(self.page.distance) + 1) % len(self.distances)
        self._show(self.page.at(self.distances[index]))
        self.app.lay_out()

    def write_pdf(self) -> None:
        if not self.page.races:
            raise UserError(f"{self.page.why_empty}.")
        export(self.app, f"{self.title} season", ".pdf", self._write)

    def _write(self, out: Path) -> None:
        from game.reports.athlete_page import write_page  # matplotlib is slow to import

        page = self.page
        if not page.rated:
            page = page_of(self.person).at(page.distance).within(page.selection)
        write_page(page, everyone(self.person.invented), out)

    def choose_rival(self) -> None:
        """Ask for a rival to compare with. Those who beat the athlete most often come first."""
        people = everyone(self.person.invented).by_id
        met = {
            r.id: f"{people[r.id].label} · {r.words}" for r in self.page.rivals if r.id in people
        }
        everybody = labels_of([*people.values()])
        labels = met | {n: label for n, label in everybody.items() if n not in met}
        labels.pop(self.person.id, None)

        def show(rival: int) -> None:
            self.push(routes.head_to_head(self.app, self.page, people[rival]))

        ask_choice(self.app, f"{self.person.name} against whom?", labels, show)

    def choose_theme(self) -> None:
        app, page, themes = self.app, self.page, themes_of(self.page)
        if not themes:
            raise UserError(NO_THEMES)

        def make(index: int) -> None:
            work = partial(playlist_of, page, themes[index], app.config)
            run_with_progress(app, "Rebuilding the races", work, self.open)

        labels = {
            n: f"{each.words.capitalize()}: {counted(len(each.races), 'race')}"
            for n, each in enumerate(themes)
        }
        ask_choice(app, "A playlist of which races?", labels, make)

    def open_profile(self) -> None:
        app, people = self.app, everyone(self.person.invented)

        def show(path: Path) -> None:
            app.push(routes.profile(app, path))

        for path, who in profiles.people().items():
            if [person.id for person in people.fitting(who)] == [self.person.id]:
                show(path)
                return
        new_profile(app, profiles.blank_profile(self.person.name).known_as(self.person.who), show)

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
        position = self._strip(72, 20).midleft
        draw.fitted_text(surface, summary, 16 * unit, 1000 * unit, style.MUTED, midleft=position)
        if page.races:
            strip, words = self._strip(96, 22), page.exits.headline
            draw.fitted_text(
                surface, words, 17 * unit, strip.width, bold=True, midleft=strip.midleft
            )
        lines, colour = self._lines_above_the_list()
        area = self._strip(self._below_tiles, PATTERNS)
        draw.paragraphs(surface, lines, 15 * unit, area, colour, 0.1)
        area = pygame.Rect(area.right + 16 * unit, 96 * unit, 0, stage.bottom - 104 * unit)
        area.width = round(stage.right - SIDE * unit - area.left)
        if page.distance and page.races:
            draw_figures(surface, area, unit, page)
        else:
            draw.paragraphs(surface, self._by_distance, 17 * unit, area)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        super().draw_over_widgets(surface)
        for cause, tile in zip(self.causes, self.tiles, strict=True):
            area = pygame.Rect(tile.rect)
            draw_tile(surface, area, self.app.unit, self.page.exits, cause, cause == self.cause)
