"""The study screen's tools for reviewing a race, playing its better lines and writing its PDF."""

from collections.abc import Callable
from functools import partial

from game.coaching.review import Review, review_without_advice, with_advice
from game.recordings.ghost import ghost_from
from game.rink.state import TICK
from game.settings.camera_view import CameraView
from game.sport.words import possessive
from game.support import paths
from game.support.files import free_name
from game.support.parallel import Progress
from game.ui import routes
from game.ui.fonts import legible_names
from game.ui.keys import MOMENT_ACTIONS
from game.ui.parts.dialogs import run_with_progress, write_with_progress
from game.ui.parts.study.screen import StudyScreen

LEAD_IN, LEAD_OUT = 2.0, 6.0  # s that are looped before and after a moment of the review


class ReviewTools:
    def __init__(self, screen: StudyScreen) -> None:
        self.screen, self.app = screen, screen.app
        self.reviews: dict[int, Review] = {}  # by seat
        screen.commands["review"] = self.open_review
        screen.commands["report"] = partial(self.with_review, self.write_report)
        for n, action in enumerate(MOMENT_ACTIONS):
            screen.commands[action] = partial(self.play_better_line, n)

    def with_review(self, then: Callable[[Review], None]) -> None:
        screen = self.screen
        replay, seat = screen.replay, screen.seat
        cached = self.reviews.get(seat)

        def work(progress: Progress) -> Review:
            return with_advice(replay, cached or review_without_advice(replay, seat), 0, progress)

        def done(review: Review) -> None:
            self.reviews[seat] = review
            screen.show(seat=seat, review=review)
            then(review)

        if cached and cached.searched:
            done(cached)
        else:
            name = legible_names(replay.header).name(replay.header.entries[seat])
            run_with_progress(self.app, f"Reviewing {possessive(name)} race", work, done)

    def open_review(self) -> None:
        screen = self.screen

        def choose(seat: int) -> None:
            screen.show(seat=seat, review=self.reviews.get(seat))

        def watch(lane: int) -> None:
            self.app.back()
            screen.show(seat=header.seat_of(lane) if lane in header.lanes else None)

        replay, seat, header = screen.replay, screen.seat, screen.replay.header
        if header.relay and header.results:
            screen.push(routes.debrief(self.app, header, header.lanes[seat], "Watch them", watch))
            return
        screen.push(routes.review(self.app, replay, seat, self.reviews, choose, screen.perform))

    def write_report(self, review: Review) -> None:
        screen, app = self.screen, self.app
        lane = screen.replay.header.lanes[review.seat]
        out = free_name(paths.EXPORTS, f"{screen.stem}_lane{lane}", ".pdf")

        def write() -> None:
            from game.reports.review import write_report  # matplotlib is slow to import

            write_report(screen.replay, review, out)

        write_with_progress(app, "Writing the PDF", write, f"Saved {out}")

    def play_better_line(self, index: int) -> None:
        screen = self.screen
        review = screen.look.review
        if review and index < len(review.moments):
            moment = review.moments[index]
            ghost = ghost_from(moment.better, screen.replay.header, review.seat, "the better line")
            end = max(moment.time + LEAD_OUT, moment.choice.end * TICK + LEAD_IN)
            screen.loop = max(moment.time - LEAD_IN, 0.0), min(end, screen.replay.duration)
            screen.show(
                seat=review.seat, shot=CameraView.FOLLOW, ghost=ghost, caption=moment.advice
            )
            screen.seek(screen.loop[0])
            screen.playback.paused = False

    @property
    def moment_shown(self) -> float | None:
        """The time in s of the decision whose better line is being shown, if there is one."""
        look = self.screen.look
        moments = look.review.moments if look.review else ()
        return next((moment.time for moment in moments if moment.advice == look.caption), None)
