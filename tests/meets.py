"""Invented meets, written as sheets under any headings."""

import csv
import io
import itertools
import random
from dataclasses import dataclass

COLUMNS = ("sex", "round", "heat", "lane", "name", "club", "place", "result", "mark")
# For each language, a heading for each of COLUMNS, and then for a lap, its number and its time.
HEADINGS = {
    "en": "Sex|Round|Heat|Lane|Name|Club|Place|Result|Status|Lap {}|Lap|Lap time",
    "renamed": "GENDER|stage|race_no|Start Pos.|skaterName|Team|Rank|Final Time (s)|Qual.|"
    "time_lap{}|lap #|Split time",
    "fr": "Sexe|Manche|Vague|Couloir|Patineur|Équipe|Rang|Temps|Statut|Tour {}|Tour|Temps au tour",
    "nl": "Geslacht|Fase|Rit|Baan|Naam|Vereniging|Plaats|Eindtijd|Opmerking|"
    "Ronde {}|Ronde|Rondetijd",
    "de": "Geschlecht|Durchgang|Lauf|Bahn|Name|Verein|Platz|Zeit|Bemerkung|"
    "{}. Runde|Runde|Rundenzeit",
    "it": "Sesso|Turno|Batteria|Corsia|Atleta|Società|Posto|Tempo|Note|Giro {}|Giro|Tempo sul giro",
    "ko": "성별|라운드|조|레인|이름|소속|순위|기록|비고|{}바퀴|바퀴|랩타임",
    "zh": "性别|轮次|组次|道次|姓名|单位|名次|成绩|备注|第{}圈|圈数|圈速",
    "ja": "性別|ラウンド|組|レーン|氏名|所属|順位|記録|備考|{}周目|周回|ラップタイム",
}
UNKNOWN = "Płeć|Etap|Bieg|Tor|Zawodnik|Klub|Miejsce|Wynik|Uwagi|Okrążenie {}|Okr|Międzyczas"
MEANINGS = (*COLUMNS, "lap {}", "lap", "lap time")
GIVEN, FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), ("Velt", "Quill", "Marrow", "Fenn", "Lark")


@dataclass
class Start:
    race: tuple
    lane: int
    name: str
    laps: list
    status: str = "finished"
    place: int | None = None
    time: float | None = None
    mark: str | None = None

    @property
    def outcome(self):
        return self.lane, self.name, self.place, self.time, self.status, self.mark, len(self.laps)


def invent_meet(chance):
    names = [" ".join(pair) for pair in itertools.product(GIVEN, FAMILY)]
    keys = itertools.product("WM"[: chance.randint(1, 2)], ("Heats", "Semifinals"), (1, 2))
    return [
        _race(key, chance.sample(names, chance.randint(3, 6)), chance)
        for key in keys
        if key[1:] == ("Heats", 1) or chance.random() < 0.5
    ]


def _race(key, names, chance):
    starts = []
    for lane, name in enumerate(names, 1):
        laps = [round(chance.gauss(mean, 0.15), 2) for mean in (7.4, 9.2, 8.9, 9.0, 9.2)]
        fate = chance.choices(("timed", "PEN", "YC", "DNF", "DNS", "ADV"), (20, 2, 1, 1, 1, 1))[0]
        start = Start(key, lane, name, laps)
        if lane == 1 or fate == "timed":
            start.time = round(sum(laps) + lane / 1000, 3)
        elif fate == "ADV":
            start.laps, start.mark = laps[:2], "ADV"
        else:
            start.status, start.mark = ("PEN", "YC") if fate == "YC" else (fate, None)
            start.laps = laps[: {"DNF": 3, "DNS": 0}.get(fate, 5)]
        starts.append(start)
    finishers = sorted((s for s in starts if s.status == "finished"), key=lambda s: s.time or 99)
    for place, start in enumerate(finishers, 1):
        start.place, start.mark = place, start.mark or {1: "Q", 3: "q"}.get(place)
    return sorted(starts, key=lambda s: s.place or 9) if chance.random() < 0.5 else starts


def _cells(start, marks_in_result):
    result = f"{start.time:.3f}" if start.time else "No time" if start.place else ""
    mark = start.mark or ("" if start.place else start.status)
    if not start.place and marks_in_result:
        result, mark = mark, ""
    club = ("Northpond", "Southpond", "Westmere")[len(start.name) % 3]
    return [*start.race, start.lane, start.name, club, start.place or "", result, mark]


def sheet_of(meet, chance, unknown):
    """The text, and the meaning of each heading that is not known. `unknown` is their share."""
    known = HEADINGS[chance.choice(list(HEADINGS))].split("|")
    words = [
        other if chance.random() < unknown else own
        for own, other in zip(known, UNKNOWN.split("|"), strict=True)
    ]
    long, elapsed, marks_in_result = (chance.random() < share for share in (0.3, 0.4, 0.5))
    lap_columns = [(words[9].format(n), f"lap {n}") for n in range(1, 6)]
    columns = list(zip(words, MEANINGS, strict=True))
    columns = columns[:9] + (columns[10:] if long else lap_columns)
    rows = []
    for start in (start for race in meet for start in race):
        times = [f"{t:.2f}" for t in (itertools.accumulate(start.laps) if elapsed else start.laps)]
        cells = _cells(start, marks_in_result)
        if long:
            rows += [[*cells, n, time] for n, time in enumerate(times or [""], 1)]
        else:
            rows.append([*cells, *times, *[""] * (5 - len(times))])
    order = list(range(len(columns)))
    if chance.random() < 0.7:
        chance.shuffle(order)
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",;\t")).writerows(
        [row[n] for n in order] for row in ([heading for heading, _ in columns], *rows)
    )
    stems = [word.removesuffix("{}") for word in UNKNOWN.split("|")]
    return text.getvalue(), {h: m for h, m in columns if h.rstrip("12345") in stems}


def invented_sheet(seed, unknown):
    chance = random.Random(seed)
    meet = invent_meet(chance)
    return meet, *sheet_of(meet, chance, unknown)
