"""Clusters a squad's athletes into groups, and describes how each group differs from the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.athletes.anxiety.clustering import cluster
from game.athletes.anxiety.questionnaire import FACTORS
from game.athletes.anxiety.scores import factor_scores
from game.athletes.anxiety.squad import Numbers, Squad
from game.support.errors import UserError

NOTABLE = 0.5  # standard deviations from the squad's mean, beyond which a column is mentioned
MAX_COLUMNS = 100


@dataclass(frozen=True)
class Groups:
    squad: Squad
    numbers: Numbers
    labels: np.ndarray  # for each row: from 1 for the largest group, or 0 if a value is missing

    @property
    def sizes(self) -> list[int]:
        return list(map(int, np.bincount(self.labels)[1:]))

    @property
    def title(self) -> str:
        count = len(self.sizes)
        return f"{count} groups in {sum(self.sizes)} rows" if count > 1 else "No separate groups"

    @cached_property
    def standardised(self) -> np.ndarray:
        """The z-scores [row, column] of the rows that are in a group."""
        values = self.numbers.values[self.labels > 0]
        return np.asarray((values - values.mean(0)) / values.std(0).clip(1e-12))

    @cached_property
    def profiles(self) -> np.ndarray:
        """Each group's mean z-scores [group, column]."""
        values, labels = self.standardised, self.labels[self.labels > 0]
        return np.array([values[labels == n + 1].mean(0) for n in range(labels.max())])

    @property
    def descriptions(self) -> list[str]:
        return [
            ", ".join(
                f"{'high' if profile[n] > 0 else 'low'} {self.numbers.names[n]}"
                for n in np.argsort(-abs(profile), kind="stable")[:3]
                if abs(profile[n]) > NOTABLE
            )
            or "near the squad's mean"
            for profile in self.profiles
        ]


def groups_of(squad: Squad, ignore: Sequence[str] = ()) -> Groups:
    """Cluster by the three factor scores, or by the numeric columns of a sheet without answers."""
    if squad.question_columns:
        answers, ignored = squad.answers(), {*map(squad.column, ignore)}
        is_ignored = [squad.question_columns.get(name) in ignored for name in answers.names]
        answers.values[:, is_ignored] = np.nan
        scores = factor_scores(squad.questionnaire, answers.values)[:, :-1]
        numbers = Numbers(list(FACTORS), scores, answers.problems)
    else:
        numbers = squad.numbers(ignore)
    if len(numbers.names) > MAX_COLUMNS:
        raise UserError(f"{squad.source}: past the limit of {MAX_COLUMNS} columns of numbers")
    if not numbers.complete_rows.any():
        first_problem = squad.describe_problems(numbers.problems)[0]
        raise UserError(f"{squad.source}: no row is complete. {first_problem}")
    labels = np.zeros(len(squad.rows), int)
    labels[numbers.complete_rows] = 1 + cluster(numbers.values[numbers.complete_rows])
    return Groups(squad, numbers, labels)
