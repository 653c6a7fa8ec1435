"""The units that labs write, and how each is converted to ours."""

import re
from typing import NamedTuple

from game.readers.lab.channels import CHANNELS, LABELS, LAP_TIME, PACE, PER_KILO
from game.readers.lab.words import parts_of, translated
from game.readers.units import CLOCK, SECONDS_IN

KPM_A_MINUTE = 9.80665 / 60  # W
MG_A_DECILITRE = 1 / 9.008  # mmol/L of lactate
MILE = 1609.344  # m
LITRES = "L/min"


class Unit(NamedTuple):
    key: str  # the channel: a load in km/h is a speed
    shown: str
    factor: float | None = 1.0  # None where only the values' size tells seconds from minutes
    clock: float | None = None  # the factor for a cell such as 4:30, in seconds
    doubtful: bool = False  # whether 4.30 could mean 4:30


def _unit_table(key: str, shown: str, factors: dict[str, float]) -> dict[str, Unit]:
    """Maps each spelling to its unit. A key of `factors` lists spellings, separated by spaces."""
    clock = 1.0 if key in ("time", "lap") else None
    pairs = ((word, factor) for words, factor in factors.items() for word in words.split())
    return {spelling: Unit(key, shown, factor, clock) for spelling, factor in pairs}


_SECONDS = {"clock": 1.0, **SECONDS_IN}
_FLOWS = {"lmin l": 1.0, "mlmin ml": 0.001, "ls": 60.0, "mls": 0.06, "lh": 1 / 60}
_BY_MASS = {"kg mlkg mlkgmin mlminkg": 1.0}
_BY_THE_LAP = _unit_table("lap", LAP_TIME, {"slap clocklap": 1, "minlap": 60})
_PULSE = {"bpm min bmin beats beatsmin smin spm ppm": 1.0}
_LACTATE = {"mmoll mmol mm meql": 1, "mgdl mgpercent mg100ml": MG_A_DECILITRE}
_LACTATE |= {"mgl": MG_A_DECILITRE / 10, "μmoll umoll": 0.001}
_UNITS = {
    **{key: _unit_table(key, "bpm", _PULSE) for key in ("pulse", "maximum", *LABELS)},
    "lactate": _unit_table("lactate", "mmol/L", _LACTATE),
    "vo2": _unit_table("vo2", LITRES, _FLOWS) | _unit_table("vo2", PER_KILO, _BY_MASS),
    "vco2": _unit_table("vco2", LITRES, _FLOWS) | _unit_table("vco2", PER_KILO, _BY_MASS),
    "ve": _unit_table("ve", LITRES, _FLOWS),
    "power": _unit_table("power", "W", {"w js": 1, "kw": 1000, "kpms kgms": 60 * KPM_A_MINUTE})
    | _unit_table("power", "W", {"kpmmin kgmmin kgfmmin kpm kgm": KPM_A_MINUTE})
    | _unit_table("power", "W/kg", {"wkg kg": 1}),
    "lap": _unit_table("lap", LAP_TIME, _SECONDS) | _BY_THE_LAP,
    "speed": _BY_THE_LAP
    | _unit_table("speed", "km/h", {"kmh kph kmph": 1})
    | _unit_table("speed", "mph", {"mph mih": 1})
    | _unit_table("speed", "m/s", {"ms mps": 1})
    | _unit_table("speed", "m/min", {"mmin": 1}),
    "load": _unit_table("load", "%", {"percent": 1}) | _BY_THE_LAP,
    "time": _unit_table("time", "s", _SECONDS),
}
_PACE = re.compile(r"(decimal)?(s|min|clock)?(?:([1-9]\d{0,4})?(km|mi|m))?")
_CLOCK = re.compile(rf"^{CLOCK}(?=$|lap$|[1-9]|km$|mi$)")
_METRES = {"km": 1000, "mi": MILE, "m": 1}
# A heading may have another channel's unit. Tempo is a time in Italian, and a speed in German.
_OTHER_CHANNELS = {
    "load": ("power", "speed", "pace"),
    "speed": ("pace",),
    "pace": ("speed",),
    "time": ("speed", "pace"),
}
_USUAL = {"power": "w", "lap": "s", "time": "s", "pace": "km"}


def unit_of(key: str, written: str) -> Unit | None:
    """Returns None if the channel has no such unit. If none is written, the usual one is taken."""
    spelling = _spelling(written)
    if not written or (not spelling and is_qualifier(written)):
        spelling = _USUAL.get(key, "")
        if not spelling:
            return Unit(key, "")
    if key == "time" and spelling == "ms" and "/" in written:
        key = "speed"
    for other in (key, *_OTHER_CHANNELS.get(key, ())):
        if other == "pace":
            unit = _pace(spelling, needs_distance=key != "pace")
        else:
            unit = _UNITS.get(other, {}).get(spelling)
        if unit and not (key == "load" and spelling == "kg"):  # kg is the weight on a brake
            return unit
    return None


def is_unit(written: str) -> bool:
    """Whether it is a unit of any channel."""
    return bool(_spelling(written)) and any(unit_of(key, written) for key in CHANNELS)


def is_qualifier(text: str) -> bool:
    return set(translated(parts_of(text), "lab word")) == {"qualifier"}


def names_distance(written: str) -> bool:
    return bool(_pace(_spelling(written), needs_distance=True))


def _spelling(written: str) -> str:
    """Normalises a unit: ml·kg-1·min-1 STPD becomes mlkgmin, and mm:ss/km becomes clockkm."""
    words = translated(parts_of(written), "lab unit")
    spelling = "".join(w for w in words if w not in ("per", "1") and not is_qualifier(w))
    return _CLOCK.sub("clock", spelling, count=1)


def _pace(spelling: str, needs_distance: bool) -> Unit | None:
    found = _PACE.fullmatch(spelling)
    if not spelling or not found:
        return None
    decimal, time, count, length = found.groups()
    if (needs_distance and not length) or (length == "m" and not count):
        return None
    each_km = 1000 / (int(count or 1) * _METRES[length or "km"])
    factor = {"s": each_km, "min": 60 * each_km}.get(time)
    return Unit("pace", PACE, factor, each_km, doubtful=not decimal and time != "s")
