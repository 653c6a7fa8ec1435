"""What is shown with a replay: its video, a second race, or a ghost."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.recordings.beside import Beside
from game.recordings.ghost import ghost_from, same_skater
from game.recordings.markings import Tie
from game.recordings.replay_file import load_rink_replay
from game.settings.shot import Shot
from game.support.errors import UserError
from game.ui import routes
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_question
from game.ui.parts.labels import skaters_by_lane
from game.ui.parts.study.room import Room, Tools
from game.ui.parts.videos import choose_video, find_video, opening
from game.ui.sound.effects import RATE
from game.video.filing import tie
from game.video.known import place_of
from game.video.player import Footage, Player
from game.video.video import Video


class CompanyTools(Tools):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.beside_file: Path | None = None

    def commands(self) -> dict[str, Callable[[], None]]:
        return {
            "ghost": self.toggle_ghost,
            "video": self.use_video,
            "beside": self.toggle_beside,
            "in_step": self.change_step,
        }

    def toggle_ghost(self) -> None:
        room = self.room
        if room.look.ghost:
            room.loop = None if room.look.caption else room.loop
            room.show(ghost=None, caption="")
            return

        def lay_over(path: Path) -> None:
            ghost = ghost_from(load_rink_replay(path), room.replay.header, room.seat)
            self.app.back()
            room.show(seat=room.seat, ghost=ghost)

        room.push(routes.pick_replay(self.app, "Choose a ghost", lay_over))

    def toggle_beside(self) -> None:
        room, app = self.room, self.app
        if room.look.beside:
            room.show(beside=None)
            return

        def choose_skater(path: Path) -> None:
            other = load_rink_replay(path)

            def show(lane: int) -> None:
                seat = other.header.seat_of(lane)
                self.beside_file = path
                room.show(seat=room.seat, shot=Shot.FOLLOW, beside=Beside(other, seat))

            app.back()
            same = same_skater(other.header, room.replay.header, room.seat)
            ask_choice(app, "With whom in that race?", skaters_by_lane(other.header), show, same)

        room.push(routes.pick_replay(app, "Choose a race to set beside this one", choose_skater))

    def change_step(self) -> None:
        if not (beside := self.room.look.beside):
            raise UserError(f"{self.app.keys.label('beside')} first sets a race beside this one.")
        self.room.show(beside=replace(beside, by_place=not beside.by_place))

    def show_tied_video(self) -> None:
        """As the replay opens. A video that is not at hand does not keep it from playing."""
        if tied := self.room.replay.header.video:
            with suppress(UserError):
                if path := place_of(tied.fingerprint):
                    self.app.push(opening(self.app, path, self.take))
                    return
            key = self.app.keys.label("video")
            self.app.tell(f"This race's video has moved, or is not here. {key} finds it.")

    def use_video(self) -> None:
        room, app = self.room, self.app
        tied, footage = room.replay.header.video, room.look.footage
        room.playback.paused = True
        if not tied:
            self.choose_another()
            return
        choices: Commands = {}
        if footage and not room.look.beside:
            choices[lambda: self._show(None)] = "Hide the video"
            choices[lambda: self.set_gun(footage.player.video)] = "Move the gun"
        else:
            verb = "Show" if place_of(tied.fingerprint) else "Find"
            choices[lambda: find_video(app, tied.fingerprint, self.take)] = f"{verb} the video"
        choices[self.choose_another] = "Tie this race to another video"
        choices[lambda: self._tie(None)] = "Untie it from its video"
        ask_action(app, "The video", choices)

    def choose_another(self) -> None:
        choose_video(self.app, "Choose a video of this race", self.set_gun)

    def take(self, video: Video) -> None:
        tied = self.room.replay.header.video
        if tied and tied.fingerprint == video.fingerprint:
            self._show(Footage(Player(video, RATE), tied.gun))
        elif tied:
            answers = {f"Tie it to {video.path.name} instead": lambda: self.set_gun(video)}
            ask_question(self.app, "That is not this race's video", answers)
        else:
            self.set_gun(video)

    def set_gun(self, video: Video) -> None:
        tied = self.room.replay.header.video
        gun = tied.gun if tied and tied.fingerprint == video.fingerprint else 0.0

        def done(time: float) -> None:
            self._tie(Tie(fingerprint=video.fingerprint, gun=time))
            self.room.seek(0)
            self.take(video)

        self.room.push(routes.video_gun(self.app, video, gun, done))

    def _tie(self, to: Tie | None) -> None:
        self.room.replay = tie(self.room.file, to)
        self._show(None)

    def _show(self, footage: Footage | None) -> None:
        self.rest()
        self.room.show(footage=footage, beside=None)

    def rest(self) -> None:
        if footage := self.room.look.footage:
            footage.player.rest()
