"""The colours that the window and the reports share."""

from game.rink.state import Tactic

Colour = tuple[int, int, int]

# By lane: the colour-blind-safe set of Okabe and Ito, with a grey for their black.
LANE_COLOURS: tuple[Colour, ...] = (
    (213, 94, 0),
    (0, 114, 178),
    (0, 158, 115),
    (204, 121, 167),
    (230, 159, 0),
    (86, 180, 233),
    (240, 228, 66),
    (130, 130, 130),
)

TACTIC_COLOURS = {
    Tactic.IDLE: LANE_COLOURS[7],
    Tactic.FOLLOWING: LANE_COLOURS[5],
    Tactic.LEADING: LANE_COLOURS[4],
    Tactic.FULL_SPEED: LANE_COLOURS[3],
}


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def lane_hex(lane: int) -> str:
    return hex_of(LANE_COLOURS[(lane - 1) % len(LANE_COLOURS)])
