"""What a profile keeps of a test, a questionnaire or a race, and when one corrects another."""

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

MOST_READINGS = 30  # of each channel
# The least share of its values that a correction has in common with its mistake.
ALIKE_IF_DATED = 0.65  # lets one whole column of three be mended
ALIKE_IF_UNDATED = 0.8


def day_of(text: str) -> datetime.date:
    """Today, if none is written."""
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
    dated: bool = True  # false if `date` is only the day on which it was kept
    session: Label = ""  # what its file calls it, besides the athlete and the date
    # The last few of each channel, by which a correction is known. Format 1 has none.
    readings: dict[Label, Annotated[tuple[float, ...], Field(max_length=MOST_READINGS)]] = Field(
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
            return self.date == old.date and self._shared_with(old) >= ALIKE_IF_DATED
        may_be_one_day = self.date == old.date or not old.dated
        return may_be_one_day and self._shared_with(old) >= ALIKE_IF_UNDATED

    def _shared_with(self, old: "LabEntry") -> float:
        """A channel that only one has does not count: a column may have been left out."""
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
    dated: bool = True  # as for a test

    def corrects(self, old: "QuestionnaireEntry") -> bool:
        both = self.answers.keys() & old.answers.keys()
        if self.date != old.date or not both:
            return False
        if self.dated and old.dated:
            return True
        same = sum(self.answers[item] == old.answers[item] for item in both)
        return same >= ALIKE_IF_UNDATED * len(both)


class BestRace(Checked):
    title: Label
    distance: Distance
    body: StoredBody  # the weakest that could have skated it
    invented: bool = False
