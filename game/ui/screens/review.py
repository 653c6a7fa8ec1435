"""Shows the review of one skater's race: the facts, everyone's chances, and then the advice."""

from collections.abc import Callable
from functools import partial

import pygame

from game.coaching.debrief import debrief_of
from game.coaching.review import Review, review_without_advice, with_advice
from game.recordings.legible import NO_FONT
from game.recordings.replay import Replay
from game.rink.goal import Goal
from game.ui import draw, routes, style, widgets
from game.ui.app import App
from game.ui.fonts import legible_names
from game.ui.keys import MOMENT_ACTIONS
from game.ui.parts.base import ENTER, UP_DOWN, BaseScreen, Hotkey
from game.ui.views.chances_by_lap import draw_chances_by_lap, draw_number
from game.ui.views.debrief_text import draw_debrief_text

SIDE, TOP, CARD, FOOT = 40, 90, 54, 262  # px at 1280×720
OPENING = 44  # px at 1280×720 for the two lines about the race's opening
FACTS_SHARE = 0.4  # the fraction of the width that the facts take


class ReviewScreen(BaseScreen):
    """The other arguments belong to the replay screen. New reviews are added to `reviews`, by seat.
    `choose` selects a seat there, and `perform` plays its better lines or writes its report."""

    notices_on_top = True

    def __init__(
        self,
        app: App,
        replay: Replay,
        seat: int,
        reviews: dict[int, Review],
        choose: Callable[[int], None],
        perform: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self.replay, self.reviews, self.choose, self.perform = replay, reviews, choose, perform
        self.legible = legible_names(replay.header)
        self._begin(seat)

    def _begin(self, seat: int, goal: Goal | None = None) -> None:
        header = self.replay.header
        self.seat = seat
        self.chosen = 0
        result = header.result_of(seat)
        summary = debrief_of(header, result.lane) if result else None
        self.why, self.facts = (summary.why, summary.facts) if summary else ("", [])
        if goal:
            self.reviews.pop(seat, None)
        self.choose(seat)
        if self.review is None:
            self.start_job(lambda _: review_without_advice(self.replay, seat, goal), self._store)
        else:
            self._find_advice(self.review)

    @property
    def review(self) -> Review | None:
        return self.reviews.get(self.seat)

    def _find_advice(self, review: Review) -> None:
        if not review.searched:
            self.start_job(partial(with_advice, self.replay, review, 0), self._store)

    def _store(self, review: Review) -> None:
        self.reviews[review.seat] = review
        self.choose(self.seat)
        self._find_advice(review)
        self.app.lay_out()

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        left, width, foot = SIDE * unit, stage.width - 2 * SIDE * unit, stage.height - FOOT * unit
        room = OPENING * unit if self.review and self.review.opening else 0
        self.backdrop = pygame.Surface(stage.size)
        self.backdrop.fill(style.BACKGROUND)
        area = pygame.Rect(left, TOP * unit, width, foot - room - TOP * unit)
        self._draw_words(self.backdrop, area)
        self.cards = []
        for n in range(len(self.review.moments) if self.review else 0):
            card = pygame.Rect(left, foot + (38 + n * (CARD + 6)) * unit, width, CARD * unit)
            play = partial(self.run_action, MOMENT_ACTIONS[n])
            self.cards.append(self.app.add_button(card, play))
        widgets.highlight(self.cards, self.chosen)

    def hotkeys(self) -> list[Hotkey]:
        hotkeys = [Hotkey(pygame.K_g, "Other goal", self.change_goal)]
        if self.replay.header.results:
            hotkeys.append(Hotkey(pygame.K_TAB, "Places, other skaters", self.open_places))
        return hotkeys

    def shortcuts(self) -> list[widgets.Shortcut]:
        captions = dict.fromkeys(MOMENT_ACTIONS[: len(self.cards)], "Play the better line")
        captions["report"] = "PDF for the athlete"
        return [*self.bound_shortcuts(captions, self.run_action), *super().shortcuts()]

    def change_goal(self) -> None:
        if self.review:
            self._begin(self.seat, Goal.ADVANCE if self.review.goal == Goal.WIN else Goal.WIN)
            self.app.lay_out()

    def open_places(self) -> None:
        header = self.replay.header

        def review_lane(lane: int) -> None:
            self._begin(header.seat_of(lane))
            self.app.back()

        self.push(routes.debrief(self.app, header, header.lanes[self.seat], "Review", review_lane))

    def press(self, key: int) -> None:
        action = self.app.keys.in_study.get(key, "")
        if key in UP_DOWN and self.cards:
            self.chosen = (self.chosen + UP_DOWN[key]) % len(self.cards)
            widgets.highlight(self.cards, self.chosen)
        elif key in ENTER:
            self.run_action(MOMENT_ACTIONS[self.chosen])
        elif action in (*MOMENT_ACTIONS, "report"):
            self.run_action(action)
        else:
            super().press(key)

    def run_action(self, action: str) -> None:
        if action in MOMENT_ACTIONS[: len(self.cards)]:
            self.app.back()
            self.choose(self.seat)  # which also puts the result board away
            self.perform(action)
        elif action == "report":
            self.perform(action)

    def _draw_words(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        unit, header, review = self.app.unit, self.replay.header, self.review
        title = f"Review: {self.legible.name(header.entries[self.seat])}, {header.title}"
        room, left = area.width, area.left
        draw.text(surface, title, 34 * unit, bold=True, room=room, midleft=(left, 32 * unit))
        facts = area.move_to(width=FACTS_SHARE * area.width - 20 * unit)
        lines = [*self.facts, *(review.falls if review else ())]
        draw_debrief_text(surface, facts, 16 * unit, self.why, lines, self.legible)
        if review is None:
            return
        about = [f"Result: {review.outcome}", *([NO_FONT] if self.legible else [])]
        words = self.legible.text(". ".join(about))
        draw.text(surface, words, 16 * unit, style.MUTED, room=room, midleft=(left, 66 * unit))
        chart = area.move_to(width=(1 - FACTS_SHARE) * area.width).move_to(right=area.right)
        draw_chances_by_lap(surface, chart, unit, header, review, self.legible)
        basis = pygame.Rect(left, self.app.stage.height - 44 * unit, room, 40 * unit)
        draw.paragraph(surface, self.legible.text(review.basis), 13 * unit, basis)
        self._summary = left, area.bottom + 20 * unit
        if review.opening:  # It goes above the advice.
            opening = pygame.Rect(left, area.bottom + 2 * unit, room, OPENING * unit)
            draw.paragraphs(surface, [self.legible.text(review.opening)], 17 * unit, opening)
            self._summary = left, area.bottom + (20 + OPENING) * unit

    def draw(self, surface: pygame.Surface) -> None:
        unit, stage = self.app.unit, self.app.stage
        surface.blit(self.backdrop, (0, 0))
        if review := self.review:
            share = self.job.fraction if self.job else 0
            words = review.summary if review.searched else f"Trying other choices… {share:.0%}"
            room = stage.width - 2 * SIDE * unit
            draw.text(surface, words, 19 * unit, bold=True, room=room, midleft=self._summary)
        elif self.job:
            middle = (1 + FACTS_SHARE) * stage.width / 2, stage.height / 3
            words = f"Working out the chances… {self.job.waited:.0f} s"
            draw.text(surface, words, 19 * unit, style.MUTED, center=middle)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        unit, moments = self.app.unit, self.review.moments if self.review else ()
        for n, (card, moment) in enumerate(zip(self.cards, moments, strict=False), 1):
            (x, y), room = card.rect.midleft, card.rect.width - 80 * unit
            draw_number(surface, n, (x + 30 * unit, y), unit)
            advice, left = self.legible.text(moment.advice), x + 60 * unit
            position = left, y - 10 * unit
            draw.text(surface, advice, 18 * unit, bold=True, room=room, midleft=position)
            draw.text(surface, moment.evidence, 13 * unit, room=room, midleft=(left, y + 13 * unit))
