"""The channels of a lab's test: the quantities and details that its columns can hold."""

from collections.abc import Set
from typing import NamedTuple

PER_KILO, LAP_TIME, PACE = "ml/kg/min", "s a lap", "s a km"


class Channel(NamedTuple):
    meaning: str  # as in headings.csv, and after --column
    title: str = ""  # for messages
    unit: str = ""  # an example of a unit for it, for messages
    low: float = 0.0  # the least possible value
    high: float = 0.0  # the greatest possible value; 0 for a channel of text


CHANNELS = {
    "pulse": Channel("heart rate", "the pulse", "bpm", 25, 250),
    "lactate": Channel("lactate", "lactate", "mmol/L", 0.1, 30),
    "vo2": Channel("vo2", "VO2", "mL/min", 0.01, 12_000),
    "vco2": Channel("vco2", "VCO2", "mL/min", 0.01, 12_000),
    "ve": Channel("ve", "ventilation", "L/min", 0.1, 400),
    "power": Channel("power", "power", "W", high=2500),
    "lap": Channel("lap time", "the lap time", "s", 5, 600),
    "speed": Channel("speed", "speed", "km/h", high=1000),
    "pace": Channel("pace", "the pace", "min/km", 60, 1800),
    "load": Channel("intensity", "the intensity", "W", high=2500),
    "time": Channel("time", "the time", "s", high=1e6),
    "maximum": Channel("max heart rate", "the maximum pulse", "bpm", 100, 250),
    "aerobic": Channel("aerobic threshold", "the aerobic label", "bpm", 60, 230),
    "anaerobic": Channel("anaerobic threshold", "the anaerobic label", "bpm", 60, 230),
    **{key: Channel(key) for key in ("athlete", "first name", "last name", "athlete id")},
    **{key: Channel(key) for key in ("club", "nation", "sex", "test", "date", "phase")},
}
KEYS = {channel.meaning: key for key, channel in CHANNELS.items()}
MEASURED = ("pulse", "lactate", "vo2", "vco2", "ve")
INTENSITIES = ("power", "lap", "speed", "pace", "load")
LABELS = ("aerobic", "anaerobic")  # the thresholds that a lab has marked
MOST_STAGES = 60  # rows; with more, each row is a breath or a second
LEAST_STAGES = 3


def role_of(key: str | None) -> str | None:
    """Returns "load" for every kind of intensity, since any one will do for a test."""
    return "load" if key in INTENSITIES else key


def are_enough(keys: Set[str | None]) -> bool:
    """Whether these channels make a test: at least two, of which one is measured on the body."""
    return len(keys) >= 2 and not keys.isdisjoint(MEASURED)
