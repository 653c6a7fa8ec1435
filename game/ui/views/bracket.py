"""Draws one distance of a meet, with a column for each round and a card for each race."""

import pygame
from pygame import Rect, Surface

from game.meets.meet import Meet, Slot
from game.meets.words import rule_words
from game.sport.rounds import A_FINAL, B_FINAL
from game.ui import draw, style

# Sizes in px for a 1280×720 window. They are multiplied by `unit` for the real one.
GAP, HEAD, CARD_HEAD, LINE, WIDEST = 8, 44, 21, 18, 250
SMALLEST_LINE = 15


class Bracket:
    def __init__(self, meet: Meet, event: int, area: Rect, unit: float) -> None:
        self.meet, self.unit, self.rounds = meet, unit, meet.events[event].rounds
        pitch = min((area.width + GAP * unit) / len(self.rounds), (WIDEST + GAP) * unit)
        self.columns = [
            area.move_to(left=area.left + n * pitch, width=pitch - GAP * unit)
            for n in range(len(self.rounds))
        ]
        self.cards: dict[Slot, Rect] = {}
        for index, (round_, column) in enumerate(zip(self.rounds, self.columns, strict=True)):
            sizes = [len(race.skaters) for race in round_.races]
            sizes = sizes or [0] * (round_.count if round_.places else 2)
            share = (column.height - HEAD * unit) / len(sizes)
            height = min(share - 4 * unit, (CARD_HEAD + 6 + LINE * (max(sizes) or 2)) * unit)
            for n in range(len(sizes)):
                middle = column.top + HEAD * unit + (n + 0.5) * share
                card = column.move_to(height=height).move_to(centery=middle)
                self.cards[Slot(event, index, n)] = card

    def slot_at(self, point: tuple[int, int]) -> Slot | None:
        drawn = (slot for slot in self.cards if self.rounds[slot.round].races)
        return next((slot for slot in drawn if self.cards[slot].collidepoint(point)), None)

    def draw(self, surface: Surface, chosen: Slot) -> None:
        unit = self.unit
        for round_, column in zip(self.rounds, self.columns, strict=True):
            x, y, room = column.left + 6 * unit, column.top, column.width - 8 * unit
            position = x, y + 10 * unit
            draw.text(surface, round_.name, 17 * unit, bold=True, room=room, midleft=position)
            rule = rule_words(round_)
            draw.text(surface, rule, 13 * unit, style.MUTED, room=room, midleft=(x, y + 30 * unit))
        for slot, card in self.cards.items():
            if slot == chosen:
                draw.box(surface, style.ACCENT, card.inflate(4 * unit, 4 * unit), 8 * unit)
            if self.rounds[slot.round].races:
                self._draw_race(surface, slot, card)
                continue
            is_final = not self.rounds[slot.round].places
            name = (B_FINAL, A_FINAL)[slot.race] if is_final else f"Heat {slot.race + 1}"
            pygame.draw.rect(surface, style.RAISED, card, 1, round(6 * unit))
            draw.text(surface, name, 13 * unit, style.MUTED, center=card.center)

    def _draw_race(self, surface: Surface, slot: Slot, card: Rect) -> None:
        """Draw as many names as fit. Players and the coach's athletes are the last to be cut."""
        unit, race, skaters = self.unit, self.meet.race_at(slot), self.meet.skaters
        draw.box(surface, style.PANEL if race.results else style.RAISED, card, 6 * unit)
        inner, outcomes = card.inflate(-16 * unit, 0), race.outcomes
        order, room = list(outcomes or race.skaters), card.height - (CARD_HEAD + 3) * unit
        highlighted = [n for n in order if skaters[n].player or skaters[n].fitted]
        most = max(int(room / SMALLEST_LINE / unit), 1)
        shown = [*highlighted, *(n for n in order if n not in highlighted)][:most]
        y = card.top + CARD_HEAD / 2 * unit + unit
        draw.heading(surface, race.name.upper(), 11 * unit, midleft=(inner.left, y))
        if more := len(order) - len(shown):
            draw.text(surface, f"+{more} more", 11 * unit, style.MUTED, midright=(inner.right, y))
        pitch = min(room / len(shown), LINE * unit)
        for row, number in enumerate(sorted(shown, key=order.index)):
            y, result = card.top + CARD_HEAD * unit + (row + 0.5) * pitch, outcomes.get(number)
            mark, colour = "", style.TEXT
            if result:
                mark = result.mark or str(result.place or result.status)
                colour = style.mark_colour(result) if result.mark else style.MUTED
            taken = draw.text(surface, mark, 13 * unit, colour, True, midright=(inner.right, y))
            out = result and not result.mark and self.rounds[slot.round].places
            colour = style.ACCENT if number in highlighted else style.MUTED if out else style.TEXT
            name, width = skaters[number].who.name, taken.left - inner.left - 4 * unit
            draw.fitted_text(surface, name, 14 * unit, width, colour, midleft=(inner.left, y))
