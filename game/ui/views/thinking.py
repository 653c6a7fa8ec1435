"""Draws what the agent weighs: its options as lines on the ice, and as cards below it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.coaching.option_words import option_words
from game.coaching.thinking import gave_orders, has_choice, recorded_thought
from game.recordings.replay import Replay
from game.recordings.thoughts import PATH_STEP, Thought
from game.rink.state import TICK
from game.sport.words import moment_text
from game.ui import draw, style
from game.ui.views.chance_bar import chance_words
from game.ui.views.ice import IceView
from game.ui.views.layout import side_by_side
from game.ui.views.space import Space

HEIGHT, HEADING = 66, 150  # px at 1280×720: of the cards, and the width of the heading beside them
LETTERS = "ABC"
COLOURS = style.ACCENT, (120, 200, 250), (214, 170, 240)
# Options often differ by centimetres. So each line has its own width, and ends at its own time.
WIDTHS, SECONDS = (11, 6, 3), (0.62, 0.47, 0.32)  # px at 1280×720, and s ahead
POINTS = 9  # of a line


class ShownOption(NamedTuple):
    move: str
    line: str
    chance: float
    path: np.ndarray


@dataclass(frozen=True)
class Thinking:
    """One thought as it is shown. The first option is the choice."""

    heading: str
    about: str
    tick: int = 0
    options: tuple[ShownOption, ...] = ()
    mark: str = ""  # on the choice

    @classmethod
    def of(cls, replay: Replay, tick: int, seat: int, thought: Thought | None) -> Self:
        name, goal = replay.name_at(tick, seat), "chance to win"
        if replay.header.entries[seat].races_for > 1:
            goal = "chance to qualify"
        if thought is None:
            about = "Thinking…" if has_choice(replay, tick, seat) else "Nothing to weigh now"
            return cls(name, about)
        words, paths = option_words(replay, tick, thought), thought.paths
        every = [
            ShownOption(*w, c, p) for w, c, p in zip(words, thought.chances, paths, strict=True)
        ]
        # Another move says more than the same one on another line, so those come first.
        moves = [option.move for option in every]
        shown = sorted(range(len(every)), key=lambda n: moves[n] in moves[:n])[: len(LETTERS)]
        options = tuple(every[n] for n in sorted(shown))
        when, mark = f"at {moment_text(thought.tick * TICK)}", "CHOSEN"
        if recorded_thought(replay, thought.tick, seat):
            outdone = round(max(o.chance for o in options), 2) > round(options[0].chance, 2)
            about = f"Its {goal} {when}" + (". Risk and other places count too" if outdone else "")
        elif gave_orders(replay, thought.tick, seat):
            about = f"Its {goal} {when}. It chose without a search"
        else:
            about, mark = f"{'Your' if name == 'You' else 'Their'} {goal} {when}", "AGENT'S PICK"
        return cls(name, about, thought.tick, options, mark)

    @property
    def option_lines(self) -> list[str]:
        """The options as plain text, where there is no room for cards."""
        return [
            f"{letter}  {option.move}, {option.line}: {chance_words(option.chance)}"
            + (f" ({self.mark.lower()})" if letter == LETTERS[0] else "")
            for letter, option in zip(LETTERS, self.options, strict=False)
        ]

    def draw_cards(self, surface: Surface, area: Rect, unit: float) -> None:
        draw.box(surface, style.PANEL, area, 8 * unit)
        head = Rect(area.left + 12 * unit, area.top, (HEADING - 14) * unit, area.height)
        corner = head.left, head.top + 13 * unit
        draw.fitted_text(surface, self.heading, 15 * unit, head.width, bold=True, midleft=corner)
        about = head.move_to(top=head.top + 24 * unit, height=head.height - 24 * unit)
        draw.paragraphs(surface, [self.about], 12 * unit, about, style.MUTED)
        rest = Rect(head.right, area.top, area.right - head.right, area.height)
        cards = side_by_side(rest.inflate(-10 * unit, -10 * unit), len(LETTERS), 5 * unit)
        for n, (option, card) in enumerate(zip(self.options, cards, strict=False)):
            draw.box(surface, style.BACKGROUND if n else style.ACCENT, card, 7 * unit)
            draw.box(surface, style.BACKGROUND, card.inflate(-4 * unit, -4 * unit), 5 * unit)
            _draw_letter(surface, n, (card.left + 19 * unit, card.centery), 11 * unit)
            left, right = card.left + 37 * unit, card.right - 9 * unit
            upper, lower = card.centery - 10 * unit, card.centery + 12 * unit
            chance = chance_words(option.chance)
            taken = draw.text(surface, chance, 19 * unit, COLOURS[n], True, midright=(right, upper))
            room = taken.left - left - 5 * unit
            draw.fitted_text(
                surface, option.move, 17 * unit, room, bold=True, midleft=(left, upper)
            )
            mark = "" if n else self.mark
            taken = draw.text(surface, mark, 11 * unit, style.ACCENT, True, midright=(right, lower))
            room = taken.left - left - 5 * unit
            draw.fitted_text(
                surface, option.line, 14 * unit, room, style.MUTED, midleft=(left, lower)
            )

    def _lines(self, ice: IceView, seat: int, time: float) -> list[list[draw.Point]]:
        """Each option's path from now on, in px. All are moved alike, so that the choice begins at
        the skater, whom luck has carried a little off its path."""
        lines, pose, shift = [], ice.poses[seat], None
        for option, seconds in zip(self.options, SECONDS, strict=False):
            times = (self.tick + PATH_STEP * np.arange(len(option.path))) * TICK
            ahead = max(time, 0) + np.linspace(0, seconds * max(1, 3 - pose.speed / 5), POINTS)
            path = np.interp(ahead, times, option.path)
            shift = complex(pose.x, pose.y) - path[0] if shift is None else shift
            if ahead[0] < times[-1]:
                lines.append([ice.camera.point(at.real, at.imag) for at in (path + shift).tolist()])
        return lines

    def draw_lines(
        self, surface: Surface, ice: IceView, unit: float, seat: int, time: float
    ) -> None:
        for n, points in enumerate(self._lines(ice, seat, time)):
            width = WIDTHS[n] * min(unit, ice.camera.scale / 25)
            draw.line(surface, style.INK, points, width + 2 * unit, rounded=False)
            draw.line(surface, COLOURS[n], points, width)
            _draw_letter(surface, n, points[-1], 8 * unit)

    def draw_labels(
        self, surface: Surface, ice: IceView, space: Space, unit: float, seat: int, time: float
    ) -> None:
        """Write each option beside its line, towards the infield if there is room."""
        lines = self._lines(ice, seat, time)
        for n, (option, points) in enumerate(zip(self.options, lines, strict=False)):
            repeated = any(option.move == earlier.move for earlier in self.options[:n])
            words = option.line if repeated else option.move
            words = f"{LETTERS[n]}  {words} · {chance_words(option.chance)}"
            box = Rect(0, 0, draw.text_width(words, 14 * unit, True) + 16 * unit, 22 * unit)
            end = Vector2(points[-1])
            left = Vector2(1, 0).rotate(-np.degrees(ice.poses[seat].heading) - 90 - 25)
            clear = (abs(left.x) * box.width + abs(left.y) * box.height) / 2
            steps = (side * (clear + gap * unit) for gap in (16, 42, 68, 94) for side in (1, -1))
            places = [box.move_to(center=end + step * left).clamp(ice.area) for step in steps]
            if place := space.take(("option", n), places):
                nearest = Rect(end, (0, 0)).clamp(place).topleft
                pygame.draw.aaline(surface, style.INK, end, nearest)
                draw.box(surface, style.INK, place, place.height)
                fill, ink = (style.INK, COLOURS[n]) if n else (COLOURS[n], style.INK)
                draw.box(surface, fill, place.inflate(-2, -2), place.height)
                draw.text(surface, words, 14 * unit, ink, bold=True, center=place.center)


def _draw_letter(surface: Surface, option: int, centre: draw.Point, radius: float) -> None:
    pygame.draw.aacircle(surface, style.INK, centre, 1.14 * radius)
    pygame.draw.aacircle(surface, COLOURS[option], centre, radius)
    draw.text(surface, LETTERS[option], 1.4 * radius, style.INK, bold=True, center=centre)
