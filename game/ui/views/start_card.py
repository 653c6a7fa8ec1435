"""Draws the card of one race of a meet: its starters and who goes through, or its result."""

from pygame import Rect, Surface

from game.meets.meet import Meet, Slot
from game.meets.skaters import Competitor
from game.meets.words import qualifying_text
from game.sport.ranking import MEDALS
from game.sport.result import Result
from game.sport.rounds import A_FINAL
from game.sport.words import explanation, ordinal, time_text
from game.ui import draw, style

HEAD, ROW, FOOT = 62, 62, 92  # px at 1280×720


def draw_start_card(surface: Surface, area: Rect, unit: float, meet: Meet, slot: Slot) -> None:
    race, inner = meet.race_at(slot), area.inflate(-32 * unit, 0)
    draw.box(surface, style.PANEL, area, 10 * unit)
    position = inner.left, area.top + 26 * unit
    draw.text(surface, meet.title_of(slot), 22 * unit, bold=True, midleft=position)
    heading = "RESULT" if race.results else "LAST ROUND" if slot.round else "LANES BY LOT"
    corner = inner.right, area.top + (HEAD - 10) * unit
    draw.heading(surface, heading, 11 * unit, midright=corner)
    earlier = meet.events[slot.event].rounds[slot.round - 1].outcomes if slot.round else {}
    pitch = min(ROW * unit, (area.height - (HEAD + FOOT) * unit) / len(race.skaters))
    for n, number in enumerate(race.outcomes or race.skaters):
        row = inner.move_to(top=area.top + HEAD * unit + n * pitch, height=pitch - 4 * unit)
        result, about = race.outcomes.get(number), meet.skaters[number].about
        if result:
            place = ordinal(result.place) if result.place else ""
            won = result.place and race.name == A_FINAL and result.place <= len(MEDALS)
            why = MEDALS[(result.place or 1) - 1] if won else explanation(result, race.results)
            about = " · ".join(filter(None, (place, why)))
        elif not result and slot in meet.waiting() and meet.fitness[number] < 1:
            about += f" · fitness {meet.fitness[number]:.0%}"
        skater, lane = meet.skaters[number], race.skaters.index(number) + 1
        _draw_starter(surface, row, unit, skater, lane, about, result or earlier.get(number))
    foot = inner.move_to(top=area.bottom - (FOOT - 6) * unit, height=(FOOT - 14) * unit)
    draw.paragraph(surface, qualifying_text(meet, slot), 16 * unit, foot)


def _draw_starter(
    surface: Surface,
    row: Rect,
    unit: float,
    skater: Competitor,
    lane: int,
    about: str,
    result: Result | None,
) -> None:
    left = row.left + 52 * unit
    highlighted = skater.player or skater.fitted
    fill = style.RAISED if highlighted else style.BACKGROUND
    draw.box(surface, fill, row.inflate(16 * unit, 0), 8 * unit)
    draw.helmet(surface, lane, (row.left + 16 * unit, row.centery), 14 * unit)
    if skater.suit:
        stripe = Rect(row.left + 37 * unit, 0, 7 * unit, 0.66 * row.height)
        draw.box(surface, skater.suit, stripe.move_to(centery=row.centery), 3 * unit)
    right, y = row.right, row.centery - 9 * unit
    if result:
        colour = style.mark_colour(result)
        draw.text(surface, result.mark or "", 16 * unit, colour, bold=True, midright=(right, y))
        time = draw.text(surface, time_text(result), 17 * unit, midright=(right - 42 * unit, y))
        right = time.left
    name, room = skater.who.name, right - left - 8 * unit
    colour = style.ACCENT if highlighted else style.TEXT
    draw.fitted_text(surface, name, 18 * unit, room, colour, bold=True, midleft=(left, y))
    room = row.right - left
    draw.fitted_text(surface, about, 14 * unit, room, style.MUTED, midleft=(left, y + 20 * unit))
