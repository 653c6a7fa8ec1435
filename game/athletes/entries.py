"""What is put in a profile: typed facts and lab tests."""

from game.athletes.body import aerobic_power, refitted, typical_body
from game.athletes.lab.reader import Recorded
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import LabEntry, Profile, day_of
from game.config import Config
from game.errors import UserError
from game.readers.cells import words_of
from game.readers.times import number_of, timing_of

SEXES = dict.fromkeys(("f", "w", "female", "woman", "women", "girl"), "female")
SEXES |= dict.fromkeys(("m", "male", "man", "men", "boy"), "male")
UNITS = {"height": ("", "m", "cm"), "mass": ("", "kg"), "max_heart_rate": ("", "bpm")}


def typed_in(profile: Profile, fact: str | int, text: str) -> Profile:
    """`fact` is a field, or the distance of a best time. An empty text clears it."""
    text = text.strip()
    if isinstance(fact, int):
        times, time = dict(profile.best_times), timing_of(text).time
        if text and not time:
            raise UserError(f"'{text}' is not a time, such as 43.52 or 1:29.4")
        times.pop(fact, None)
        return profile.changed(
            best_times=dict(sorted((times | {fact: time} if time else times).items()))
        )
    if fact in UNITS and text:
        number = number_of(text)
        if number is None or words_of(text.strip("0123456789., ")) not in UNITS[fact]:
            raise UserError(f"'{text}' is not a number of {' or '.join(UNITS[fact][1:])}")
        return profile.changed(
            **{fact: number / 100 if fact == "height" and number > 3 else number}
        )
    value = SEXES.get(text.lower(), text) if fact == "sex" else text
    return profile.changed(**{fact: value if text or fact == "name" else None})


def own_tests(profile: Profile, records: list[Recorded], source: str) -> list[Recorded]:
    """Those of a file's tests that may be kept in the profile."""
    if len(records) == 1:
        return records
    return [r for r in records if r.athlete.casefold() == profile.name.casefold()]


def with_test(profile: Profile, test: Assessment, day: str, config: Config) -> Profile:
    figures = test.figures
    if not (figures["aerobic"] or figures["anaerobic"]):
        raise UserError(f"{test.record.id} has no threshold to keep: {test.reason}")
    entry = LabEntry(
        date=day_of(day or test.record.date),
        test=test.record.id,
        aerobic_power=aerobic_power(test, typical_body(profile, config), config),
        **{name: figures[name] for name in ("aerobic", "anaerobic", "intensity_unit", "invented")},
    )
    return refitted(profile.adding(entry), config)
