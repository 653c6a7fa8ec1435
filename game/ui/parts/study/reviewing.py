"""A replay's review, its better lines and its PDF."""

from collections.abc import Callable
from functools import partial

from game.coaching.review import Review, first_look, with_advice
from game.recordings.ghost import ghost_from
from game.rink.state import TICK
from game.settings.shot import Shot
from game.sport.words import possessive
from game.support import paths
from game.support.files import free_name
from game.support.parallel import Progress
from game.ui import routes
from game.ui.keys import BETTER_LINES
from game.ui.lettering import legible_names
from game.ui.parts.dialogs import run_with_progress, write_with_progress
from game.ui.parts.study.room import Room, Tools

LEAD_IN, LEAD_OUT = 2.0, 6.0  # s that are looped around a moment


class ReviewTools(Tools):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.reviews: dict[int, Review] = {}  # by seat

    def commands(self) -> dict[str, Callable[[], None]]:
        own: dict[str, Callable[[], None]] = {
            "review": self.open_review,
            "report": partial(self.with_review, self.write_report),
        }
        return own | {name: partial(self.play_better, n) for n, name in enumerate(BETTER_LINES)}

    def with_review(self, then: Callable[[Review], None]) -> None:
        room = self.room
        replay, seat = room.replay, room.seat
        begun = self.reviews.get(seat)

        def work(progress: Progress) -> Review:
            return with_advice(replay, begun or first_look(replay, seat), 0, progress)

        def done(review: Review) -> None:
            self.reviews[seat] = review
            room.show(seat=seat, review=review)
            then(review)

        if begun and begun.searched:
            done(begun)
        else:
            name = legible_names(replay.header).name(replay.header.entries[seat])
            run_with_progress(self.app, f"Reviewing {possessive(name)} race", work, done)

    def open_review(self) -> None:
        room = self.room

        def choose(seat: int) -> None:
            room.show(seat=seat, review=self.reviews.get(seat))

        room.push(
            routes.review(self.app, room.replay, room.seat, self.reviews, choose, room.intend)
        )

    def write_report(self, review: Review) -> None:
        room, app = self.room, self.app
        lane = room.replay.header.lanes[review.seat]
        out = free_name(paths.EXPORTS, f"{room.stem}_lane{lane}", ".pdf")

        def write() -> None:
            from game.reports.review import write_report  # brings in matplotlib

            write_report(room.replay, review, out)

        write_with_progress(app, "Writing the PDF", write, f"Saved {out}")

    def play_better(self, index: int) -> None:
        room = self.room
        review = room.look.review
        if review and index < len(review.moments):
            moment = review.moments[index]
            ghost = ghost_from(moment.better, room.replay.header, review.seat, "the better line")
            end = max(moment.time + LEAD_OUT, moment.choice.end * TICK + LEAD_IN)
            room.loop = max(moment.time - LEAD_IN, 0.0), min(end, room.replay.duration)
            room.show(seat=review.seat, shot=Shot.FOLLOW, ghost=ghost, caption=moment.advice)
            room.seek(room.loop[0])
            room.playback.paused = False

    @property
    def moment_shown(self) -> float | None:
        """The time [s] of the decision whose better line is on the screen."""
        look = self.room.look
        moments = look.review.moments if look.review else ()
        return next((moment.time for moment in moments if moment.advice == look.caption), None)
