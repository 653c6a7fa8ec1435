"""An RBF network fitted to a team's labelled rows, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from game.athletes.anxiety import rbf
from game.athletes.anxiety.squad import Numbers, Squad
from game.readers.cells import is_blank, readings
from game.sport.athlete import name_key
from game.support.checked import Checked
from game.support.documents import load_document
from game.support.errors import UserError
from game.support.parallel import Progress

FOLDS, MOST_CLASSES, MOST_ROWS, MOST_FEATURES = 5, 30, 20_000, 200
Vector = tuple[Annotated[float, Field(ge=-1e12, le=1e12)], ...]
Spreads = tuple[Annotated[float, Field(ge=1e-12, le=1e12)], ...]
RBF, PAPERS_FORM = "RBF network", "RBF with the paper's one output"


class Classifier(Checked):
    format: Literal["inside-line-anxiety"] = "inside-line-anxiety"
    version: int = 1
    invented: bool
    of_answers: bool  # whether the features are the questionnaire's ids
    features: tuple[str, ...] = Field(min_length=1)
    classes: tuple[str, ...] = Field(min_length=2)
    means: Vector
    spreads: Spreads
    centres: tuple[Vector, ...]
    widths: Spreads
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
        """None for a row with a gap."""
        if self.invented and not squad.invented:
            raise UserError(
                f"{squad.source}: this network was trained on invented answers, so it does not "
                "class real athletes; train one on your team's own"
            )
        numbers = squad.answers() if self.of_answers else squad.measures(only=self.features)
        if self.of_answers and tuple(numbers.names) != self.features:
            raise UserError(f"{squad.source}: the network was trained on another questionnaire")
        network = rbf.Network(*map(np.array, (self.centres, self.widths, self.weights)))
        found = network.classify(np.nan_to_num((numbers.values - self.means) / self.spreads))
        return [
            self.classes[n] if whole else None
            for n, whole in zip(found, numbers.whole, strict=True)
        ]


@dataclass(frozen=True)
class Training:
    model: Classifier
    accuracies: dict[str, float]  # cross-validated
    converged: bool
    rows: int
    left_out: list[str]

    @property
    def summary(self) -> str:
        shares = ", ".join(f"{name} {share:.0%}" for name, share in self.accuracies.items())
        rows = f"{self.rows} invented rows" if self.model.invented else f"{self.rows} rows"
        doubt = "" if self.converged else f" It had not converged after {rbf.MOST_STEPS} steps."
        return f"Cross-validated on {rows}: {shares}.{doubt}"


def _labels(squad: Squad, label: str, numbers: Numbers) -> np.ndarray:
    """[row], and empty where the row is left out."""
    column, labels = squad.column(label), []
    for n, row in enumerate(squad.rows):
        cell = row.at(column)
        labels.append(
            "" if is_blank(cell) else f"{v[0]:g}" if (v := readings(cell)) else cell.lower()
        )
        if not labels[-1]:
            numbers.problems.setdefault(n, []).append(f"{label} is empty")
    return np.where(numbers.whole, labels, "")


def train_classifier(
    squad: Squad, label: str, ignore: tuple[str, ...] = (), progress: Progress = lambda _: None
) -> Training:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedGroupKFold
    from sklearn.naive_bayes import GaussianNB
    from sklearn.preprocessing import StandardScaler

    numbers = squad.answers() if squad.asked else squad.measures((label, *ignore))
    labels = _labels(squad, label, numbers)
    rows = np.flatnonzero(labels != "")
    names, classes = np.unique(labels[rows], return_inverse=True)
    athletes = np.unique([name_key(squad.name(n)) for n in rows.tolist()], return_inverse=True)[1]
    if not 2 <= len(names) <= MOST_CLASSES:
        raise UserError(
            f"{squad.source}: '{label}' has {len(names)} classes, not 2 to {MOST_CLASSES}"
        )
    if len(rows) > MOST_ROWS or len(numbers.names) > MOST_FEATURES:
        raise UserError(
            f"{squad.source}: past the limit of {MOST_ROWS:,} rows or {MOST_FEATURES} columns"
        )
    for n, name in enumerate(names):
        if len(set(athletes[classes == n])) < FOLDS:
            raise UserError(
                f"{squad.source}: '{name}' needs complete rows of at least {FOLDS} athletes"
            )

    inputs = numbers.values[rows]
    hits = dict.fromkeys((RBF, PAPERS_FORM, "naive Bayes", "logistic regression"), 0)
    # Numbered as they first appear, so that the folds do not depend on the classes' names.
    first_seen = np.unique(classes, return_index=True)[1][classes]
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
    for n, (seen, unseen) in enumerate(folds.split(inputs, first_seen, athletes)):
        scaled = StandardScaler().fit(inputs[seen]).transform(inputs)
        present, known = np.unique(classes[seen], return_inverse=True)
        guesses = [
            rbf.train(scaled[seen], known, one)[0].classify(scaled[unseen]) for one in (False, True)
        ]
        for peer in (GaussianNB(), LogisticRegression(max_iter=1000)):
            guesses.append(peer.fit(scaled[seen], known).predict(scaled[unseen]))
        for name, guess in zip(hits, guesses, strict=True):
            hits[name] += int((present[guess] == classes[unseen]).sum())
        progress((n + 1) / (FOLDS + 1))

    scaler = StandardScaler().fit(inputs)
    network, converged = rbf.train(scaler.transform(inputs), classes)
    model = Classifier(
        invented=squad.invented,
        of_answers=bool(squad.asked),
        features=tuple(numbers.names),
        classes=names.tolist(),
        means=scaler.mean_.tolist(),
        spreads=scaler.scale_.clip(1e-12).tolist(),
        **{name: part.tolist() for name, part in network._asdict().items()},
    )
    accuracies = {name: round(count / len(rows), 4) for name, count in hits.items()}
    return Training(model, accuracies, converged, len(rows), squad.named(numbers.problems))
