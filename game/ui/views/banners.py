"""Draws text over and under the ice: announcements, the commentary and players' names."""

from pygame import Rect, Surface

from game.recordings.simulation import Entry
from game.ui import draw, style
from game.ui.views.space import CORNERS, Space, anchored


def draw_announcement(
    surface: Surface,
    area: Rect,
    space: Space,
    unit: float,
    lines: list[tuple[str, float, style.Colour]],
    first: str = "midtop",
) -> None:
    """Draw lines in a box where there is room in `area`, at the anchor `first` if that is free.
    Sizes are for 1280×720."""
    room = area.width - 60 * unit
    fitted = [
        (text, draw.size_to_fit(text, size * unit, room, size > 20), size > 20, colour)
        for text, size, colour in lines
        if text
    ]
    if not fitted:
        return
    width = min(max(draw.text_width(text, size, bold) for text, size, bold, _ in fitted), room)
    extent = width + 40 * unit, sum(1.3 * line[1] for line in fitted) + 16 * unit
    anchors = first, "midtop", "midbottom", *CORNERS, "midleft", "midright"
    box = space.insist("banner", anchored(extent, area.inflate(-12 * unit, -12 * unit), anchors))
    draw.box(surface, style.PANEL, box, 10 * unit)
    y = box.top + 8 * unit
    for text, size, bold, colour in fitted:
        draw.text(surface, text, size, colour, bold, room, center=(box.centerx, y + 0.65 * size))
        y += 1.3 * size


def draw_commentary(
    surface: Surface, area: Rect, unit: float, line: str, urgent: bool, aside: str
) -> None:
    """Draw the commentary, with `aside` on the right if there is room for it."""
    draw.box(surface, style.ACCENT if urgent else style.PANEL, area, 8 * unit)
    inner, ink = area.inflate(-28 * unit, 0), style.INK if urgent else style.TEXT
    taken = draw.fitted_text(
        surface, line, 19 * unit, inner.width, ink, bold=True, midleft=inner.midleft
    )
    if draw.text_width(aside, 16 * unit) < inner.right - taken.right - 20 * unit:
        colour = ink if urgent else style.MUTED
        draw.text(surface, aside, 16 * unit, colour, midright=inner.midright)


def draw_lesson(
    surface: Surface, area: Rect, unit: float, step: str, headline: str, detail: str
) -> None:
    draw.box(surface, style.PADDING, area, 8 * unit)
    inner = area.inflate(-28 * unit, 0)
    upper, lower = area.top + 0.32 * area.height, area.top + 0.74 * area.height
    taken = draw.text(surface, step, 14 * unit, midright=(inner.right, upper))
    room, corner = taken.left - inner.left - 10 * unit, (inner.left, upper)
    draw.fitted_text(surface, headline, 25 * unit, room, style.ACCENT, True, midleft=corner)
    draw.fitted_text(surface, detail, 18 * unit, inner.width, midleft=(inner.left, lower))


def draw_player_label(
    surface: Surface, area: Rect, space: Space, unit: float, entry: Entry
) -> None:
    """Label one half of a split screen with its player's name."""
    places = anchored((130 * unit, 30 * unit), area.inflate(-16 * unit, -16 * unit), CORNERS)
    box = space.insist(("player", entry.lane), places)
    draw.box(surface, style.PANEL, box, box.height)
    draw.helmet(surface, entry.lane, (box.left + 15 * unit, box.centery), 12 * unit)
    place = box.left + 34 * unit, box.centery
    draw.text(surface, entry.name, 17 * unit, bold=True, room=90 * unit, midleft=place)
