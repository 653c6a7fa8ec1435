"""A rink replay in the theatre."""

from game.records.replay import Replay
from game.ui.scenes.rerun import RerunScene
from game.ui.scenes.theatre import TheatreScene


class RinkTheatre(TheatreScene):
    replay: Replay

    @property
    def real(self) -> bool:
        origin = self.replay.header.origin
        return origin is not None and origin.replaced is None

    def captions(self) -> dict[str, str]:
        return super().captions() | ({"race_this": "Race this race"} if self.real else {})

    def seat_keys(self) -> dict[int, str]:
        return self.app.keys.skating

    def marks(self) -> tuple[float, ...]:
        return next((result.splits for result in self.replay.header.results), ())

    def intend(self, intention: str) -> None:
        if intention == "race_this" and self.real and not self.exporting:
            self.app.push(RerunScene(self.app, self.replay, self.folder))
        super().intend(intention)
