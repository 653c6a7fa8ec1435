"""Trains a radial basis function (RBF) network on a team's labelled rows, and stores it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from game.athletes.anxiety import rbf
from game.athletes.anxiety.squad import Numbers, Squad
from game.readers.cells import is_blank, number_values
from game.sport.athlete import name_key
from game.support.checked import Checked
from game.support.documents import load_document
from game.support.errors import UserError
from game.support.parallel import Progress

FOLDS, MAX_CLASSES, MAX_ROWS, MAX_FEATURES = 5, 30, 20_000, 200
Vector = tuple[Annotated[float, Field(ge=-1e12, le=1e12)], ...]
PositiveVector = tuple[Annotated[float, Field(ge=1e-12, le=1e12)], ...]
RBF, SINGLE_OUTPUT_RBF = "RBF network", "RBF with the paper's one output"


class Classifier(Checked):
    format: Literal["inside-line-anxiety"] = "inside-line-anxiety"
    version: int = 1
    invented: bool
    of_answers: bool  # true if the features are the questionnaire's question ids
    features: tuple[str, ...] = Field(min_length=1)
    classes: tuple[str, ...] = Field(min_length=2)
    means: Vector  # these and `spreads`, the standard deviations, standardise the features
    spreads: PositiveVector
    centres: tuple[Vector, ...]  # the network has a hidden unit, and so a centre, for each class
    widths: PositiveVector
    weights: tuple[Vector, ...]

    @model_validator(mode="after")
    def _shapes_agree(self) -> Self:
        by_feature = (self.features, self.means, self.spreads, *self.centres)
        by_class = (self.classes, self.centres, self.widths, self.weights, *self.weights)
        if len({*map(len, by_feature)}) > 1 or len({*map(len, by_class)}) > 1:
            raise ValueError("its parts differ in size")
        return self

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, cls, "a model from anxiety train")

    def classify(self, squad: Squad) -> list[str | None]:
        """Return the class of each row, or None where a value is missing."""
        if self.invented and not squad.invented:
            raise UserError(
                f"{squad.source}: this network was trained on invented answers, so it does not "
                "classify real athletes; train one on your team's own"
            )
        numbers = squad.answers() if self.of_answers else squad.numbers(only=self.features)
        if self.of_answers and tuple(numbers.names) != self.features:
            raise UserError(f"{squad.source}: the network was trained on another questionnaire")
        network = rbf.Network(*map(np.array, (self.centres, self.widths, self.weights)))
        found = network.classify(np.nan_to_num((numbers.values - self.means) / self.spreads))
        pairs = zip(found, numbers.complete_rows, strict=True)
        return [self.classes[n] if complete else None for n, complete in pairs]


@dataclass(frozen=True)
class Training:
    model: Classifier
    accuracies: dict[str, float]  # cross-validated, by the name of the method
    converged: bool
    rows: int
    left_out: list[str]  # a sentence for each row that could not be used

    @property
    def summary(self) -> str:
        shares = ", ".join(f"{name} {share:.0%}" for name, share in self.accuracies.items())
        rows = f"{self.rows} invented rows" if self.model.invented else f"{self.rows} rows"
        warning = "" if self.converged else f" It had not converged after {rbf.MAX_STEPS} steps."
        return f"Cross-validated on {rows}: {shares}.{warning}"


def _labels(squad: Squad, label: str, numbers: Numbers) -> np.ndarray:
    """Return each row's class label, or "" for a row that cannot be used."""
    column, labels = squad.column(label), []
    for n, row in enumerate(squad.rows):
        cell = row.at(column)
        number = number_values(cell)
        label_text = f"{number[0]:g}" if number else cell.lower()
        labels.append("" if is_blank(cell) else label_text)
        if not labels[-1]:
            numbers.problems.setdefault(n, []).append(f"{label} is empty")
    return np.where(numbers.complete_rows, labels, "")


def train_classifier(
    squad: Squad, label: str, ignore: tuple[str, ...] = (), progress: Progress = lambda _: None
) -> Training:
    """Cross-validate by athlete, beside two standard classifiers, and then fit to all rows."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedGroupKFold
    from sklearn.naive_bayes import GaussianNB
    from sklearn.preprocessing import StandardScaler

    numbers = squad.answers() if squad.question_columns else squad.numbers(ignore=(label, *ignore))
    labels = _labels(squad, label, numbers)
    rows = np.flatnonzero(labels != "")
    class_names, class_of_row = np.unique(labels[rows], return_inverse=True)
    athletes = np.unique([name_key(squad.name(n)) for n in rows.tolist()], return_inverse=True)[1]
    if not 2 <= len(class_names) <= MAX_CLASSES:
        raise UserError(
            f"{squad.source}: '{label}' has {len(class_names)} classes, not 2 to {MAX_CLASSES}"
        )
    if len(rows) > MAX_ROWS or len(numbers.names) > MAX_FEATURES:
        raise UserError(
            f"{squad.source}: past the limit of {MAX_ROWS:,} rows or {MAX_FEATURES} columns"
        )
    for n, name in enumerate(class_names):
        if len(set(athletes[class_of_row == n])) < FOLDS:
            raise UserError(
                f"{squad.source}: '{name}' needs complete rows of at least {FOLDS} athletes"
            )

    inputs = numbers.values[rows]
    correct = dict.fromkeys((RBF, SINGLE_OUTPUT_RBF, "naive Bayes", "logistic regression"), 0)
    # Classes are numbered in order of appearance, so that the folds do not depend on their names.
    first_seen = np.unique(class_of_row, return_index=True)[1][class_of_row]
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
    for n, (train, test) in enumerate(folds.split(inputs, first_seen, athletes)):
        scaled = StandardScaler().fit(inputs[train]).transform(inputs)
        present, targets = np.unique(class_of_row[train], return_inverse=True)
        networks = [rbf.train(scaled[train], targets, single)[0] for single in (False, True)]
        predictions = [network.classify(scaled[test]) for network in networks]
        for baseline in (GaussianNB(), LogisticRegression(max_iter=1000)):
            predictions.append(baseline.fit(scaled[train], targets).predict(scaled[test]))
        for name, prediction in zip(correct, predictions, strict=True):
            correct[name] += int((present[prediction] == class_of_row[test]).sum())
        progress((n + 1) / (FOLDS + 1))

    scaler = StandardScaler().fit(inputs)
    network, converged = rbf.train(scaler.transform(inputs), class_of_row)
    model = Classifier(
        invented=squad.invented,
        of_answers=bool(squad.question_columns),
        features=tuple(numbers.names),
        classes=class_names.tolist(),
        means=scaler.mean_.tolist(),
        spreads=scaler.scale_.clip(1e-12).tolist(),
        **{name: part.tolist() for name, part in network._asdict().items()},
    )
    accuracies = {name: round(count / len(rows), 4) for name, count in correct.items()}
    left_out = squad.describe_problems(numbers.problems)
    return Training(model, accuracies, converged, len(rows), left_out)
