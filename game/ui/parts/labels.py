"""Labels for distances, difficulty levels and athletes, which several screens use."""

from game.athletes.entrants import entrants
from game.racing.lineup import Entrant, labels_of
from game.recordings.replay import Header
from game.rink.model import MAX_SKATERS
from game.settings.config import Config
from game.support.errors import UserError
from game.ui.fonts import legible_names

DISTANCES = (500, 1000, 1500)
FIELD_SIZES = {1: "time trial"} | {n: str(n) for n in range(2, MAX_SKATERS + 1)}


def distance_labels(config: Config) -> dict[int, str]:
    distances = sorted({*DISTANCES, config.race.distance})
    return {distance: f"{distance} m" for distance in distances if config.track.fits(distance)}


def level_words(config: Config, level: str | None) -> str:
    if not level:
        return ""
    strength = f"Rivals have {config.play.levels[level]:.0%} of your strength"
    return (
        f"{strength}; the agent looks ahead."
        if level in config.play.looking_ahead
        else f"{strength}."
    )


def fitted_athletes() -> dict[Entrant, str]:
    return labels_of(entrants())


def require_fitted_athletes() -> dict[Entrant, str]:
    if not (labels := fitted_athletes()):
        raise UserError("No athlete has a body yet. Under Athletes, give one a best time.")
    return labels


def seating_words(seated: dict[int, Entrant]) -> str:
    return ", ".join(f"{lane}: {seated[lane].who.name[:10]}" for lane in sorted(seated))[:52]


def skaters_by_lane(header: Header) -> dict[int, str]:
    legible = legible_names(header)
    return {entry.lane: f"{entry.lane}: {legible.name(entry)}" for entry in header.entries}
