"""Draws a career's levels, medals and records, and the effect of each block of training."""

import pygame
from pygame import Rect, Surface

from game.meets.career import DISTANCES, LEVELS, Career
from game.meets.training import BLOCKS, KEPT
from game.sport.ranking import MEDALS
from game.sport.words import clock_text, counted, ordinal
from game.ui import draw, style
from game.ui.views.podium import METALS

Times = dict[int, list[float]]  # solo times in s by distance: now, and after each training block
HEAD, ROW, COLUMN = 150, 84, 100  # px at 1280×720


def draw_career(surface: Surface, area: Rect, unit: float, career: Career) -> None:
    draw.box(surface, style.PANEL, area, 10 * unit)
    inner = area.inflate(-40 * unit, -36 * unit)
    _draw_ladder(surface, inner, unit, career)
    y, medals = inner.top + 170 * unit, career.medals()
    draw.heading(surface, "MEDALS", 12 * unit, midleft=(inner.left, y))
    for n, (medal, colour) in enumerate(zip(MEDALS, METALS, strict=True)):
        centre = inner.left + 16 * unit + n * inner.width / 3, y + 36 * unit
        pygame.draw.aacircle(surface, colour, centre, 15 * unit)
        place = centre[0] + 24 * unit, centre[1]
        draw.text(surface, f"{medals[medal]} {medal}", 18 * unit, bold=True, midleft=place)

    y, best, record = y + 104 * unit, inner.left + 84 * unit, inner.left + 190 * unit
    draw.heading(surface, "YOUR BEST", 12 * unit, midleft=(best, y))
    level = LEVELS[career.level]
    draw.heading(surface, f"{level.name.upper()} RECORD", 12 * unit, midleft=(record, y))
    for distance in DISTANCES:
        y += 36 * unit
        own_best, holder = career.best_time(distance), career.record(distance)
        draw.text(surface, f"{distance} m", 17 * unit, bold=True, midleft=(inner.left, y))
        time = clock_text(own_best, 3) if own_best else "–"
        draw.text(surface, time, 17 * unit, midleft=(best, y))
        words = f"{clock_text(holder.best_time or 0, 3)} {holder.name}" if holder else "–"
        colour = style.ACCENT if holder and holder.name == career.who.name else style.TEXT
        draw.text(surface, words, 17 * unit, colour, room=inner.right - record, midleft=(record, y))

    share = career.condition.strength / level.strength
    load = career.condition.load
    legs = f"{counted(load, 'block')} of training since a rest" if load else "rested"
    draw.heading(surface, "CONDITION", 12 * unit, midleft=(inner.left, y + 38 * unit))
    for n, line in enumerate((f"Strength: {share:.0%} of this level's average", f"Legs: {legs}")):
        draw.text(surface, line, 17 * unit, midleft=(inner.left, y + (62 + 24 * n) * unit))
    for n, focus in enumerate(focus for focus, block in BLOCKS.items() if block.changes):
        corner = inner.left + n * inner.width / 3, y + 130 * unit
        bar = Rect(corner, (0.3 * inner.width, 9 * unit))
        draw.text(surface, focus.title(), 15 * unit, bottomleft=(bar.left, bar.top - 3 * unit))
        emphasis = career.condition.emphasis.get(focus, 0) * (1 - KEPT)
        draw.bar(surface, bar, emphasis, style.GOOD)


def _draw_ladder(surface: Surface, area: Rect, unit: float, career: Career) -> None:
    pitch = area.width / len(LEVELS)
    for n, level in enumerate(LEVELS):
        height = (34 + 14 * n) * unit
        corner = area.left + n * pitch, area.top + 76 * unit - height
        step = Rect(corner, (pitch - 4 * unit, height))
        here = n == career.level
        fill = style.ACCENT if here else style.PADDING if n < career.level else style.RAISED
        draw.box(surface, fill, step, 6 * unit)
        colour = style.INK if here else style.TEXT
        draw.text(surface, level.name, 16 * unit, colour, bold=True, center=step.center)
    points = career.points()
    own_points = points[career.who.name]
    if career.at_the_top:
        rank = 1 + sum(other > own_points for other in points.values())
        ranked = f"{own_points} points: {ordinal(rank)} in the world"
        words = ranked if own_points else "No points at this level yet"
        share = own_points / max(*points.values(), 1)
    else:
        needed = LEVELS[career.level].points
        words = f"{own_points} of the {needed} points that it takes to move up"
        share = own_points / needed
    draw.text(surface, words, 17 * unit, midleft=(area.left, area.top + 102 * unit))
    bar = Rect(area.left, area.top + 122 * unit, area.width, 10 * unit)
    draw.bar(surface, bar, share, style.ACCENT)


def training_rows(area: Rect, unit: float) -> list[Rect]:
    return [
        area.move_to(top=area.top + (HEAD + n * ROW) * unit, height=(ROW - 8) * unit)
        for n in range(len(BLOCKS))
    ]


def draw_training(surface: Surface, area: Rect, unit: float, career: Career, times: Times) -> None:
    left, top = area.left + 4 * unit, area.top
    position = left, top + 8 * unit
    draw.heading(surface, "UNDER WAY" if career.trained else "NEXT", 12 * unit, midleft=position)
    title = f"{career.distance()} m · {career.meet_name}"
    draw.text(surface, title, 27 * unit, bold=True, midleft=(left, top + 38 * unit))
    later = f"After it come {career.distance(1)} m and {career.distance(2)} m."
    draw.text(surface, later, 16 * unit, style.MUTED, midleft=(left, top + 68 * unit))
    if not times:
        return
    rows, y = training_rows(area, unit), top + (HEAD - 22) * unit
    draw.text(surface, "What do you train?", 20 * unit, bold=True, midleft=(left, y))
    for n, (distance, (now, *after)) in enumerate(times.items()):
        x = area.right - (20 + COLUMN * (len(times) - 1 - n)) * unit
        colour = style.ACCENT if distance == career.distance() else style.MUTED
        draw.text(surface, f"{distance} m", 14 * unit, colour, True, midright=(x, y - 14 * unit))
        position = x, y + 6 * unit
        draw.text(surface, f"now {clock_text(now, 1)}", 14 * unit, style.MUTED, midright=position)
        for row, time in zip(rows, after, strict=True):
            difference = round(time - now, 1)
            change = f"{difference:+.1f} s".replace("-", "−") if difference else "same"
            best = difference == round(min(after) - now, 1)
            place = x, row.centery - 12 * unit
            colour = style.ACCENT if best else style.TEXT
            draw.text(surface, change, 18 * unit, colour, best, midright=place)
    for row, (focus, block) in zip(rows, BLOCKS.items(), strict=True):
        x = row.left + 18 * unit
        position = x, row.centery - 12 * unit
        draw.text(surface, focus.title(), 21 * unit, bold=True, midleft=position)
        draw.text(surface, block.about, 15 * unit, midleft=(x, row.centery + 16 * unit))
    foot = Rect(left, rows[-1].bottom + 10 * unit, area.width, 60 * unit)
    words = (
        "The figures are your time alone on the ice, and how it would change. Every block but a "
        "rest makes you stronger, up to your level, and tires your legs. "
        "A skill fades if you stop training it."
    )
    draw.paragraph(surface, words, 15 * unit, foot)
