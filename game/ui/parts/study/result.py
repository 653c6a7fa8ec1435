"""The study screen's result board. It says why the race went as it did, and shows a player the
moments at which the agent would have done better, to retry from."""

import math
from dataclasses import replace
from functools import partial

import pygame

from game.coaching.result_words import effort_words, why_words
from game.coaching.review import Review, review
from game.racing.branch import Branch
from game.racing.pilots import HUMAN
from game.recordings.bests import own_time
from game.rink.state import TICK
from game.season.squad import own_lanes
from game.ui import draw, routes, style
from game.ui.fonts import legible_names
from game.ui.job import Job
from game.ui.keys import MOMENT_ACTIONS
from game.ui.parts.study.screen import StudyScreen
from game.ui.views.layout import stacked_rows
from game.ui.views.result_board import draw_result_board

ROW, BUTTON = 42, 190  # px at 1280×720
RUN_UP = 1.0  # s before a moment at which a retry begins, to find the keys


class ResultTools:
    def __init__(self, screen: StudyScreen, reviews: dict[int, Review]) -> None:
        self.screen, self.app, self.reviews = screen, screen.app, reviews
        header = screen.replay.header
        players = header.human_seats
        raced = screen.just_ended and header.complete and len(header.entries) > 1
        self.player = players[0] if raced and len(players) == 1 and not header.relay else None
        self.squad_lanes = own_lanes(header.race) if header.origin else []
        self.job: Job[Review] | None = None
        self.buttons: list[pygame.Rect] = []
        self._whys: dict[int, list[str]] = {}  # by seat

    @property
    def review(self) -> Review | None:
        found = None if self.player is None else self.reviews.get(self.player)
        return found if found and found.searched else None

    def why(self, seat: int) -> list[str]:
        if seat not in self._whys:
            replay = self.screen.replay
            effort = effort_words(replay, seat) if seat in replay.header.human_seats else ""
            self._whys[seat] = list(filter(None, (why_words(replay.header, seat), effort)))
        header, ghost = self.screen.replay.header, self.screen.look.ghost
        if not (ghost and self.screen.just_ended and (time := own_time(header))):
            return self._whys[seat]
        lead = ghost.finish(header) - time
        gap = f"{abs(lead):.2f} s {'ahead of' if lead >= 0 else 'behind'}"
        return (
            [*self._whys[seat], f"That is {gap} {ghost.name}."]
            if math.isfinite(lead)
            else self._whys[seat]
        )

    def update(self) -> None:
        """Review the player's race while they read the board. The job is not the screen's, which
        would slow its frames."""
        if self.job and self.job.ended:
            job, self.job = self.job, None
            job.finish()
        elif self.player is not None and not (self.job or self.review):
            work = partial(review, self.screen.replay, self.player, 0)
            self.job = Job(work, partial(self.reviews.__setitem__, self.player), self._give_up)

    def _give_up(self) -> None:
        self.player = None

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None

    def retry(self, index: int) -> None:
        if self.review and index < len(self.review.moments):
            replay, app = self.screen.replay, self.app
            moment, lane = self.review.moments[index], replay.header.lanes[self.review.seat]
            tick = max(moment.choice.tick - round(RUN_UP / TICK), 0)
            branch = Branch.at(replay, tick, lane, HUMAN, app.config.play.assist)
            advice = self._with_keys(moment.choice.words)
            self.screen.push(routes.race(app, replace(branch, briefing=advice)))

    def _with_keys(self, advice: str) -> str:
        """A player would look for a tighter line with the steering keys, but it takes the lean."""
        advice = advice.replace(" m tighter", f" m tighter (hold {self.app.keys.label('lean')})")
        return legible_names(self.screen.replay.header).text(advice)

    def draw(self, surface: pygame.Surface) -> None:
        screen, unit, found = self.screen, self.app.unit, self.review
        header, moments = screen.replay.header, found.moments if found else []
        seats = header.human_seats if screen.look.seat is None else []
        whys = [self.why(seat) for seat in seats or [screen.seat]]
        why = whys[0] if len(whys) == 1 else [lines[0] for lines in whys if lines]
        rows = 0 if self.player is None else max(len(moments), 1)
        below = draw_result_board(
            surface, screen.picture, unit, header, why, round(rows * ROW * unit), self.squad_lanes
        )
        legible, self.buttons = legible_names(header), []
        if rows and not moments:
            share = self.job.fraction if self.job else 0
            words = found.summary if found else f"Asking the agent about your race… {share:.0%}"
            draw.fitted_text(
                surface, legible.text(words), 16 * unit, below.width, midleft=below.midleft
            )
        areas = stacked_rows(below, len(moments), ROW * unit, 4 * unit)
        for moment, row, action in zip(moments, areas, MOMENT_ACTIONS, strict=False):
            button = row.move_to(width=BUTTON * unit).move_to(right=row.right)
            draw.box(surface, style.PADDING, button, 8 * unit)
            caption = f"{self.app.keys.label(action)}  Retry from there"
            draw.text(surface, caption, 16 * unit, bold=True, center=button.center)
            room = button.left - row.left - 12 * unit
            text = draw.render_paragraph(self._with_keys(moment.to_a_player), 15 * unit, room)
            surface.blit(text, text.get_rect(midleft=row.midleft))
            self.buttons.append(button)
