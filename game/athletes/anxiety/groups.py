"""A squad's groups, and what marks each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.athletes.anxiety.clustering import cluster
from game.athletes.anxiety.questionnaire import FACTORS
from game.athletes.anxiety.scores import factor_scores
from game.athletes.anxiety.squad import Numbers, Squad
from game.support.errors import UserError

MARKED = 0.5  # of the squad's standard deviation, from its mean
MOST_COLUMNS = 100


@dataclass(frozen=True)
class Groups:
    squad: Squad
    numbers: Numbers
    labels: np.ndarray  # [row]: from 1 for the largest group; 0 for a row with a gap

    @property
    def sizes(self) -> list[int]:
        return list(map(int, np.bincount(self.labels)[1:]))

    @property
    def title(self) -> str:
        count = len(self.sizes)
        return f"{count} groups in {sum(self.sizes)} rows" if count > 1 else "No separate groups"

    @cached_property
    def standardised(self) -> np.ndarray:
        """[row with a group, column]."""
        values = self.numbers.values[self.labels > 0]
        return np.asarray((values - values.mean(0)) / values.std(0).clip(1e-12))

    @cached_property
    def profiles(self) -> np.ndarray:
        """[group, column]: standard deviations from the squad's mean."""
        values, labels = self.standardised, self.labels[self.labels > 0]
        return np.array([values[labels == n + 1].mean(0) for n in range(labels.max())])

    @property
    def marks(self) -> list[str]:
        return [
            ", ".join(
                f"{'high' if profile[n] > 0 else 'low'} {self.numbers.names[n]}"
                for n in np.argsort(-abs(profile), kind="stable")[:3]
                if abs(profile[n]) > MARKED
            )
            or "near the squad's mean"
            for profile in self.profiles
        ]


def groups_of(squad: Squad, ignore: Sequence[str] = ()) -> Groups:
    """By the three factor scores where the sheet has answers, and otherwise by its numbers."""
    if squad.asked:
        answers, ignored = squad.answers(), {*map(squad.column, ignore)}
        answers.values[:, [squad.asked.get(name) in ignored for name in answers.names]] = np.nan
        scores = factor_scores(squad.questionnaire, answers.values)[:, :-1]
        numbers = Numbers(list(FACTORS), scores, answers.problems)
    else:
        numbers = squad.measures(ignore)
    if len(numbers.names) > MOST_COLUMNS:
        raise UserError(f"{squad.source}: past the limit of {MOST_COLUMNS} columns of numbers")
    if not numbers.whole.any():
        raise UserError(f"{squad.source}: no row is complete. {squad.named(numbers.problems)[0]}")
    labels = np.zeros(len(squad.rows), int)
    labels[numbers.whole] = 1 + cluster(numbers.values[numbers.whole])
    return Groups(squad, numbers, labels)
