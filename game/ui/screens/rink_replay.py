"""A rink replay in the replay screen: the coaching room."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from game.coaching.live_chances import chances_through, has_chances
from game.coaching.review import Review, first_look, with_advice
from game.recordings.annotations import Annotations, Marking, notes_for, showing
from game.recordings.ghost import ghost_from
from game.recordings.legible import Legible
from game.recordings.replay import Arrow, Note, Replay
from game.recordings.replay_file import load_rink_replay
from game.rink.state import TICK
from game.sport.words import possessive
from game.support import paths
from game.support.checked import LONGEST_LABEL
from game.support.errors import UserError
from game.support.files import free_name
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.background import in_background
from game.ui.film.export import export_highlights
from game.ui.keys import BETTER_LINES
from game.ui.lettering import can_show
from game.ui.parts.exporting import Exporting
from game.ui.parts.finale import Finale
from game.ui.parts.prompt import PromptScreen
from game.ui.parts.replay import ReplayScreen
from game.ui.parts.working import WorkingScreen
from game.ui.views.look import Shot
from game.ui.views.markings import draw_arrow
from game.ui.views.race import RaceView
from game.ui.views.timeline import draw_marks

SHORTEST_ARROW = 14  # px at the layout's scale; a shorter drag is a click
ARROW_AHEAD = 4  # ticks of a skater's path that the key's arrow spans
LEAD_IN, LEAD_OUT = 2.0, 6.0  # s that are looped around a moment


class RinkReplayScreen(ReplayScreen):
    timeline_height = 52
    replay: Replay
    view: RaceView

    def __init__(
        self,
        app: App,
        replay: Replay,
        path: Path | None = None,
        race_again: Callable[[bool], None] | None = None,
        goes_on: bool = False,
    ) -> None:
        super().__init__(app, replay, path, race_again, goes_on)
        self.annotations = Annotations(path) if path else None
        self.drawing: tuple[tuple[int, int], tuple[int, int]] | None = None  # px, from and to
        self.reviews: dict[int, Review] = {}  # by seat
        self.look = replace(self.look, shot=app.shot)
        self.finale = Finale(replay) if self.just_ended and replay.header.complete else None
        self._chances = None
        if has_chances(replay.header):  # they need the engine, for which a replay does not wait
            self.look = replace(self.look, chances=np.full(replay.states.shape, np.nan))
            self._chances = in_background(partial(chances_through, replay))
        self.commands |= {
            "view": self.next_camera,
            "mute": app.toggle_mute,
            "highlights": self.write_highlights,
            "next_skater": partial(self.choose_next, 1),
            "previous_skater": partial(self.choose_next, -1),
            "follow": self.toggle_following,
            "ghost": self.toggle_ghost,
            "note": self.write_note,
            "arrow": self.point_ahead,
            "erase": self.erase,
            "undo": self.undo,
            "branch": lambda: self.push(routes.branch(app, self.replay, self.tick, self.seat)),
            "drill": self.name_drill,
            "review": self.open_review,
            "report": partial(self.with_review, self.write_report),
        }
        self.commands |= {name: partial(self.play_better, n) for n, name in enumerate(BETTER_LINES)}
        if goes_on:
            self.commands["race_this"] = app.back
        elif self.real:
            self.commands["race_this"] = lambda: self.push(
                routes.rerun(app, self.replay, self.folder)
            )

    @property
    def real(self) -> bool:
        return self.replay.header.is_imported

    @property
    def seat(self) -> int:
        """The skater whom the tools are for."""
        return self.replay.header.featured_seat if self.look.seat is None else self.look.seat

    @property
    def tick(self) -> int:
        return self.replay.tick_at(self.playback.time)[0]

    @property
    def step_time(self) -> float:
        return TICK

    def keys(self) -> dict[int, str]:
        return self.app.keys.in_study

    def seat_keys(self) -> dict[int, str]:
        keys = self.app.keys
        return keys.two_players if len(self.replay.header.human_seats) > 1 else keys.skating

    def captions(self) -> dict[str, dict[str, str]]:
        groups = super().captions()
        groups["View"] |= {"view": "Camera", "follow": "Follow the skater"}
        groups["View"] |= {"next_skater": "Next skater", "previous_skater": "Skater before"}
        groups["View"] |= {"ghost": "A ghost", "mute": "Sound off, on"}
        groups["Export"] = (
            {"highlights": "Highlights"} | groups["Export"] | {"report": "Review as PDF"}
        )
        coach = {"review": "Review"} | ({"race_this": "Race this race"} if self.real else {})
        coach |= {"note": "Note", "arrow": "Arrow, or drag", "erase": "Erase", "undo": "Undo"}
        coach |= {"branch": "Try again from here", "drill": "Save as a drill"}
        if self.look.review:
            lines = BETTER_LINES[: len(self.look.review.moments)]
            coach |= {name: f"Better line {n}" for n, name in enumerate(lines, 1)}
        if self.goes_on:
            groups["Playback"] |= {"race_this": "On with the meet"}
        return groups | {"Coach": coach}

    def main_intentions(self) -> list[str]:
        return ["race_this", *super().main_intentions()]

    def lay_out(self) -> None:
        super().lay_out()
        if self.finale:
            self.finale.lay_out(self.app, self.app.stage.size, self.look)

    def next_camera(self) -> None:
        self.app.choose_shot(self.look.shot.next)
        self.show(shot=self.app.shot)

    def toggle_following(self) -> None:
        usual = Shot.PACK if self.app.shot == Shot.FOLLOW else self.app.shot
        self.show(seat=self.seat, shot=usual if self.look.shot == Shot.FOLLOW else Shot.FOLLOW)

    def write_highlights(self) -> None:
        out = free_name(paths.EXPORTS, f"{self.stem}_highlights", ".mp4")
        steps = export_highlights(self.replay, out, self.app.config.display, self.look)
        self.exporting = Exporting(out, steps)

    def intend(self, intention: str) -> None:
        self.finale = None
        super().intend(intention)

    def press(self, key: int) -> None:
        """In the finale, any key but those for another race only skips it."""
        if not self.finale or self.keys().get(key) in ("restart", "new_race"):
            super().press(key)
        elif not self.is_left_from_the_race(key):
            self.finale = None

    def escape(self) -> None:
        if self.finale:
            self.finale = None
        else:
            super().escape()

    def update(self, seconds: float) -> None:
        if self._chances and self._chances.done():
            chances, self._chances = self._chances.result(), None
            self.look = replace(self.look, chances=chances)
            self.lay_out()
        if self.finale:
            before = self.finale.time
            self.finale.elapsed += seconds
            self.app.speaker.follow(self.replay, before, self.finale.time)
            self.finale = None if self.finale.over else self.finale
        self.holds_notices = self.finale is not None
        super().update(seconds)

    def played(self, before: float) -> None:
        self.app.speaker.follow(self.replay, before, self.playback.time)
        if self.playback.time >= self.replay.duration and not (self.just_ended or self.loop):
            self.finale = Finale(self.replay, slow_replay=False)
            self.lay_out()

    def leave(self) -> None:
        super().leave()
        if self._chances:
            self._chances.cancel()

    def draw_marks(self, surface: pygame.Surface) -> None:
        draw_marks(surface, self.timeline, self.app.unit, self.replay, self.look)

    def handle(self, event: pygame.Event) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and self.finale:
            self.finale = None
        elif event.type == pygame.MOUSEBUTTONDOWN and left and not self.exporting:
            on_picture = self.picture.collidepoint(event.pos)
            self.drawing = (
                (event.pos, event.pos) if on_picture and not self.showing_results else None
            )
            self.showing_results &= not on_picture
        elif event.type == pygame.MOUSEMOTION and self.drawing:
            self.drawing = self.drawing[0], event.pos
            self.playback.paused |= self._arrow() is not None
        elif event.type == pygame.MOUSEBUTTONUP and left and self.drawing:
            self.drawing = self.drawing[0], event.pos
            arrow, self.drawing = self._arrow(), None
            if arrow:
                self.mark([arrow], [])
            elif (
                seat := self.view.seat_at(event.pos, self.replay, self.playback.time)
            ) is not None:
                self.choose(None if seat == self.look.seat else seat)
        super().handle(event)

    def _arrow(self) -> Arrow | None:
        if not (self.drawing and self.view.ice_area.collidepoint(self.drawing[0])):
            return None
        if (
            pygame.Vector2(self.drawing[0]).distance_to(self.drawing[1])
            < SHORTEST_ARROW * self.app.unit
        ):
            return None
        start, end = map(self.view.camera.metres, self.drawing)
        return Arrow(time=round(self.playback.time, 2), start=start, end=end)

    def draw(self, surface: pygame.Surface) -> None:
        if self.finale and not self.finale.over:
            self.finale.draw(surface)
            return
        super().draw(surface)
        if arrow := self._arrow():
            draw_arrow(surface, self.view.camera, arrow, self.app.unit)

    def choose(self, seat: int | None) -> None:
        review = self.reviews.get(seat, self.look.review) if seat is not None else self.look.review
        self.show(seat=seat, shot=self.app.shot if seat is None else self.look.shot, review=review)

    def choose_next(self, step: int) -> None:
        seats = [None, *range(len(self.replay.header.entries))]
        self.choose(seats[(seats.index(self.look.seat) + step) % len(seats)])

    def toggle_ghost(self) -> None:
        if self.look.ghost:
            self.loop = None if self.look.caption else self.loop
            self.show(ghost=None, caption="")
            return

        def lay_over(path: Path) -> None:
            ghost = ghost_from(load_rink_replay(path), self.replay.header, self.seat)
            self.app.back()
            self.show(seat=self.seat, ghost=ghost)

        self.push(routes.pick_replay(self.app, "Choose a ghost", lay_over))

    def mark(self, add: list[Marking], remove: list[Marking]) -> None:
        if self.annotations is None:
            raise UserError(
                "This race could not be recorded, so there is no file to keep notes in."
            )
        self.replay = self.annotations.change(add, remove)
        self.show()

    def write_note(self) -> None:
        def change(add: list[Marking], remove: list[Marking]) -> None:
            self.mark(add, remove)
            shown = notes_for(self.replay.header, self.look.seat, for_coach=True)
            if add and add[0] not in shown:
                self.app.tell("Kept. While a skater is chosen, only the notes about them show.")

        lane = None if self.look.seat is None else self.replay.header.lanes[self.look.seat]
        note = Note(time=round(self.tick * TICK, 1), text="", lane=lane)
        self.push(routes.note(self.app, self.replay, note, change))

    def left_out_of(self, out: Path) -> str:
        if self.look.seat is not None or not self.replay.header.notes or out.suffix == ".csv":
            return ""
        return ", without notes. Choose a skater first to have the notes about them in it."

    def point_ahead(self) -> None:
        self.playback.paused = True
        path = self.replay.states[["x", "y"]][self.tick :, self.seat][: ARROW_AHEAD + 1].tolist()
        self.mark([Arrow(time=round(self.playback.time, 2), start=path[0], end=path[-1])], [])

    def erase(self) -> None:
        if not (shown := showing(self.replay, self.playback.time, self.look.seat, for_coach=True)):
            raise UserError("No note or arrow is showing.")
        self.mark([], shown)

    def undo(self) -> None:
        if not (self.annotations and (replay := self.annotations.undo())):
            raise UserError("There is nothing to undo.")
        self.replay = replay
        self.show()

    def name_drill(self) -> None:
        entry = self.replay.header.entries[self.seat]
        usual = f"{entry.name}, {self.replay.header.title}, from {self.tick * TICK:.1f} s"

        def save(name: str) -> None:
            from game.coaching.drills import save_drill  # brings in numba

            save_drill(
                self.replay, self.tick, entry.lane, name or usual, self.app.config, paths.DRILLS
            )
            self.app.tell("Saved. It is under Drills in the menu.")

        self.push(
            PromptScreen(self.app, "Save this moment as a drill", save, usual[:LONGEST_LABEL])
        )

    def with_review(self, then: Callable[[Review], None]) -> None:
        seat = self.seat
        begun = self.reviews.get(seat)

        def work(progress: Progress) -> Review:
            return with_advice(self.replay, begun or first_look(self.replay, seat), 0, progress)

        def done(review: Review) -> None:
            self.reviews[seat] = review
            self.show(seat=seat, review=review)
            then(review)

        if begun and begun.searched:
            done(begun)
        else:
            header = self.replay.header
            name = Legible.of(header, can_show).name(header.entries[seat])
            self.push(WorkingScreen(self.app, f"Reviewing {possessive(name)} race", work, done))

    def open_review(self) -> None:
        def choose(seat: int) -> None:
            self.show(seat=seat, review=self.reviews.get(seat))

        self.push(
            routes.review(self.app, self.replay, self.seat, self.reviews, choose, self.intend)
        )

    def write_report(self, review: Review) -> None:
        out = free_name(
            paths.EXPORTS, f"{self.stem}_lane{self.replay.header.lanes[review.seat]}", ".pdf"
        )

        def work(_: Progress) -> None:
            from game.reports.review import write_report  # brings in matplotlib

            write_report(self.replay, review, out)

        self.push(
            WorkingScreen(
                self.app, "Writing the PDF", work, lambda _: self.app.tell(f"Saved {out}")
            )
        )

    def play_better(self, index: int) -> None:
        review = self.look.review
        if review and index < len(review.moments):
            moment = review.moments[index]
            ghost = ghost_from(moment.better, self.replay.header, review.seat, "the better line")
            end = max(moment.time + LEAD_OUT, moment.choice.end * TICK + LEAD_IN)
            self.loop = max(moment.time - LEAD_IN, 0.0), min(end, self.replay.duration)
            self.show(seat=review.seat, shot=Shot.FOLLOW, ghost=ghost, caption=moment.advice)
            self.seek(self.loop[0])
            self.playback.paused = False


def after_a_race_of_a_meet(app: App, replay: Replay, path: Path) -> RinkReplayScreen:
    return RinkReplayScreen(app, replay, path, goes_on=True)
