"""The interface through which the replay screen and the exports draw a rink or road race."""

from typing import Any, Protocol

from pygame import Rect, Surface

from game.recordings.replay_file import AnyReplay
from game.recordings.road_replay import RoadReplay
from game.settings.config import Display
from game.ui.views.look import Look
from game.ui.views.pair import PairView
from game.ui.views.phone import PhoneView
from game.ui.views.race import RaceView
from game.ui.views.road import RoadView


class View(Protocol):
    def draw(self, surface: Surface, replay: Any, time: float) -> None: ...

    def announce(self, surface: Surface, headline: str, detail: str = "") -> None: ...


def make_view(
    replay: AnyReplay, size: tuple[int, int], unit: float, display: Display, look: Look
) -> View:
    if isinstance(replay, RoadReplay):
        return RoadView(replay.header, size, unit, look.images)
    if look.upright:
        return PhoneView(replay, size, display.trail, look)
    if look.footage or look.beside:
        return PairView(replay, Rect((0, 0), size), unit, display.trail, look)
    return RaceView(replay.header, size, unit, display.trail, look)
