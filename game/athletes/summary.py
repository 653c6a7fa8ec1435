"""Describes the parts of a profile in short texts, for the window, the commands and reports."""

from game.athletes.changes import Entry
from game.athletes.profile import Profile
from game.athletes.records import LabEntry, QuestionnaireEntry


def facts(profile: Profile) -> dict[str, str]:
    """Return the name, sex and measurements by field, in the form in which a user types them."""
    typed = {"name": profile.name, "sex": profile.sex or ""}
    for field, unit in (("height", "m"), ("mass", "kg"), ("max_heart_rate", "bpm")):
        value = getattr(profile, field)
        typed[field] = f"{value:g} {unit}" if value else ""
    return typed


def identity(profile: Profile) -> dict[str, str]:
    """Return the fields that tell the athlete from a namesake, as a user types them."""
    known = {"club": profile.club, "nation": profile.nation, "id": profile.id}
    return known | {"aliases": "; ".join(profile.aliases)}


def body_words(profile: Profile) -> str:
    body, race = profile.body, profile.best_race
    if body is None:
        return "none yet: it needs a best time, or an imported race"
    sources = ["best times"] if profile.best_times else []
    if race:
        sources.append(race.title)
    powers = f"aerobic power {body.aerobic_power:.0f} W, peak {body.peak_power:.0f} W"
    return f"an estimate from {' and '.join(sources)}: {powers}"


def power_words(power: tuple[float, float, float]) -> str:
    return "aerobic power on the ice about {1:.0f} W ({0:.0f} to {2:.0f})".format(*power)


def _date_text(entry: LabEntry | QuestionnaireEntry) -> str:
    return f"{entry.date}, invented" if entry.invented else str(entry.date)


def _latest_with_change(values: list[float | None], form: str) -> str:
    known = [value for value in values if value is not None]
    change = f" ({known[-1] - known[-2]:+{form}})" if len(known) > 1 else ""
    return f"{known[-1]:{form}}{change}" if known else "–"


def threshold_words(profile: Profile) -> str:
    """Describe the latest thresholds, with their change since the test before."""
    if not profile.tests:
        return ""
    last = profile.tests[-1]
    points = [last.aerobic, last.anaerobic]
    if any(point and point.heart_rate for point in points):
        tests, measure, form, unit = list(profile.tests), "heart_rate", ".0f", "bpm"
    else:
        tests = [test for test in profile.tests if test.intensity_unit == last.intensity_unit]
        measure, form, unit = "intensity", ".4g", last.intensity_unit
    values = []
    for name in ("aerobic", "anaerobic"):
        history = [getattr(test, name) for test in tests]
        values.append(_latest_with_change([p and getattr(p, measure) for p in history], form))
    words = f"{_date_text(last)}: {' and '.join(values)} {unit}"
    return words + (f"; {power_words(last.aerobic_power)}" if last.aerobic_power else "")


def entry_words(profile: Profile, entry: Entry) -> str:
    """Give an entry's values, so that the user can tell it from another of the same day."""
    if isinstance(entry, LabEntry):
        return threshold_words(profile.changed(tests=[entry])).partition(": ")[2]
    if isinstance(entry, QuestionnaireEntry):
        return f"pressure {_latest_with_change([entry.pressure], '.2f')}"
    return f"{profile.best_times[entry]:g} s" if isinstance(entry, int) else f"{entry.distance} m"


def pressure_words(profile: Profile) -> str:
    if not profile.questionnaires:
        return ""
    last, pressures = profile.questionnaires[-1], [each.pressure for each in profile.questionnaires]
    return f"{_date_text(last)}: pressure {_latest_with_change(pressures, '.2f')}"
