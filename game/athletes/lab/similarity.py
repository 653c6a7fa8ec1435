"""Combines the criteria's grades into one fuzzy similarity, whose peak is the threshold."""

from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from game.support.checked import Checked
from game.support.documents import load_document

Positive = Annotated[float, Field(ge=1e-6, le=100)]


class Parameters(Checked):
    weights: tuple[Positive, ...]  # %, by criterion
    exponents: tuple[Positive, ...]  # the paper's p, by criterion
    mean: Positive  # the paper's m, the order of the generalised mean

    def similarity(self, grades: np.ndarray, used: np.ndarray) -> np.ndarray:
        """Return the weighted generalised mean of the used criteria's grades, at each level."""
        weights = np.array(self.weights) * used
        powers = grades ** (np.array(self.exponents)[:, None] * self.mean)
        return np.asarray((weights @ powers / weights.sum()) ** (1 / self.mean))


class ThresholdModel(Checked):
    format: Literal["inside-line-thresholds"] = "inside-line-thresholds"
    version: int = 1
    aerobic: Parameters
    anaerobic: Parameters
    tests: int = 0  # how many it was tuned to; 0 for the paper's parameters
    invented: bool = False

    @model_validator(mode="after")
    def _one_for_each_criterion(self) -> Self:
        for own, count in ((self.aerobic, 7), (self.anaerobic, 6)):
            if not len(own.weights) == len(own.exponents) == count:
                raise ValueError("the aerobic threshold has 7 criteria, and the anaerobic 6")
        return self

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, cls, "a model from tune-thresholds")

    @property
    def title(self) -> str:
        kind = "invented tests" if self.invented else "tests"
        tuned = f"parameters tuned to {self.tests} {kind}"
        return tuned if self.tests else "the paper's parameters"


# Tables 1 and 2 of Ketola, Saastamoinen and Turunen (2004).
PAPER_MODEL = ThresholdModel(
    aerobic=Parameters(
        weights=(3.1394, 45.0996, 25.7102, 18.4844, 0.2418, 7.2322, 0.0925),
        exponents=(9.4039, 3.0604, 4.7183, 0.6633, 0.6976, 6.0769, 5.6312),
        mean=0.2307,
    ),
    anaerobic=Parameters(
        weights=(0.0967, 33.4295, 23.6398, 6.9080, 34.5696, 1.3564),
        exponents=(9.3537, 9.7802, 3.0888, 0.8098, 2.8369, 0.1598),
        mean=0.4517,
    ),
)


def peak(similarity: np.ndarray) -> np.ndarray:
    """Return the index of the maximum along the last axis. For a flat top, that is its middle."""
    top = similarity == similarity.max(-1, keepdims=True)
    return np.asarray((top.cumsum(-1) * 2 >= top.sum(-1, keepdims=True)).argmax(-1))
