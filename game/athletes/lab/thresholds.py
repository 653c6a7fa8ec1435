"""A test's two thresholds and three zones, beside the methods that labs know."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from game.athletes.lab.channels import LABELS
from game.athletes.lab.criteria import CRITERIA, curves_of, memberships
from game.athletes.lab.exercise import Exercise, exercise_of
from game.athletes.lab.lactate import METHODS, LactateCurve, unreached
from game.athletes.lab.reader import Recorded
from game.athletes.lab.similarity import PAPER, ThresholdModel, peak
from game.errors import Unusable, UserError
from game.parallel import Progress

WIDELY = 12  # bpm between a method and the model
TURNED = {"aerobic": ("ve_vo2", 0.08), "anaerobic": ("ve_vco2", 0.04)}  # rise that shows it passed
ZONES = ("basic endurance", "speed endurance", "maximal endurance")


class Point(NamedTuple):
    heart_rate: float | None  # bpm
    intensity: float | None  # in the file's unit

    def words(self, unit: str) -> str:
        parts = [f"{self.heart_rate:.0f} bpm"] if self.heart_rate else []
        if self.intensity:
            parts.append(f"{self.intensity:.{0 if self.intensity >= 40 else 2}f} {unit}".strip())
        return ", ".join(parts)


class Reasoning(NamedTuple):
    grades: np.ndarray  # [criterion, pulse]
    used: np.ndarray  # [criterion]
    similarity: np.ndarray  # [pulse]


@dataclass
class Assessment:
    record: Recorded
    model: ThresholdModel
    exercise: Exercise | None = None
    curves: dict[str, np.ndarray] = field(default_factory=dict)
    reasoning: dict[str, Reasoning] = field(default_factory=dict)  # by threshold
    found: dict[str, Point] = field(default_factory=dict)  # by threshold or method
    reasons: dict[str, str] = field(default_factory=dict)  # for all the others

    @property
    def unit(self) -> str:
        return self.exercise.unit if self.exercise else ""

    def words(self, name: str) -> str:
        return self.found[name].words(self.unit) if name in self.found else self.reasons[name]

    @property
    def reason(self) -> str | None:
        reasons = {name: self.reasons[name] for name in LABELS if name in self.reasons}
        if len(reasons) == 2 and len(set(reasons.values())) == 1:
            return reasons["aerobic"]
        return "; ".join(f"{name}: {reason}" for name, reason in reasons.items()) or None

    @property
    def zones(self) -> dict[str, list[float | None]]:
        """From and to [bpm]."""
        if not self.found.keys() >= {*LABELS}:
            return {}
        limits = [None, *(self.found[name].heart_rate for name in LABELS), None]
        return {name: limits[n : n + 2] for n, name in enumerate(ZONES)}

    @property
    def zone_words(self) -> str:
        if not self.zones:
            return ""
        low, high = self.zones[ZONES[1]]
        return f"{ZONES[0]} below {low:.0f} bpm, {ZONES[1]} up to {high:.0f}, {ZONES[2]} above"

    def criteria(self, threshold: str) -> list[str]:
        used = self.reasoning[threshold].used if threshold in self.reasoning else ()
        return [each.title for each, on in zip(CRITERIA[threshold], used, strict=False) if on]

    @property
    def remarks(self) -> list[str]:
        remarks = list(self.exercise.remarks) if self.exercise else []
        for name in (name for name in LABELS if name in self.found):
            own = self.found[name].heart_rate or 0
            apart = [
                f"{title} ({pulse - own:+.0f} bpm)"
                for method, (title, threshold, _) in METHODS.items()
                if threshold == name
                and method in self.found
                and (pulse := self.found[method].heart_rate)
                and abs(pulse - own) > WIDELY
            ]
            if apart:
                remarks.append(f"On the {name} threshold these disagree widely: {', '.join(apart)}")
            if len(self.criteria(name)) == 1:
                remarks.append(f"The {name} threshold rests on one criterion alone")
        return remarks

    @property
    def figures(self) -> dict[str, Any]:
        points = {
            name: {
                "heart_rate": point.heart_rate and round(point.heart_rate, 1),
                "intensity": point.intensity and round(point.intensity, 2),
            }
            for name, point in self.found.items()
        }
        return {
            "id": self.record.id,
            **{name: points.get(name) for name in LABELS},
            "reason": self.reason,
            "intensity_unit": self.unit,
            "zones": self.zones,
            "criteria": {name: self.criteria(name) for name in LABELS},
            "methods": {name: points.get(name) for name in METHODS},
            "reasons": self.reasons,
            "remarks": self.remarks,
            "invented": self.record.invented,
        }


def assess_all(
    records: list[Recorded],
    source: str,
    model: ThresholdModel = PAPER,
    maximum: float | None = None,
    progress: Progress = lambda _: None,
) -> list[Assessment]:
    if model.invented and not all(record.invented for record in records):
        raise UserError(f"{source}: a model tuned to invented tests is not used on real ones")
    assessed = []
    for record in records:
        assessed.append(assess(record, model, maximum))
        progress(len(assessed) / len(records))
    if not any(each.found or each.reasoning for each in assessed):
        raise UserError(f"{source}: {assessed[0].record.id}: {assessed[0].reason}")
    return assessed


def assess(
    record: Recorded, model: ThresholdModel = PAPER, maximum: float | None = None
) -> Assessment:
    """The maximum pulse [bpm] is the file's, or else the one given. It is never the test's last."""
    result = Assessment(record, model)
    try:
        result.exercise = exercise = exercise_of(record)
        _add_methods(result, exercise)
        maximum = record.given.get("maximum", maximum)
        result.curves = curves_of(exercise, maximum and max(maximum, exercise.pulses[-1]))
        for name in reversed(LABELS):
            _add_threshold(result, exercise, name)
    except Unusable as fault:
        unsettled = (name for name in (*LABELS, *METHODS) if name not in result.found)
        result.reasons = dict.fromkeys(unsettled, str(fault)) | result.reasons
    return result


def _add_methods(result: Assessment, exercise: Exercise) -> None:
    for name, (*_, method) in METHODS.items():
        try:
            effort = method(LactateCurve(exercise))
        except Unusable as fault:
            result.reasons[name] = str(fault)
        else:
            pulse = exercise.at("effort", effort, "pulse")
            result.found[name] = Point(pulse, exercise.intensity(effort))


def _add_threshold(result: Assessment, exercise: Exercise, name: str) -> None:
    pulses = exercise.pulses
    grades, used = memberships(name, pulses, result.curves)
    if not used.any():
        result.reasons[name] = "it needs lactate, or ventilation and VO2, or the maximum pulse"
        return
    similarity = getattr(result.model, name).similarity(grades, used)
    result.reasoning[name] = Reasoning(grades, used, similarity)
    pulse = float(pulses[peak(similarity)])
    if reason := _doubt(result, exercise, name, pulse):
        result.reasons[name] = reason
    else:
        result.found[name] = Point(pulse, exercise.intensity(exercise.at("pulse", pulse, "effort")))


def _doubt(result: Assessment, exercise: Exercise, name: str, pulse: float) -> str | None:
    """Every curve has a knee somewhere, so the test must also show that it went past one."""
    curves, pulses = result.curves, exercise.pulses
    key, least = TURNED[name]
    if "lactate" in curves:
        lactate = exercise.pairs("pulse", "lactate")[1]
        if reason := unreached(lactate, name == "anaerobic"):
            return reason
        if lactate.min() > {"aerobic": 2.5, "anaerobic": 4.0}[name]:
            return f"the test began above it: lactate was never under {lactate.min():.1f} mmol/L"
    elif key in curves:
        curve = curves[key][np.isfinite(curves[key])]
        if curve[-1] < curve.min() * (1 + least):
            return f"not reached: {key.upper().replace('_', '/')} had not turned upward"
    elif "headroom" not in curves:
        return "nothing shows that it was reached: add lactate, VO2 and VCO2, or the maximum pulse"
    if pulse == pulses[-1]:
        return f"not reached: the test ended at {pulse:.0f} bpm"
    if pulse == pulses[0]:
        return f"the test began above it, at {pulse:.0f} bpm"
    upper = result.found.get("anaerobic")
    if upper and pulse >= (upper.heart_rate or 0):
        return f"its criteria point to {pulse:.0f} bpm, which is not below the anaerobic threshold"
    return None
