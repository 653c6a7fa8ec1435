"""Good lab files for tests/fuzz.py to damage, in the form of its READERS."""

import json
from pathlib import Path

from game.athletes.lab.thresholds import assess_all
from game.readers.lab.reader import read_lab
from game.readers.source import open_source

CASES = Path(__file__).parent / "cases"
FORM_BESIDE = """Last name:,Velt,,Stufe,Last,HF,Laktat Ohr,Maito,Verein
First name:,Ada,,,W,1/min,mg/dL,,
Sex:,F,,Ruhe,0,70,8,0.4,Oslo
,,,1,100,110,9,0.5,
,,,2,130,123,Lo,0.7,
,,,3,160,136,11,0.6,
,,,4,190,149,16,0.9,
,,,5,220,162,25,0.8,
,,,6,250,175,41,1.1,
Name: Bo
lap time (s),lactate
12,1.0
11.5,1.1
11,1.6
10.5,2.9
10,5.5
"""
ACROSS = "速度 km/h,10,11,12,13,14\n心率,120,135,150,165,180\n血乳酸,1,1.2,1.8,3.1,6\n"


def _assess(path):
    for test in assess_all(read_lab(open_source(path)).records[:2], ""):
        json.dumps([test.as_dict, test.zone_words], allow_nan=False)


def _cases(*names):
    return [(Path(name).suffix, (CASES / name).read_bytes(), _assess) for name in names]


def _lab_columns():
    names = "pace_per_mile", "pace_decimal", "power_kpm", "cortex_P", "lactate_lo", "no_pulse"
    written = [(".csv", text.encode(), _assess) for text in (FORM_BESIDE, FORM_BESIDE, ACROSS)]
    return _cases(*(f"{name}.csv" for name in names)) + written


READERS = {
    "lab_columns": _lab_columns,
    "spreadsheet_xml": lambda: _cases("cortex_spreadsheetml.xml"),
    "zan": lambda: _cases("zan_export.dat"),
}
