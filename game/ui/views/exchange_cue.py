"""Shows a player when to push: a ring that closes on the next skater, and a gauge."""

import math

import pygame
from pygame import Surface

from game.recordings.replay import Replay
from game.recordings.teams import PUSH_AT
from game.rink.state import NOBODY, Phase
from game.ui import style
from game.ui.views.ice import IceView
from game.ui.views.poses import everyone_at

TARGET = 0.8  # m, the radius of the ring on which the other closes
CLOSING = 1.1  # m of radius for each metre of the gap
DUE = 0.2  # m of gap before the rings meet, from which they are filled
GET_READY = 45.0  # m before the middle of the straight
LONGEST_LEG = 280.0  # m


def exchange_gauge(replay: Replay, tick: int, seat: int) -> tuple[str, float]:
    """Return the gauge's words, and the share of its bar that is filled."""
    assert replay.relay
    team, racer = replay.relay.teams[tick, seat], replay.states[tick, seat]
    if team["next"] == NOBODY or racer["phase"] != Phase.RACING:
        return "none: you finish", 0.0
    to_go = team["mark"] * replay.header.conditions.track.lap / 2 - racer["progress"]
    words = "get ready" if to_go < GET_READY else f"in {to_go:.0f} m"
    return words, min(max(1 - to_go / LONGEST_LEG, 0.0), 1.0)


def draw_exchange_cue(
    surface: Surface, ice: IceView, unit: float, replay: Replay, time: float, seat: int
) -> None:
    tick = replay.tick_at(time)[0]
    if not (replay.relay and replay.by_hand[tick, seat] and replay.relay.is_coming_out(tick, seat)):
        return
    poses = everyone_at(replay, time)
    racer, partner = (
        poses[replay.relay.racers_at(tick)[seat]],
        poses[replay.relay.next_at(tick, seat)],
    )
    gap = math.dist(racer[:2], partner[:2])
    centre, scale = ice.camera.point(partner.x, partner.y), ice.camera.scale
    due, width = gap < PUSH_AT + DUE, max(round(4 * unit), 1)
    pygame.draw.aacircle(
        surface,
        style.ACCENT if due else style.INK,
        centre,
        TARGET * scale,
        0 if due else width // 2 + 1,
    )
    radius = (TARGET + CLOSING * max(gap - PUSH_AT, 0.0)) * scale
    pygame.draw.aacircle(surface, style.PADDING, centre, radius, width)
