"""What a lab's columns are called, and their units."""

import re
from typing import NamedTuple

from game.readers.cells import words_of

Unit = tuple[str, float]  # its name as shown, and the factor that brings a value to it
AS_GIVEN: Unit = ("", 1.0)
_BPM = dict.fromkeys(("bpm", "1min", "min1", "bmin", "beatsmin", "beats", "smin"), ("bpm", 1.0))
_WATTS = dict.fromkeys(("w", "watt", "watts"), ("W", 1.0)) | {"wkg": ("W/kg", 1.0)}
_SPEEDS = dict.fromkeys(("kmh", "kph", "kmh1", "kmhr"), ("km/h", 1.0)) | {"mph": ("mph", 1.0)}
_SPEEDS |= {"ms": ("m/s", 1.0), "ms1": ("m/s", 1.0), "mmin": ("m/min", 1.0)}
_FLOWS = dict.fromkeys(("lmin", "lmin1", "mlmin", "mlmin1", "l", "ml", "btps", "stpd"), AS_GIVEN)
PER_KILO, LAP_TIME, PACE = "ml/kg/min", "s a lap", "s a km"
_RELATIVE = dict.fromkeys(("kg", "mlkgmin", "mlminkg", "kgmlkgmin", "kgmlminkg"), (PER_KILO, 1.0))
_SECONDS = ("s", "sec", "secs", "seconds", "mmss", "hhmmss", "hmmss", "minsec", "slap")


class Channel(NamedTuple):
    title: str  # for messages
    names: str  # where several columns fit, the earlier name wins
    units: dict[str, Unit]  # by their letters and digits
    low: float = 0.0
    high: float = 0.0  # 0 for text
    usual: Unit = AS_GIVEN


_PULSE = (
    "heart rate, heartrate, hr, pulse, pulse rate, hf, herzfrequenz, puls, fc, bpm, 심박수, 心率"
)
_MAXIMUM = (
    "max heart rate, maximum heart rate, maximal heart rate, heart rate max, hrmax, hr max, "
    "max hr, maxhr, maxheartrate, max pulse, maximum pulse, hfmax, hf max"
)
_LACTATE = "lactate, blood lactate, la, bla, lac, lact, laktat, lactaat, lactic acid, 젖산, 血乳酸"
_MMOL = dict.fromkeys(("mmoll", "mmoll1", "mmol", "mm"), ("mmol/L", 1.0))
CHANNELS = {
    "pulse": Channel("the pulse", _PULSE, _BPM, 25, 250),
    "lactate": Channel("lactate", _LACTATE, _MMOL | {"mgdl": ("mmol/L", 1 / 9.008)}, 0.1, 30),
    "vo2": Channel("VO2", "vo2, v o2, oxygen uptake, o2 uptake", _FLOWS | _RELATIVE, 0.01, 12_000),
    "vco2": Channel("VCO2", "vco2, v co2, co2 output", _FLOWS | _RELATIVE, 0.01, 12_000),
    "ve": Channel("ventilation", "ve, v e, ventilation, minute ventilation", _FLOWS, 0.1, 400),
    "power": Channel(
        "power",
        "power, power output, watts, watt, work rate, wr, leistung, load1, load2, load3",
        _WATTS,
        high=2500,
        usual=("W", 1.0),
    ),
    "lap": Channel(
        "the lap time",
        "lap time, laptime, rundenzeit, rondetijd",
        dict.fromkeys(_SECONDS, (LAP_TIME, 1.0)),
        5,
        600,
        (LAP_TIME, 1.0),
    ),
    "speed": Channel("speed", "speed, velocity, geschwindigkeit, v", _SPEEDS, high=1000),
    "pace": Channel("the pace", "pace", {"minkm": (PACE, 1.0)}, 60, 1800, (PACE, 1.0)),
    "load": Channel("intensity", "intensity, load, workload", _WATTS | _SPEEDS, high=2500),
    "time": Channel(
        "the time",
        "time, t, elapsed, elapsed time, zeit",
        dict.fromkeys(_SECONDS, AS_GIVEN) | {"min": ("", 60.0)},
        high=1e6,
    ),
    "maximum": Channel("the maximum pulse", _MAXIMUM, _BPM, 100, 250),
    "aerobic": Channel("the aerobic label", "aerobic threshold, aerobic, aet, vt1", _BPM, 60, 230),
    "anaerobic": Channel(
        "the anaerobic label", "anaerobic threshold, anaerobic, ant, vt2", _BPM, 60, 230
    ),
    "athlete": Channel(
        "", "athlete, athlete name, name, skater, subject, participant, athlete id, subject id", {}
    ),
    "test": Channel("", "test, test id, testid, test no, test number, id, session, visit", {}),
    "date": Channel("", "date, test date, datum", {}),
    "phase": Channel("", "phase, stage, step, stufe", {}),
}
INTENSITIES = ("power", "lap", "speed", "pace", "load")
LABELS = ("aerobic", "anaerobic")
_NAMES = {
    name: (key, rank)
    for key, channel in CHANNELS.items()
    for rank, name in enumerate(channel.names.split(", "))
}
_BRACKETED = re.compile(r"(.+?) ?[\[(](.*)[\])]")


class Column(NamedTuple):
    key: str
    rank: int
    unit: str  # as written; empty if the heading has none


def unit_key(unit: str) -> str:
    return words_of(unit).replace(" ", "")


def column_of(heading: str) -> Column | None:
    """From such as HR, Power (W), vo2_ml_min or [La-] mmol/L; but not VE/VO2."""
    words = words_of(heading).split()
    for count in range(min(len(words), 3), 0, -1):
        found, unit = _NAMES.get(" ".join(words[:count])), "".join(words[count:])
        if found and (not unit or unit in CHANNELS[found[0]].units):
            return Column(*found, unit)
    bracketed = _BRACKETED.fullmatch(heading)
    found = _NAMES.get(words_of(bracketed[1])) if bracketed else None
    return Column(*found, bracketed[2]) if found and bracketed else None
