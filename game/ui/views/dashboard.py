"""Draws a player's gauges under the rink, and the guide line through the next corner."""

import math

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.fitness_ahead import fitness_at_the_finish
from game.recordings.replay import Replay
from game.rink.actions import BRAKE, EFFORT_OF, FLAT_OUT, GLIDE, HOLD
from game.rink.model import Body, Physics, Track
from game.rink.risk import falls_a_second
from game.rink.state import GRAVITY, Phase
from game.ui import draw, style
from game.ui.views.exchange_cue import exchange_gauge
from game.ui.views.fitness_bar import draw_fitness_bar
from game.ui.views.rink import RinkMap

# The falls a second at which a corner is "risky" (1 fall in 1,000) or "on the edge" (1 in 200).
RISKY, ON_THE_EDGE = 0.00045, 0.0022
CUE_DOTS = 25
USUAL_SCALE = 15.0  # px/m at which the dots are true to size; in a close-up they grow less
_EFFORTS = {BRAKE: "braking", GLIDE: "gliding", HOLD: "holding speed", FLAT_OUT: "flat out"}


def _risk(skater: np.void, physics: Physics) -> tuple[str, style.Colour]:
    rate = falls_a_second(skater["strain"], skater["fitness"], physics)
    if rate < RISKY:
        return "safe", style.GOOD
    return ("risky", style.ACCENT) if rate < ON_THE_EDGE else ("on the edge", style.ALARM)


def _too_wide_by(skater: np.void, body: Body, track: Track) -> float:
    """Return by how many metres the skater's tightest possible turn is wider than the blocks."""
    return max(float(skater["speed"]) ** 2 / (body.grip * GRAVITY) - track.block_radius, 0.0)


def _corner_ahead(skater: np.void, track: Track) -> tuple[int, float]:
    """Return the end of the rink (1 or -1) of the current or next corner, and the metres to it."""
    end = 1 if skater["tangent"] < math.pi else -1
    return end, max(track.straight / 2 - end * float(skater["x"]), 0.0)


def draw_dashboard(
    surface: Surface, area: Rect, unit: float, replay: Replay, tick: int, seat: int, brief: bool
) -> None:
    """Draw the gauges. If `brief` is set, draw only the fitness, the draft and the grip."""
    header = replay.header
    entry, skater, track = header.entries[seat], replay.states[tick, seat], header.conditions.track
    effort, body = int(EFFORT_OF[skater["action"]]), replay.body_at(tick, seat)
    # A rebuilt race has no strain and only an estimated lean, so its risk is not shown.
    grip = min(skater["strain"] or abs(skater["lean"]) / body.grip, 1.0)
    risk, risk_colour = _risk(skater, header.conditions.physics)
    grip_words = f"{grip:.0%}, {risk}" if skater["strain"] else f"{grip:.0%}"
    best_draft = max(header.conditions.physics.draft_saving, 0.01)
    wide, to_corner = _too_wide_by(skater, body, track), _corner_ahead(skater, track)[1]
    corner = f"in {to_corner:.0f} m" if to_corner else "now"
    skating = skater["phase"] == Phase.RACING and not skater["down"]
    effort_words = _EFFORTS.get(effort, f"push {effort}")
    if skater["down"]:
        effort_words = grip_words = "fallen"
    fitness, at_the_finish = skater["fitness"], fitness_at_the_finish(replay, tick, seat)
    ahead = "" if at_the_finish is None else f" → {at_the_finish:.0%}"
    ahead += " at the line" if ahead and not brief else ""
    line_words = f"{'wide' if wide > 0.5 else 'tight'} line, {corner}" if skating else "–"
    gauges = (
        ("EFFORT", effort_words, skater["exertion"], style.ACCENT),
        ("FITNESS", f"{fitness:.0%}{ahead}", fitness, style.fitness_colour(fitness)),
        ("DRAFT", f"{skater['shelter']:.0%} less drag", skater["shelter"] / best_draft, style.GOOD),
        ("GRIP USED", grip_words, grip, risk_colour),
        ("CORNER", line_words, 1 - to_corner / track.straight if skating else 0, style.MUTED),
    )

    draw.box(surface, style.PANEL, area, 8 * unit)
    draw.helmet(surface, entry.lane, (area.left + 32 * unit, area.centery), 16 * unit)
    shown = list(gauges[1:4] if brief else gauges)
    if replay.relay:
        shown[-1] = "EXCHANGE", *exchange_gauge(replay, tick, seat), style.ACCENT
    pitch = (area.width - 70 * unit) / len(shown)
    for n, (label, value, share, colour) in enumerate(shown):
        left, room = area.left + 70 * unit + n * pitch, pitch - 20 * unit
        draw.heading(surface, label, 11 * unit, midleft=(left, area.centery - 17 * unit))
        draw.fitted_text(surface, value, 16 * unit, room, bold=True, midleft=(left, area.centery))
        bar = Rect(left, area.centery + 14 * unit, room, 7 * unit)
        if label == "FITNESS":
            draw_fitness_bar(surface, bar, share, at_the_finish)
        else:
            draw.bar(surface, bar, share, colour)


def draw_corner_cue(surface: Surface, rink: RinkMap, replay: Replay, tick: int, seat: int) -> None:
    """Show a human player the tightest line that their blades can hold through the next corner. The
    colour and the size of its dots show the risk of falling."""
    skater, track = replay.states[tick, seat], rink.track
    if not replay.by_hand[tick, seat] or skater["phase"] != Phase.RACING or skater["down"]:
        return
    wide = min(_too_wide_by(skater, replay.body_at(tick, seat), track), track.straight / 2)
    radius, end = track.block_radius + wide + 0.3, _corner_ahead(skater, track)[0]
    colour = _risk(skater, replay.header.conditions.physics)[1]
    size = {style.GOOD: 0.14, style.ACCENT: 0.21, style.ALARM: 0.28}[colour]
    size *= math.sqrt(rink.scale * USUAL_SCALE)
    for angle in np.linspace(0, math.pi, CUE_DOTS):
        x = end * (track.straight / 2 - wide + radius * math.sin(angle))
        pygame.draw.aacircle(surface, colour, rink.point(x, radius * math.cos(angle)), size)
