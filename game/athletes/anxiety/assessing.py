"""A squad's sheet, assessed row by row."""

from dataclasses import dataclass
from typing import Any

from game.athletes.anxiety.classifier import Classifier
from game.athletes.anxiety.scores import Scores, score_words, scores_of
from game.athletes.anxiety.squad import Squad
from game.athletes.profile import QuestionnaireEntry, day_of


@dataclass(frozen=True)
class Assessed:
    name: str
    date: str  # as written
    answers: dict[str, float]
    scores: Scores
    problems: list[str]
    classed: str | None  # by a trained network
    invented: bool

    def entry(self, day: str) -> QuestionnaireEntry:
        """For a profile; `day` goes before the row's own date."""
        return QuestionnaireEntry(
            date=day_of(day or self.date),
            answers=self.answers,
            factors=self.scores.factors,
            pressure=self.scores.pressure,
            invented=self.invented,
        )

    @property
    def cells(self) -> list[str]:
        scores = (*self.scores.factors.values(), self.scores.pressure)
        numbers = map(score_words, scores)
        return [self.name, *numbers, " and ".join(self.scores.sources) or "–", self.classed or ""]

    @property
    def words(self) -> str:
        left_out = f"Left out: {'; '.join(self.problems)}. " if self.problems else ""
        return left_out + self.scores.suggestion

    @property
    def figures(self) -> dict[str, Any]:
        more = {"class": self.classed, "problems": self.problems}
        return {"name": self.name} | self.scores.figures | more


def assess_squad(squad: Squad, model: Classifier | None = None) -> list[Assessed]:
    answers = squad.answers()
    classes = model.classify(squad) if model else [None] * len(squad.rows)
    return [
        Assessed(
            squad.name(n),
            squad.date(n),
            {
                key: a
                for key, a in zip(answers.names, answers.values[n].tolist(), strict=True)
                if a >= 0
            },
            scores,
            answers.problems.get(n, []),
            classes[n],
            squad.invented,
        )
        for n, scores in enumerate(scores_of(squad.questionnaire, answers.values))
    ]
