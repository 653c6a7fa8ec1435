"""A lab's columns come back right, or named in a message; never wrong in silence."""

import random

import numpy as np
import pytest

from game.athletes.lab.thresholds import assess
from game.readers import spreadsheet_xml, zan
from game.readers.lab.headings import heading_of
from game.readers.lab.reader import measured_in, read_lab
from game.readers.source import Answers, Source, UnclearColumns
from game.readers.tables import Table, table_of_text
from game.sport.athlete import Athlete
from game.support.errors import UserError
from tests import lab

POWER = np.arange(100, 281, 30)
PULSE = np.array([110, 123, 136, 149, 162, 175, 188])
LACTATE = np.array([1.0, 1.0, 1.2, 1.8, 2.8, 4.6, 8.0])
CLEAN = {"power": POWER, "hr": PULSE, "lactate": LACTATE}


def csv_of(columns):
    return lab.as_csv(",".join(columns), zip(*columns.values(), strict=True))


def reading(*texts, told=None):
    tables = [Table(f"Sheet{n}", table_of_text(t, "text").rows) for n, t in enumerate(texts, 1)]
    meanings = {heading.casefold(): meaning for heading, meaning in (told or {}).items()}
    return read_lab(Source("text", "text", tables, answers=Answers(meanings=meanings)))


@pytest.mark.parametrize(
    ("key", "headings"),
    [
        ("pulse", "Fréquence cardiaque (batt/min)|HF [S/min]|평균 심박수(회/분)|Heart rate (HR)"),
        ("pulse", "心率(次/分)|心拍数|Puls / Heart rate|HR at end of stage|heartRate|avg_hr_bpm"),
        (
            "lactate",
            "Lactate conc.|Blood lactate capillary|[La-] mmol/L|血中乳酸濃度|Lattato ematico",
        ),
        (
            "lactate",
            "Lactate (earlobe)|Lactate 3 min|혈중 젖산 농도|Lactate (mmol·L⁻¹)|Taux de lactate",
        ),
        ("vo2", "V'O2|V̇O₂ (ml·kg-1·min-1)|VO2/kg|vo2_ml_min|VO2 (STPD)|摄氧量"),
        ("power", "P|Vermogen|W|Average watts|功率(瓦)"),
        ("speed", "km/h|v [m/s]|Snelheid (km/u)"),
        ("maximum", "HRmax|FC max|최대 심박수"),
        (None, "VE/VO2|ve_vco2|HR reserve|VO2/HR|%HRmax|% VO2|VO2max|O2 pulse|P Syst|V1|P(A-a)O2"),
        (None, "Lactate threshold|Resting HR|心率储备|Lactate/VO2|HR at VT1|Date of birth|VO2/W"),
    ],
)
def test_headings(key, headings):
    read = {heading: heading_of(heading) for heading in headings.split("|")}
    assert {h: own.key if own.sure else None for h, own in read.items()} == dict.fromkeys(read, key)


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("t (hh:mm:ss.z)", "00:03:00,0", "time", 180),
        ("Time [h:mm:ss,ms]", "0:08:36.250", "time", 516.25),
        ("Time (mm:ss.ff)", "03:00.50", "time", 180.5),
        ("Pace (s/lap)", "11.5", "lap", 11.5),
        ("Pace (sec per lap)", "11.5", "lap", 11.5),
        ("Tempo (s/Runde)", "11.5", "lap", 11.5),
        ("Speed (mm:ss/lap)", "0:11.5", "lap", 11.5),
        ("power (kW)", "0.25", "power", 250),
        ("Load [kgm/min]", "612", "power", 100),
        ("load", "612 kpm/min", "power", 100),
        ("pace /500m", "1:52.5", "pace", 225),
        ("pace/500m (min:s)", "2:00", "pace", 240),
        ("Pace per mile", "8:03", "pace", 300.1),
        ("speed (min/km)", "4'30\"", "pace", 270),
        ("pace (s/km)", "270", "pace", 270),
        ("Tempo (km/h)", "12", "speed", 12),
        ("lap time (ms)", "9500", "lap", 9.5),
        ("VE (mL/min)", "45000", "ve", 45),
        ("VO2 (L/s)", "0.05", "vo2", 3),
    ],
)
def test_units_are_converted(heading, cell, key, value):
    (record,) = reading(csv_of({"hr": PULSE, "lactate": LACTATE, heading: [cell] * 7})).records
    assert record.values[key] == pytest.approx([value] * 7, abs=0.05)


@pytest.mark.parametrize("name", ["power", "speed", "pace", "lap time", "load", "hr", "ve", "time"])
@pytest.mark.parametrize("place", ["heading", "row", "told"])
def test_an_unknown_unit_is_refused_by_name(name, place):
    heading = {"heading": f"{name} (zorks)", "row": name, "told": "X (zorks)"}[place]
    units = "\n,,zorks" if place == "row" else ""
    text = lab.as_csv(f"vo2,lactate,{heading}{units}", zip(POWER * 12, LACTATE, PULSE, strict=True))
    with pytest.raises(UnclearColumns, match="the unit 'zorks' is not known"):
        reading(text, told={heading: name} if place == "told" else None)


def test_a_second_row_of_headings_is_no_row_of_units():
    (record,) = reading("Leistung,Puls,Laktat\n" + csv_of(CLEAN)).records
    assert record.values["pulse"].tolist() == PULSE.tolist()


def test_a_pace_that_may_be_minutes_and_seconds_is_asked_about():
    text = csv_of({"pace": [6, 5.3, 5, 4.45, 4.3, 4.15, 4], "hr": PULSE, "lactate": LACTATE})
    with pytest.raises(UnclearColumns, match="or decimal minutes"):
        reading(text)
    (record,) = reading(text, told={"pace": "pace (decimal min/1000 m)"}).records
    assert record.values["pace"][1] == 318


def test_two_columns_that_agree_are_one_channel():
    more = {"La (mg/dL)": (LACTATE * 9.008).round(), "W/kg": POWER / 70, "RPE": range(7, 14)}
    read = reading(csv_of(more | CLEAN))
    assert read.records[0].values["power"].tolist() == POWER.tolist()
    assert [column.meaning for column in read.columns].count("lactate") == 1
    assert not read.remarks


def test_unknown_headings_are_shown_and_can_be_told():
    text = "Testi\n" + csv_of({"Teho (kpm/min)": POWER * 6.118, "Syke": PULSE, "Maito": LACTATE})
    with pytest.raises(UnclearColumns, match=r"'Syke', 'Maito'.*--column") as raised:
        reading(text)
    assert raised.value.columns[1] == ("Syke", None, "110, 123, 136")
    told = {"Teho (kpm/min)": "power", "Syke": "heart rate", "Maito": "Laktat"}
    assert reading(text, told=told).records[0].values["power"] == pytest.approx(POWER, abs=0.1)
    assert not measured_in([table_of_text(text, "")])
    assert measured_in([table_of_text(text, "")], told.get) == {"pulse", "lactate"}


@pytest.mark.parametrize("heading", ["Teho", "Target power", "Stufe", "Tempo"])
def test_what_may_be_the_missing_intensity_is_named(heading):
    (remark,) = reading(csv_of({heading: POWER, "hr": PULSE, "lactate": LACTATE})).remarks
    assert f'--column "{heading}=' in remark


@pytest.mark.parametrize("heading", ["Maito", "Peak lactate", "x (mmol/L)"])
def test_what_looks_like_the_missing_lactate_is_asked_about(heading):
    with pytest.raises(UnclearColumns, match="looks like lactate"):
        reading(csv_of({"power": POWER, "hr": PULSE, heading: LACTATE, "HRmax": [200] * 7}))


def test_a_second_header_is_never_passed_over():
    swapped = csv_of({"hr": PULSE + 1, "power": POWER, "lactate": LACTATE})
    first, second = reading(f"Name: Ada\n{csv_of(CLEAN)}Name: Bo\n{swapped}").records
    assert (first.athlete, second.athlete, second.values["pulse"][0]) == ("Ada", "Bo", 111)
    strange = swapped.replace("hr,power,lactate", "Syke,Teho,Maito")
    for texts in ([csv_of(CLEAN) + strange], [strange + csv_of(CLEAN)], [csv_of(CLEAN), strange]):
        (record,) = reading(*texts).records
        assert len(record.rows) == 7
        assert "'Syke', 'Teho', 'Maito'" in record.remarks[0]


def test_namesakes_are_two_athletes():
    twice = {heading: [*cells, *cells] for heading, cells in CLEAN.items()}
    people = {"Nom": ["Velt"] * 14, "Prénom": ["Ada"] * 14, "Sexe": ["F"] * 14}
    records = reading(csv_of(people | {"Club": ["Oslo", *[""] * 6] + ["Bern"] * 7} | twice)).records
    assert [record.who for record in records] == [
        Athlete(name="Ada Velt", club=club, sex="female") for club in ("Oslo", "Bern")
    ]
    assert records[0].id != records[1].id
    with pytest.raises(UnclearColumns, match=r"'Seura'.*tell several tests"):
        reading(
            csv_of({"Seura": ["Oslo", "Bern"] * 7} | {h: np.repeat(c, 2) for h, c in CLEAN.items()})
        )


def test_a_form_names_the_athlete():
    form = ["Last name:,Velt", "First name:,Ada", "Sex:,F", "Age:,17", *[","] * 4]
    beside = "\n".join(map(",,".join, zip(form, csv_of(CLEAN).splitlines(), strict=True)))
    for text in (
        beside,
        "Name,,Velt\nVorname,,Ada\nGeschlecht,,weiblich\n" + csv_of(CLEAN),
        "Athlete: Ada Velt,Sex: F\n" + csv_of(CLEAN),
        "Name,Sex,Age\nAda Velt,F,17\n" + csv_of(CLEAN),
    ):
        read = reading(text)
        assert read.records[0].who == Athlete(name="Ada Velt", sex="female")
        assert [column.heading for column in read.columns] == [*CLEAN]


def test_rest_is_rest_under_any_heading():
    rows = [
        ("Ruhe", 50, 70, 0.8),
        *(("Belastung", *row) for row in zip(*CLEAN.values(), strict=True)),
    ]
    (record,) = reading(lab.as_csv("Abschnitt,power,hr,lactate", rows)).records
    assert assess(record).exercise.resting_lactate == 0.8


# For each channel: headings that are known, headings that are not, and units with their factors.
SPELLINGS = {
    "power": (
        "Power|Puissance|Vermogen|Leistung|Potenza|파워|功率|パワー|P|Load|Mean power",
        "Teho|Moc|x1|Power zq|Ergo",
        {"W": 1, "kW": 0.001, "kpm/min": 6.1183, "hp": 1 / 745.7, "kcal/h": 0.86},
    ),
    "pulse": (
        "HR|FC|Hartslag|Herzfrequenz|Frequenza cardiaca|심박수|心率|心拍数|HR avg",
        "Syke|Tętno|x2|HR strap|ЧСС",
        {"bpm": 1, "1/min": 1, "Hz": 1 / 60, "per 10 s": 1 / 6, "% max": 0.5},
    ),
    "lactate": (
        "La|Lactatémie|Lactaat|Laktat|Lattato|젖산|血乳酸|血中乳酸濃度|Blood lactate conc.",
        "Maito|Mleczan|x3|Lactate zq|Лактат",
        {"mmol/L": 1, "mM": 1, "mg/dL": 9.008, "g/L": 0.09, "oz/gal": 0.012},
    ),
}


def disguised(chance, values):
    """The heading and the cells of each channel, and whether all names and units are known."""
    place = chance.choice(("{} ({})", "{} [{}]", "{} {}", "row", "cells"))
    columns, plain = {}, True
    for key in chance.sample([*SPELLINGS], 3):
        known, unknown, units = SPELLINGS[key]
        name = chance.choice((unknown if chance.random() < 0.2 else known).split("|"))
        plain &= name in known.split("|")
        name = chance.choice((name, name.upper(), name.lower().replace(" ", "_")))
        unit = chance.choice(["", "", *[*units][:3] * 2, *units])
        plain &= unit not in [*units][3 if key != "pulse" else 2 :]
        cells = [f"{value * units.get(unit, 1):.5g}" for value in values[key]]
        if place == "row":
            cells.insert(0, unit)
        elif place == "cells":
            cells = [f"{cell} {unit}" for cell in cells]
        columns[key] = place.format(name, unit) if unit and "{" in place else name, cells
    return columns, plain


def test_a_disguised_step_test_is_right_or_its_column_is_named():
    right = 0
    for seed in range(600):
        chance = random.Random(seed)
        stages = lab.step_test(np.random.default_rng(seed), chance.randint(180, 205))
        values = dict(zip(SPELLINGS, np.transpose(stages), strict=False))
        columns, plain = disguised(chance, values)
        rows = [[heading, *cells] for heading, cells in columns.values()]
        rows = rows if chance.random() < 0.15 else zip(*rows, strict=True)
        text = lab.as_csv(chance.choice(("", "Step test")), rows)
        try:
            (record,) = reading(text).records
        except UnclearColumns as unclear:
            assert not plain, text
            assert any(f"'{heading}'" in str(unclear) for heading, _ in columns.values()), text
            continue
        read = record.values | {"power": record.values.get(record.intensity, np.nan)}
        wrong = [
            heading
            for key, (heading, _) in columns.items()
            if not np.allclose(read.get(key, np.nan), values[key], 0.001)
        ]
        assert all(f"'{heading}'" in " ".join(record.remarks) for heading in wrong), text
        assert not (plain and wrong), text
        right += not wrong
    assert right > 100


def workbook(rows):
    names = f'xmlns="{spreadsheet_xml.NAMESPACE}" xmlns:ss="{spreadsheet_xml.NAMESPACE}"'
    return f'<Workbook {names}><Worksheet ss:Name="A"><Table>{rows}</Table></Worksheet></Workbook>'


def test_an_xml_workbook_keeps_its_gaps():
    rows = """<Row ss:Index="3"><Cell ss:MergeAcross="1"><Data>a</Data></Cell><Cell><Data>b</Data>
    </Cell><Cell ss:Index="5"><Data ss:Type="DateTime">1899-12-31T00:01:10.000</Data></Cell>
    </Row>"""
    (table,) = spreadsheet_xml.tables_in(workbook(rows), "x")
    assert table.rows == [(3, ["a", "", "b", "", "00:01:10"])]


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (
            spreadsheet_xml,
            workbook('<Row><Cell ss:Index="99999"><Data>a</Data></Cell></Row>'),
            "limit",
        ),
        (spreadsheet_xml, workbook('<Row ss:Index="999999999"/>'), "ss:Index"),
        (spreadsheet_xml, workbook("<Row>"), "damaged"),
        (spreadsheet_xml, '<!DOCTYPE a [<!ENTITY b "c">]>' + workbook(""), "document type"),
        (zan, "[parameter]\nP=1,0,HR\n[Data]\n", "line 2: a parameter"),
        (zan, "[parameter]\nP=1,1,HR\n[Data]\nB1=1,70,3\n", "line 4: has 2 values"),
    ],
)
def test_a_damaged_export_is_refused(reader, text, cause):
    with pytest.raises(UserError, match=cause):
        reader.tables_in(text, "x")
    assert reader.tables_in(csv_of(CLEAN), "x") is None
