"""Labels for distances, difficulty levels and athletes, which several screens use."""

from typing import NamedTuple

from game.athletes.entrants import entrants
from game.racing.lineup import Entrant, labels_of
from game.recordings.replay import Header
from game.rink.model import MAX_SKATERS
from game.rink.relay.legs import fits_a_relay
from game.season.squad import current_squad
from game.settings.config import Config
from game.sport.relay import CHAMPIONSHIP_RELAYS, PRACTICE_DISTANCE, Relay
from game.sport.words import marked
from game.support.errors import UserError
from game.ui.fonts import legible_names

DISTANCES = (500, 1000, 1500)


class RelayEvent(NamedTuple):
    relay: Relay
    distance: int  # m


PRACTICE = RelayEvent(Relay.OPEN, PRACTICE_DISTANCE)
FIELD_SIZES = {1: "time trial"} | {n: str(n) for n in range(2, MAX_SKATERS + 1)}


def distance_labels(config: Config) -> dict[int, str]:
    distances = sorted({*DISTANCES, config.race.distance})
    return {distance: f"{distance} m" for distance in distances if config.track.fits(distance)}


def relay_labels(config: Config) -> dict[RelayEvent, str]:
    events = [RelayEvent(relay, relay.distance) for relay in CHAMPIONSHIP_RELAYS]
    labels = {event: f"{event.relay.adjective} relay, {event.distance} m" for event in events}
    labels[PRACTICE] = f"practice relay, {PRACTICE.distance} m"
    return {
        each: label for each, label in labels.items() if fits_a_relay(each.distance, config.track)
    }


def level_words(config: Config, level: str | None, is_relay: bool = False) -> str:
    if not level:
        return ""
    strength = f"Rivals have {config.play.levels[level]:.0%} of your strength"
    return (
        f"{strength}; the agent looks ahead."
        if level in config.play.looking_ahead and not is_relay
        else f"{strength}."
    )


def squad_first(labels: dict[Entrant, str]) -> dict[Entrant, str]:
    """Move the squad to the front, and mark their labels."""
    squad = current_squad()
    own = {each: marked(label, True) for each, label in labels.items() if squad.has(each.who)}
    return own | {each: label for each, label in labels.items() if each not in own}


def fitted_athletes() -> dict[Entrant, str]:
    return squad_first(labels_of(entrants()))


def require_fitted_athletes() -> dict[Entrant, str]:
    if not (labels := fitted_athletes()):
        raise UserError("No athlete has a body yet. Under Squad, Athletes, give one a best time.")
    return labels


def seating_words(seated: dict[int, Entrant]) -> str:
    return ", ".join(f"{lane}: {seated[lane].who.name[:10]}" for lane in sorted(seated))[:52]


def skaters_by_lane(header: Header) -> dict[int, str]:
    legible = legible_names(header)
    return {entry.lane: f"{entry.lane}: {legible.name(entry)}" for entry in header.entries}
