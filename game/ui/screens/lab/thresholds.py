"""Lists the tests in a lab file, each with its thresholds and the reasons for them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from matplotlib.figure import FigureBase

from game.athletes.body import aerobic_power, typical_body
from game.athletes.editing import with_test
from game.athletes.lab.lactate import METHODS
from game.athletes.lab.similarity import ThresholdModel
from game.athletes.lab.thresholds import Assessment, assess_all
from game.athletes.lab.tuning import Tuning, tune
from game.athletes.profile import Profile
from game.readers.lab.channels import LABELS
from game.readers.times import number_of
from game.reports import lab as reports
from game.reports import lab_charts as charts
from game.sport.namesakes import sure_mentions_of
from game.support import paths
from game.support.documents import SUFFIX, save_document
from game.support.errors import UserError
from game.support.files import free_name
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_file, ask_text, run_with_progress
from game.ui.parts.lab.figure import FigureScreen, write_pdf
from game.ui.parts.lab.profiles import ask_date, change_profile, choose_profile
from game.ui.parts.lists import ListScreen
from game.ui.screen import Screen


def _draw_test(test: Assessment, figure: FigureBase) -> None:
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=(2, 3))[:, 0]
    if count := len(charts.curves_in(test)):
        charts.draw_curves(list(top.subplots(1, count, squeeze=False)[0]), test)
    for axes, name in zip(bottom.subplots(1, 2), LABELS, strict=True):
        charts.draw_reasoning(axes, test, name)


def _draw_tunings(tunings: dict[str, Tuning], figure: FigureBase) -> None:
    for row, name in zip(figure.subplots(len(tunings), 2, squeeze=False), tunings, strict=True):
        charts.draw_tuning(list(row), name, tunings[name])


def _verdict(test: Assessment) -> str:
    zones = test.zone_words and f"Zones: {test.zone_words}"
    return ". ".join(filter(None, (zones, test.reason, *test.remarks))) + "."


class ThresholdsScreen(ListScreen[Assessment]):
    columns = (("TEST", 0.0), ("AEROBIC THRESHOLD", 0.3), ("ANAEROBIC THRESHOLD", 0.65))
    items: list[Assessment]
    enter_caption, footer_height = "See why", 130

    def __init__(
        self,
        app: App,
        tests: list[Assessment],
        source: str,
        athlete: Path | None,
        maximum: float | None,
        preview: Callable[[], Screen],
    ) -> None:
        super().__init__(app, "Thresholds")
        self.source, self.athlete, self.maximum = source, athlete, maximum
        self.preview = preview
        self.show(tests)

    def show(self, tests: list[Assessment]) -> None:
        self.items = tests
        source = f"{self.source}, invented" if tests[0].record.invented else self.source
        self.subtitle = f"{source} · {tests[0].model.title}"

    def cells(self, test: Assessment) -> list[str]:
        return [test.record.id, *map(test.words, LABELS)]

    def details(self, test: Assessment) -> str:
        known = [
            f"{title}: {test.words(name)}"
            for name, (title, *_) in METHODS.items()
            if name in test.found
        ]
        return f"{_verdict(test)}\n{'  ·  '.join(known)}"

    def pick(self, test: Assessment) -> None:
        title = f"{test.record.id}, an invented test" if test.record.invented else test.record.id
        plot = partial(_draw_test, test)
        self.push(FigureScreen(self.app, title, _verdict(test), plot, self.hotkeys()[:2]))

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_k, "Keep in a profile", self.keep),
            Hotkey(pygame.K_e, "PDF", self.report),
            Hotkey(pygame.K_c, "Columns", lambda: self.app.replace(self.preview())),
            Hotkey(pygame.K_h, "Maximum pulse", self.ask_maximum),
            Hotkey(pygame.K_t, "Tune to labels", self.start_tuning),
            Hotkey(pygame.K_m, "Tuned model", self.choose_model),
        ]

    def ask_maximum(self) -> None:
        ask_text(self.app, "Maximum pulse, for tests that give none", self.set_maximum)

    def start_tuning(self) -> None:
        work = partial(tune, self.items, self.source, 0)
        run_with_progress(self.app, "Tuning", work, self.save_tuned_model)

    def choose_model(self) -> None:
        ask_file(self.app, "Open a tuned model", {SUFFIX}, self.open, paths.ATHLETES / "models")

    def keep(self) -> None:
        app, test = self.app, self.chosen_item

        def add_test(path: Path, day: str) -> None:
            message = "The test is kept"
            change_profile(app, path, lambda old: with_test(old, test, day, app.config), message)

        people = [each.record.who for each in self.items if each.record.who]
        then = partial(ask_date, app, "test", test.record.date, add_test)
        choose_profile(app, self.athlete, test.record.who, people, then)

    def report(self) -> None:
        test, config = self.chosen_item, self.app.config

        def write(out: Path) -> None:
            body, who = config.body(), test.record.who
            if self.athlete:
                profile = Profile.load(self.athlete)
                if who is None or sure_mentions_of(profile.who, [who]):
                    body = typical_body(profile, config)
            reports.write_tests([(test, aerobic_power(test, body, config))], out)

        write_pdf(self.app, f"{test.record.id} thresholds", write)

    def set_maximum(self, text: str) -> None:
        if text and not 100 <= (number_of(text) or 0) <= 250:
            raise UserError(f"'{text}' is not a pulse from 100 to 250.")
        self.maximum = number_of(text)
        self.assess_with(self.items[0].model)

    def open(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.assess_with(ThresholdModel.load(path))
        else:
            super().open(path)

    def assess_with(self, model: ThresholdModel) -> None:
        records = [test.record for test in self.items]
        work = partial(assess_all, records, self.source, model, self.maximum)
        run_with_progress(self.app, "Assessing", work, self.show)

    def save_tuned_model(self, outcome: tuple[ThresholdModel, dict[str, Tuning]]) -> None:
        app, (model, tunings) = self.app, outcome
        path = free_name(paths.ATHLETES / "models", "thresholds", SUFFIX)
        save_document(model, path)
        words = f"The list now uses {model.title}. M opens them again for other tests: {path}"
        pdf = partial(write_pdf, app, "tuning", partial(reports.write_tuning, tunings, model.title))
        hotkeys = [Hotkey(pygame.K_e, "PDF, with the comparison of means", pdf)]
        app.push(FigureScreen(app, "Tuning", words, partial(_draw_tunings, tunings), hotkeys))
        self.assess_with(model)
