"""Puts facts that the user has typed, and lab tests, into a profile."""

import numpy as np

from game.athletes.body import aerobic_power, typical_body, with_fitted_body
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import Profile, own_mentions
from game.athletes.records import MAX_READINGS, LabEntry, parse_day
from game.readers.headings import vocabulary, words_of
from game.readers.lab.reader import LabTest
from game.readers.times import number_of, timing_of
from game.settings.config import Config
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError

UNITS = {"height": ("", "m", "cm"), "mass": ("", "kg"), "max_heart_rate": ("", "bpm")}


def with_typed_fact(profile: Profile, fact: str | int, text: str) -> Profile:
    """Set a field, or the best time at the distance `fact`, from text. Empty text clears it."""
    text = text.strip()
    if isinstance(fact, int):
        times, time = dict(profile.best_times), timing_of(text).time
        if text and not time:
            raise UserError(f"'{text}' is not a time, such as 43.52 or 1:29.4")
        times.pop(fact, None)
        if time:
            times[fact] = time
        return profile.changed(best_times=dict(sorted(times.items())))
    if fact in UNITS and text:
        number = number_of(text)
        if number is None or words_of(text.strip("0123456789., ")) not in UNITS[fact]:
            raise UserError(f"'{text}' is not a number of {' or '.join(UNITS[fact][1:])}")
        in_centimetres = fact == "height" and number > 3
        return profile.changed(**{fact: number / 100 if in_centimetres else number})
    if fact == "aliases":
        return profile.changed(aliases=[each.strip() for each in text.split(";") if each.strip()])
    if fact == "sex" and text:
        return profile.changed(sex=vocabulary("sex").meaning(text) or text)
    if not text and fact in ("sex", *UNITS):
        return profile.changed(**{fact: None})
    return profile.changed(**{fact: text})


def own_tests(profile: Profile, records: list[LabTest], source: str) -> list[LabTest]:
    """Return the tests of a file that belong to this athlete. If there are several and none is
    named, return none: they may be a whole squad's, so the user must choose."""
    named = [record.who for record in records if record.who]
    if not named:
        for heading, name in records[0].perhaps_names.items():
            if not profile.who.is_called(name):
                raise UserError(
                    f"{source}: column '{heading}' holds '{name}', so the test may be someone "
                    f'else\'s. Say what it is: --column "{heading}=athlete" or "{heading}=ignore"'
                )
        return records if len(records) == 1 else []
    own = own_mentions(profile, named, f"{source}: the test is")
    return [record for record in records if record.who in own]


def with_test(profile: Profile, test: Assessment, day: str, config: Config) -> Profile:
    figures, record = test.as_dict, test.record
    own_tests(profile, [record], record.id)
    if not (figures["aerobic"] or figures["anaerobic"]):
        raise UserError(f"{record.id} has no threshold to keep: {test.reason}")
    entry = LabEntry(
        date=parse_day(day or record.date),
        dated=bool(day or record.date),
        test=record.id,
        session=_session(record),
        readings={
            channel: values[np.isfinite(values)][-MAX_READINGS:].round(3).tolist()
            for channel, values in record.values.items()
            if channel != "time"
        },
        aerobic_power=aerobic_power(test, typical_body(profile, config), config),
        **{name: figures[name] for name in ("aerobic", "anaerobic", "intensity_unit", "invented")},
    )
    return with_fitted_body(profile.adding(entry), config)


def _session(record: LabTest) -> str:
    """Return the test's id without the name and date, which a corrected file may spell anew."""
    rest = record.id.replace(record.athlete, "", 1).replace(record.date, "", 1)
    return " ".join(rest.split())[:MAX_LABEL_LENGTH]
