"""Finds a lab test's two thresholds and three training zones, and applies the standard methods."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from game.athletes.lab.criteria import CRITERIA, curves_of, memberships
from game.athletes.lab.exercise import Exercise, exercise_of
from game.athletes.lab.knees import DIGITS
from game.athletes.lab.lactate import METHODS, LactateCurve, why_not_reached
from game.athletes.lab.similarity import PAPER_MODEL, ThresholdModel, peak
from game.readers.lab.channels import LABELS, LAP_TIME, LEAST_STAGES, PACE
from game.readers.lab.reader import LabTest
from game.support.errors import Unusable, UserError
from game.support.parallel import Progress

WIDE_DISAGREEMENT = 12  # bpm between a standard method and the model, above which we warn
UPTURNS = {"aerobic": ("ve_vo2", 0.08), "anaerobic": ("ve_vco2", 0.04)}  # least rise of each
ZONES = ("basic endurance", "speed endurance", "maximal endurance")


class Point(NamedTuple):
    heart_rate: float | None  # bpm
    intensity: float | None  # in the file's unit

    def words(self, unit: str) -> str:
        parts = [f"{self.heart_rate:.0f} bpm"] if self.heart_rate else []
        if self.intensity:
            parts.append(f"{self.intensity:.{0 if self.intensity >= 40 else 2}f} {unit}".strip())
        return ", ".join(parts)


class Evidence(NamedTuple):
    grades: np.ndarray  # [criterion, level]
    used: np.ndarray  # [criterion]
    similarity: np.ndarray  # [level]


@dataclass
class Assessment:
    record: LabTest
    model: ThresholdModel
    exercise: Exercise | None = None
    curves: dict[str, np.ndarray] = field(default_factory=dict)
    reasoning: dict[str, Evidence] = field(default_factory=dict)  # by threshold
    # By the name of a threshold or of a method.
    found: dict[str, Point] = field(default_factory=dict)
    levels: dict[str, float] = field(default_factory=dict)  # of each found, as in Exercise.levels
    reasons: dict[str, str] = field(default_factory=dict)  # why each other one was not found

    @property
    def unit(self) -> str:
        return self.exercise.unit if self.exercise else ""

    @property
    def has_pulse(self) -> bool:
        return self.exercise is None or self.exercise.has_pulse

    @property
    def scale(self) -> str:
        """The unit in which zones and charts are shown."""
        return "bpm" if self.has_pulse else self.unit

    def on_scale(self, name: str) -> float | None:
        point = self.found.get(name)
        return point and (point.heart_rate if self.has_pulse else point.intensity)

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
        """Each zone's lower and upper limit in the unit `scale`. None is an open end."""
        if not self.found.keys() >= {*LABELS}:
            return {}
        limits = [None, *(round(self.on_scale(name) or 0, 2) for name in LABELS), None]
        return {name: limits[n : n + 2] for n, name in enumerate(ZONES)}

    @property
    def zone_words(self) -> str:
        if not self.zones:
            return ""
        low, high = (Point(None, limit) for limit in self.zones[ZONES[1]])
        below, above = (
            ("slower than", "faster") if self.scale in (LAP_TIME, PACE) else ("below", "above")
        )
        return (
            f"{ZONES[0]} {below} {low.words(self.scale)}, {ZONES[1]} up to {high.words('')}, "
            f"{ZONES[2]} {above}"
        )

    def criteria(self, threshold: str) -> list[str]:
        used = self.reasoning[threshold].used if threshold in self.reasoning else ()
        return [each.title for each, on in zip(CRITERIA[threshold], used, strict=False) if on]

    @property
    def remarks(self) -> list[str]:
        remarks = [*self.record.remarks, *(self.exercise.remarks if self.exercise else ())]
        for name in (name for name in LABELS if name in self.found):
            far_off = [
                f"{title} ({self._gap_words(method, name)})"
                for method, (title, threshold, _) in METHODS.items()
                if threshold == name
                and method in self.levels
                and round(abs(self.levels[method] - self.levels[name]), DIGITS) > WIDE_DISAGREEMENT
            ]
            if far_off:
                methods = ", ".join(far_off)
                remarks.append(f"On the {name} threshold these disagree widely: {methods}")
            if len(self.criteria(name)) == 1:
                remarks.append(f"The {name} threshold rests on one criterion alone")
        return remarks

    def _gap_words(self, method: str, name: str) -> str:
        if self.has_pulse:
            return f"{self.levels[method] - self.levels[name]:+.0f} bpm"
        return self.words(method)

    @property
    def as_dict(self) -> dict[str, Any]:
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
            "zones_unit": self.scale,
            "criteria": {name: self.criteria(name) for name in LABELS},
            "methods": {name: points.get(name) for name in METHODS},
            "reasons": self.reasons,
            "remarks": self.remarks,
            "invented": self.record.invented,
        }


def assess_all(
    records: list[LabTest],
    source: str,
    model: ThresholdModel = PAPER_MODEL,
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
        first = assessed[0]
        causes = ". ".join((str(first.reason), *first.record.remarks))
        raise UserError(f"{source}: {first.record.id}: {causes}")
    return assessed


def assess(
    record: LabTest, model: ThresholdModel = PAPER_MODEL, maximum: float | None = None
) -> Assessment:
    """`maximum` [bpm] is used if the file gives none. The test's last heart rate never counts."""
    result = Assessment(record, model)
    try:
        result.exercise = exercise = exercise_of(record)
        _add_methods(result, exercise)
        top = exercise.levels[-1]
        maximum = record.given.get("maximum", maximum) if exercise.has_pulse else None
        result.curves = curves_of(exercise, maximum and max(maximum, top))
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
            if (level := exercise.at("effort", effort, "level")) is not None:
                result.levels[name] = level


def _add_threshold(result: Assessment, exercise: Exercise, name: str) -> None:
    grades, used = memberships(name, exercise.levels, result.curves)
    if not used.any():
        result.reasons[name] = _why_no_criteria(exercise)
        return
    similarity = getattr(result.model, name).similarity(grades, used)
    result.reasoning[name] = Evidence(grades, used, similarity)
    level = float(exercise.levels[peak(similarity)])
    if reason := _why_rejected(result, exercise, name, level):
        result.reasons[name] = reason
    else:
        result.found[name], result.levels[name] = _point(exercise, level), level


def _point(exercise: Exercise, level: float) -> Point:
    intensity = exercise.intensity(exercise.at("level", level, "effort"))
    return Point(level if exercise.has_pulse else None, intensity)


def _why_no_criteria(exercise: Exercise) -> str:
    has = exercise.values.keys()
    if "lactate" in has or has >= {"ve", "vo2"}:
        what = "lactate" if "lactate" in has else "breathing"
        return f"the test is too short: {what} must be measured at {LEAST_STAGES} stages or more"
    if exercise.has_pulse:
        return "it needs lactate, or ventilation and VO2, or the maximum pulse"
    return "it needs lactate, or ventilation and VO2, or the pulse and its maximum"


def _why_rejected(result: Assessment, exercise: Exercise, name: str, level: float) -> str | None:
    """Return why the estimate is rejected, or None. Any curve has a knee somewhere, so the test
    must also show that the athlete went past the threshold."""
    curves, levels = result.curves, exercise.levels
    key, least = UPTURNS[name]
    if "lactate" in curves:
        lactate = exercise.pairs("level", "lactate")[1]
        if reason := why_not_reached(lactate, name == "anaerobic"):
            return reason
        if lactate.min() > {"aerobic": 2.5, "anaerobic": 4.0}[name]:
            return f"the test began above it: lactate was never under {lactate.min():.1f} mmol/L"
    elif key in curves:
        curve = curves[key][np.isfinite(curves[key])]
        if curve[-1] < curve.min() * (1 + least):
            return f"not reached: {key.upper().replace('_', '/')} had not turned upward"
    elif "headroom" not in curves:
        return "nothing shows that it was reached: add lactate, VO2 and VCO2, or the maximum pulse"
    place = f"{level:.0f} bpm" if exercise.has_pulse else _point(exercise, level).words(result.unit)
    if level == levels[-1]:
        return f"not reached: the test ended at {place}"
    if level == levels[0]:
        return f"the test began above it, at {place}"
    if level >= result.levels.get("anaerobic", np.inf):
        return f"its criteria point to {place}, which is not below the anaerobic threshold"
    return None
