"""A profile's records of lab tests, questionnaires and races, and when one corrects another."""

import datetime
from difflib import SequenceMatcher
from typing import Annotated

from pydantic import Field

from game.readers.dates import date_of
from game.rink.model import MAX_DISTANCE
from game.settings.stored import StoredBody
from game.support.checked import Checked, Label
from game.support.errors import UserError

Distance = Annotated[int, Field(gt=0, le=MAX_DISTANCE)]  # m
EARLIEST, LATEST = datetime.date(1950, 1, 1), datetime.date(2150, 1, 1)
Day = Annotated[datetime.date, Field(ge=EARLIEST, le=LATEST)]
Amount = Annotated[float, Field(ge=0, le=10_000)]

MAX_READINGS = 30  # kept of each measured quantity
# A new entry counts as a correction of an old one if they share this fraction of their values.
MIN_OVERLAP_DATED = 0.65  # allows one whole column of three to be corrected
MIN_OVERLAP_UNDATED = 0.8


def parse_day(text: str) -> datetime.date:
    """Parse a date. Empty text means today."""
    day = date_of(text, "the date") if text else datetime.date.today()
    if not EARLIEST <= day <= LATEST:
        raise UserError(f"the date: {day} is not from {EARLIEST.year} to {LATEST.year}")
    return day


class Threshold(Checked):
    heart_rate: Amount | None  # bpm; None in a test without a pulse
    intensity: Amount | None


class LabEntry(Checked):
    date: Day
    test: str = Field(max_length=3100)
    aerobic: Threshold | None
    anaerobic: Threshold | None
    intensity_unit: Label
    aerobic_power: tuple[Amount, Amount, Amount] | None  # W on the ice: low, likeliest and high
    invented: bool = False
    dated: bool = True  # false if the file had no date, so that `date` is the day of saving
    session: Label = ""  # the test's id in its file, without the athlete and the date
    # The last values of each measured quantity, used to recognise a correction. Not in format 1.
    readings: dict[Label, Annotated[tuple[float, ...], Field(max_length=MAX_READINGS)]] = Field(
        default_factory=dict
    )

    def corrects(self, old: "LabEntry") -> bool:
        if not old.readings:
            same_thresholds = (self.aerobic, self.anaerobic) == (old.aerobic, old.anaerobic)
            same_name = (self.date, self.test) == (old.date, old.test)
            return same_name and (self.dated or same_thresholds)
        if self.session.casefold() != old.session.casefold():
            return False
        if self.dated and old.dated:
            return self.date == old.date and self._overlap_with(old) >= MIN_OVERLAP_DATED
        may_be_one_day = self.date == old.date or not old.dated
        return may_be_one_day and self._overlap_with(old) >= MIN_OVERLAP_UNDATED

    def _overlap_with(self, old: "LabEntry") -> float:
        """Return the mean similarity, from 0 to 1, of the quantities that both tests have."""
        pairs = [(new, old.readings[k]) for k, new in self.readings.items() if k in old.readings]
        if len(pairs) < 2:
            return 0.0
        return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs) / len(pairs)


class QuestionnaireEntry(Checked):
    date: Day
    answers: dict[str, Amount]
    factors: dict[str, Amount | None]
    pressure: Amount | None
    invented: bool = False
    dated: bool = True  # as in LabEntry

    def corrects(self, old: "QuestionnaireEntry") -> bool:
        both = self.answers.keys() & old.answers.keys()
        if self.date != old.date or not both:
            return False
        if self.dated and old.dated:
            return True
        same = sum(self.answers[item] == old.answers[item] for item in both)
        return same >= MIN_OVERLAP_UNDATED * len(both)


class BestRace(Checked):
    title: Label
    distance: Distance
    body: StoredBody  # the weakest body that could have skated the race
    invented: bool = False
