"""Turns answers into three factor scores and an overall pressure, with advice on what may help."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from game.athletes.anxiety.questionnaire import FACTORS, Questionnaire

SUGGESTIONS = {
    "physical": "Meet the discomfort in small doses in training, and adjust load and warm-up until "
    "the body feels familiar. Have any pain looked at.",
    "competition": "Rehearse race situations, practise turning attention to the next task, and "
    "build confidence with goals that can be met. Talk races through from the athlete's side.",
    "cognitive": "Practise slow breathing and relaxing the muscles, in training first and then "
    "before each race, so that calming down becomes a routine.",
}
CALM_FRACTION = 0.25  # of the answer scale; if no score is higher, no advice is given


def format_score(score: float | None) -> str:
    return "–" if score is None else f"{score:.2f}"


@dataclass(frozen=True)
class Scores:
    """A score is None where over half of its questions lack an answer."""

    factors: dict[str, float | None]
    pressure: float | None
    calm: bool

    @property
    def sources(self) -> list[str]:
        """The main source of pressure: the factor with the highest score, or all that tie."""
        top = max(score or 0 for score in self.factors.values())
        highest = [factor for factor, score in self.factors.items() if score == top]
        return [] if self.pressure is None or self.calm else highest

    @property
    def suggestion(self) -> str:
        if self.pressure is None:
            return "Too many answers are missing."
        return " ".join(SUGGESTIONS[f] for f in self.sources) or "No factor stands out. Carry on."

    @property
    def words(self) -> str:
        scores = self.factors | {"overall pressure": self.pressure}
        words = ", ".join(f"{name} {format_score(score)}" for name, score in scores.items())
        if not self.sources:
            return words.capitalize()
        return f"{words.capitalize()}. Main source: {' and '.join(self.sources)}"

    @property
    def as_dict(self) -> dict[str, Any]:
        source = " and ".join(self.sources) or None
        words = {"main_source": source, "suggestion": self.suggestion}
        return {"factors": self.factors, "pressure": self.pressure} | words


def factor_scores(questionnaire: Questionnaire, answers: np.ndarray) -> np.ndarray:
    """Return the weighted mean of the answers [row, factor]. A last column is that of them all."""
    items = questionnaire.items
    pressures = np.column_stack(
        [item.pressure(a) for item, a in zip(items, answers.T, strict=True)]
    )
    members = np.array([[item.factor == f for f in FACTORS] + [True] for item in items], float)
    weights, given = members * [[item.weight] for item in items], np.isfinite(pressures)
    scores = np.nan_to_num(pressures) @ weights / (given @ weights).clip(1e-12)
    scores[2 * (given @ members) < members.sum(0)] = np.nan
    scores[np.isnan(scores).any(1), -1] = np.nan
    return np.asarray(scores)


def scores_of(questionnaire: Questionnaire, answers: np.ndarray) -> list[Scores]:
    (low, high), scored = questionnaire.scale, []
    for row in factor_scores(questionnaire, answers).round(2):
        *factors, pressure = (None if np.isnan(score) else score for score in row.tolist())
        calm = bool(row.max() <= low + CALM_FRACTION * (high - low))
        scored.append(Scores(dict(zip(FACTORS, factors, strict=True)), pressure, calm))
    return scored
