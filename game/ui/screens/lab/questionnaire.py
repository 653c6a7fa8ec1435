"""Lets an athlete fill in the anxiety questionnaire, and stores it in their profile."""

from pathlib import Path

import numpy as np
import pygame

from game.athletes.anxiety.questionnaire import CAUTION, Item, load_questionnaire
from game.athletes.anxiety.scores import scores_of
from game.athletes.records import QuestionnaireEntry, parse_day
from game.athletes.store import update
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import LEFT_RIGHT, Hotkey
from game.ui.parts.lists import ListScreen


class QuestionnaireScreen(ListScreen[Item]):
    columns = (("HOW YOU FEEL ABOUT YOUR NEXT RACE", 0.0), ("ANSWER", 0.75))
    enter_caption, footer_height = "Next answer", 84

    def __init__(self, app: App, athlete: Path) -> None:
        super().__init__(app, "Questionnaire")
        self.athlete, self.questionnaire = athlete, load_questionnaire()
        self.items, (self.low, self.high) = self.questionnaire.items, self.questionnaire.scale
        self.subtitle = f"Press {self.low} for not at all, up to {self.high} for very much"
        self.answers: dict[str, float] = {}
        self.result, self.warned = "", False

    def cells(self, item: Item) -> list[str]:
        answer = self.answers.get(item.id)
        scale = (f"[{n}]" if n == answer else " · " for n in range(self.low, self.high + 1))
        return [f"{self.items.index(item) + 1}.  {item.question}", " ".join(scale)]

    def details(self, item: Item) -> str:
        return self.result or f"{len(self.answers)} of {self.count} answered. {CAUTION}"

    def hotkeys(self) -> list[Hotkey]:
        return [] if self.result else [Hotkey(pygame.K_k, "Score it, and keep it", self.finish)]

    def pick(self, item: Item, step: int = 1) -> None:
        start = self.answers.get(item.id, self.high if step > 0 else self.low)
        self.answer(self.low + (start + step - self.low) % (self.high - self.low + 1))

    def answer(self, value: float) -> None:
        if not self.result:
            self.answers[self.chosen_item.id] = value

    def press(self, key: int) -> None:
        digit = pygame.key.name(key).strip("[]")
        if digit.isascii() and digit.isdigit():
            if not self.low <= int(digit) <= self.high:
                raise UserError(f"An answer is from {self.low} to {self.high}.")
            self.answer(int(digit))
            self.move(1)
        elif key in LEFT_RIGHT:
            self.pick(self.chosen_item, LEFT_RIGHT[key])
        else:
            super().press(key)

    def finish(self) -> None:
        if empty := [str(n) for n, item in enumerate(self.items, 1) if item.id not in self.answers]:
            self.move(int(empty[0]) - 1 - self.chosen)
            raise UserError(f"Not answered yet: {', '.join(empty)}.")
        answers = np.array([[self.answers[item.id] for item in self.items]])
        (scores,) = scores_of(self.questionnaire, answers)
        entry = QuestionnaireEntry(
            date=parse_day(""),
            answers=self.answers,
            factors=scores.factors,
            pressure=scores.pressure,
        )
        remarks = update(self.athlete, lambda profile: profile.adding(entry)).remarks
        self.result = f"{scores.words}. {scores.suggestion}\n{self.questionnaire.basis} {CAUTION}"
        self.app.notify(" ".join(["Kept in the profile.", *remarks]))
        self.app.lay_out()

    def escape(self) -> None:
        if self.answers and not (self.result or self.warned):
            self.warned = True
            raise UserError("These answers are not kept yet. K keeps them, and Esc leaves without.")
        super().escape()
