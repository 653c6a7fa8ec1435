"""The study screen's tools for comparing a replay with its video, a second race or a ghost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.recordings.beside import SecondReplay
from game.recordings.ghost import ghost_from, same_skater
from game.recordings.markings import VideoLink
from game.recordings.replay_file import load_rink_replay
from game.settings.camera_view import CameraView
from game.support.errors import UserError
from game.ui import routes
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_question
from game.ui.parts.labels import skaters_by_lane
from game.ui.parts.study.screen import StudyScreen
from game.ui.parts.videos import choose_video, find_video, video_loader
from game.ui.sound.effects import RATE
from game.video.player import Footage, Player
from game.video.records import video_path
from game.video.saving import link_video
from game.video.video import Video


class ComparisonTools:
    def __init__(self, screen: StudyScreen) -> None:
        self.screen, self.app = screen, screen.app
        self.beside_file: Path | None = None
        screen.commands |= {
            "ghost": self.toggle_ghost,
            "video": self.ask_about_video,
            "beside": self.toggle_beside,
            "in_step": self.toggle_alignment,
        }

    def toggle_ghost(self) -> None:
        screen = self.screen
        if screen.look.ghost:
            screen.loop = None if screen.look.caption else screen.loop
            screen.show(ghost=None, caption="")
            return

        def add_ghost(path: Path) -> None:
            ghost = ghost_from(load_rink_replay(path), screen.replay.header, screen.seat)
            self.app.back()
            screen.show(seat=screen.seat, ghost=ghost)

        screen.push(routes.pick_replay(self.app, "Choose a ghost", add_ghost))

    def toggle_beside(self) -> None:
        screen, app = self.screen, self.app
        if screen.look.beside:
            screen.show(beside=None)
            return

        def choose_skater(path: Path) -> None:
            other = load_rink_replay(path)

            def show(lane: int) -> None:
                seat = other.header.seat_of(lane)
                self.beside_file = path
                screen.show(
                    seat=screen.seat, shot=CameraView.FOLLOW, beside=SecondReplay(other, seat)
                )

            app.back()
            same = same_skater(other.header, screen.replay.header, screen.seat)
            ask_choice(app, "With whom in that race?", skaters_by_lane(other.header), show, same)

        screen.push(routes.pick_replay(app, "Choose a race to set beside this one", choose_skater))

    def toggle_alignment(self) -> None:
        if not (beside := self.screen.look.beside):
            raise UserError(f"{self.app.keys.label('beside')} first sets a race beside this one.")
        self.screen.show(beside=replace(beside, by_place=not beside.by_place))

    def show_tied_video(self) -> None:
        """Show the video that is linked to the replay. If it is missing, only say so."""
        if tied := self.screen.replay.header.video:
            with suppress(UserError):
                if path := video_path(tied.fingerprint):
                    self.app.push(video_loader(self.app, path, self.accept_video))
                    return
            key = self.app.keys.label("video")
            self.app.notify(f"This race's video has moved, or is not here. {key} finds it.")

    def ask_about_video(self) -> None:
        screen, app = self.screen, self.app
        tied, footage = screen.replay.header.video, screen.look.footage
        screen.playback.paused = True
        if not tied:
            self.choose_another()
            return
        choices: Commands = {}
        if footage and not screen.look.beside:
            choices[lambda: self._show(None)] = "Hide the video"
            choices[lambda: self.set_gun(footage.player.video)] = "Move the gun"
        else:
            verb = "Show" if video_path(tied.fingerprint) else "Find"
            find = partial(find_video, app, tied.fingerprint, self.accept_video)
            choices[find] = f"{verb} the video"
        choices[self.choose_another] = "Tie this race to another video"
        choices[lambda: self._link_video(None)] = "Untie it from its video"
        ask_action(app, "The video", choices)

    def choose_another(self) -> None:
        choose_video(self.app, "Choose a video of this race", self.set_gun)

    def accept_video(self, video: Video) -> None:
        tied = self.screen.replay.header.video
        if tied and tied.fingerprint == video.fingerprint:
            self._show(Footage(Player(video, RATE), tied.gun))
        elif tied:
            answers = {f"Tie it to {video.path.name} instead": lambda: self.set_gun(video)}
            ask_question(self.app, "That is not this race's video", answers)
        else:
            self.set_gun(video)

    def set_gun(self, video: Video) -> None:
        tied = self.screen.replay.header.video
        gun = tied.gun if tied and tied.fingerprint == video.fingerprint else 0.0

        def done(time: float) -> None:
            self._link_video(VideoLink(fingerprint=video.fingerprint, gun=time))
            self.screen.seek(0)
            self.accept_video(video)

        self.screen.push(routes.video_gun(self.app, video, gun, done))

    def _link_video(self, to: VideoLink | None) -> None:
        self.screen.replay = link_video(self.screen.file, to)
        self._show(None)

    def _show(self, footage: Footage | None) -> None:
        self.stop_video()
        self.screen.show(footage=footage, beside=None)

    def stop_video(self) -> None:
        if footage := self.screen.look.footage:
            footage.player.release()
