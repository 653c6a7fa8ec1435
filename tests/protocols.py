"""Races printed as meets publish them: PDF protocols in three layouts, and a web page."""

import html
import itertools

from fpdf import FPDF

from game.support import paths

SEXES = {"female": "Women", "male": "Men", None: ""}


def clock(seconds, minutes=True):
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    if whole < 60 and not minutes:
        return f"{whole}.{thousandths:03}"
    return f"{whole // 60}:{whole % 60:02}.{thousandths:03}"


def outcome(result, minutes=True):
    if result.status != "finished":
        return result.mark if result.mark in ("YC", "RC") else result.status
    return clock(result.time, minutes) if result.time else "No Time"


def mark(result):
    return "" if result.mark in (None, "YC", "RC") else result.mark


def team(result):
    return result.who.club or result.who.nation


def event(race):
    """Such as 500 (2), and what follows the distance."""
    repeat = "".join(race.facts.event.partition("(")[1:])
    return f"{repeat} {'Relay' * race.facts.relay}".strip()


def by_meet(races):
    meets = itertools.groupby(races, lambda race: (race.facts.competition, race.facts.date))
    return [(*meet, list(own)) for meet, own in meets]


def by_round(races):
    def key(race):
        return race.distance, race.facts.event, race.facts.sex, race.facts.round

    return [list(own) for _, own in itertools.groupby(races, key)]


class Paper(FPDF):
    def __init__(self, orientation="P", size=9):
        super().__init__(orientation, "pt")
        self.add_font("Inter", fname=paths.ASSETS / "fonts" / "Inter-Medium.ttf")
        self.set_font("Inter", size=size)
        self.set_auto_page_break(False)
        self.top, self.foot, self.at = [], "", 0

    def page_break(self):
        self.add_page()
        self.text(40, self.h - 25, self.foot)
        self.text(self.w - 100, self.h - 25, f"Page {self.page}")
        self.at = 30
        for line in self.top:
            self.line_of((self.w / 2, "C", line))
        self.at += 10

    def line_of(self, *cells, again=None):
        """Each cell is where it is anchored, how, and its text. `again` heads a new page."""
        if self.at > self.h - 60:
            self.page_break()
            if again:
                self.line_of(*again)
        self.at += 1.45 * self.font_size
        for x, anchor, text in cells:
            shift = {"L": 0, "C": 0.5, "R": 1}[anchor] * self.get_string_width(str(text))
            if text:
                self.text(x - shift, self.at, str(text))


def club_protocol(races):
    """As a club's software prints it: a cover, a list of skaters and rankings, and then the races,
    whose places have no heading. Pages break anywhere."""
    paper = Paper()
    paper.foot = "Printed: 12/24/2026 5:03 PM"
    for meet, day, own in by_meet(races):
        paper.top = [meet, "Short Track", f"{day:%B} {day.day}, {day.year}", "Official Protocol"]
        paper.page_break()
        people = {(r.name, team(r)): r.who for race in own for r in race.results}
        helmets = {person: 100 + n for n, person in enumerate(people)}
        paper.top = [meet, "SKATER LIST"]
        paper.page_break()
        xs = 40, 80, 260, 310, 370, 440
        header = [
            *zip(xs, "LLLLLL", ("#", "Name", "Status", "Gender", "Division", "Club"), strict=True)
        ]
        paper.line_of(*header)
        for (name, club), who in people.items():
            cells = helmets[name, club], name, "JR A", (who.sex or "").title(), "Open", club
            paper.line_of(*zip(xs, "LLLLLL", cells, strict=True), again=header)
        paper.top = [meet, "Time Classification"]
        paper.page_break()
        paper.line_of((40, "L", f"{own[0].distance} Meters"))
        xs = 40, 80, 150, 400
        paper.line_of(*zip(xs, "LLLL", ("", "Skater #", "Name", "Time"), strict=True))
        timed = (r for race in by_round(own)[0] for r in race.results if r.time)
        for place, r in enumerate(sorted(timed, key=lambda r: r.time), 1):
            cells = place, helmets[r.name, team(r)], r.name, clock(r.time)
            paper.line_of(*zip(xs, "LLLL", cells, strict=True))
        paper.top = [meet, "All Races", "RESULTS"]
        paper.page_break()
        for number, heats in enumerate(by_round(own), 1):
            facts = heats[0].facts
            whose = f"Open {SEXES[facts.sex]}".strip()
            title = " ".join(
                f"{whose}'s {heats[0].distance} {event(heats[0])} {facts.round}".split()
            )
            paper.line_of()
            paper.line_of((50, "L", "Group A"), (300, "C", title), (490, "L", f"Event #{number}"))
            for race in heats:
                heat = f"Heat {race.facts.heat} of {len(heats)}"
                paper.line_of((50, "L", heat), (490, "L", f"Race #{number}{race.facts.heat:0>2}"))
                xs = 40, 80, 120, 300, 430, 510
                paper.line_of(
                    *zip(
                        xs, "LLLLLL", ("", "#", "Name", "Affiliation", "Time", "Qual."), strict=True
                    )
                )
                for r in race.results:
                    cells = r.place, helmets[r.name, team(r)], r.name, team(r), outcome(r), mark(r)
                    paper.line_of(*zip(xs, "LLLLLL", cells, strict=True))
                paper.line_of()
    return paper


def timing_protocol(races):
    """As a timing company prints it: on its side, with lanes and splits, numbers set right and
    headings in the middle, and the event and the header again on each page."""
    paper = Paper("L", 6.5)
    for meet, day, own in by_meet(races):
        for heats in by_round(own):
            first = heats[0]
            title = (
                f"{SEXES[first.facts.sex]} {first.distance}m{event(first)} - {first.facts.round}"
            )
            paper.top = [meet, f"{day:%d.%m.%Y}", title]
            paper.page_break()
            count = max(len(r.splits) for race in heats for r in race.results)
            paper.set_font(size=min(6.5, 100 / max(count, 1)))
            splits = [(340 + n * 480 / count, n) for n in range(1, count + 1)]
            xs = 45, 80, 90, 215, 245, 310, 320
            headings = "Rank", "Start Pos.", "Name", "ISU ID", "Member", "Result", "Qual."
            header = [(38, "C", "Rank"), (68, "C", "Start Pos."), (130, "C", "Name")]
            header += [*zip(xs[3:], "CLRL", headings[3:], strict=True)]
            header += [(x, "R", f"Lap {n}") for x, n in splits]
            for race in heats:
                paper.line_of()
                paper.line_of((30, "L", f"Heat {race.facts.heat}"))
                paper.line_of(*header)
                for r in race.results:
                    cells = r.place, r.lane, r.name, r.who.id, team(r), outcome(r, False), mark(r)
                    times = zip(splits, r.splits, strict=False)
                    paper.line_of(
                        *zip(xs, "RRLCLRL", cells, strict=True),
                        *((x, "R", clock(time, False)) for (x, _), time in times),
                        again=header,
                    )
            paper.set_font(size=6.5)
    return paper


def compact_protocol(races):
    """Two heats beside each other, with commas for points, and each round on its own line."""
    paper = Paper(size=7)
    xs = 0, 15, 35, 150, 225, 232
    for meet, day, own in by_meet(races):
        paper.top = [f"{meet}, {day.day} {day:%B %Y}"]
        paper.page_break()
        for heats in by_round(own):
            first = heats[0]
            if paper.at > paper.h - 220:
                paper.page_break()
            paper.line_of((30, "L", f"{first.distance} m {event(first)} {SEXES[first.facts.sex]}"))
            paper.line_of((30, "L", first.facts.round))
            for pair in (heats[n : n + 2] for n in range(0, len(heats), 2)):
                if paper.at > paper.h - 200:
                    paper.page_break()
                halves = [
                    [
                        [f"Race {race.facts.heat}"],
                        ["Pl.", "Lane", "Skater", "Nation", "Time", "Q"],
                        *(
                            [
                                r.place,
                                r.lane,
                                r.name,
                                team(r),
                                outcome(r).replace(".", ","),
                                mark(r),
                            ]
                            for r in race.results
                        ),
                    ]
                    for race in pair
                ]
                for lines in itertools.zip_longest(*halves, fillvalue=()):
                    paper.line_of(
                        *(
                            (left + x, anchor, cell)
                            for left, line in zip((30, 310), lines, strict=False)
                            for x, anchor, cell in zip(xs, "LLLLRL", line, strict=False)
                        )
                    )
                paper.line_of()
    return paper


LAYOUTS = {"club": club_protocol, "timing": timing_protocol, "compact": compact_protocol}


def web_page(races):
    lines = ["<!DOCTYPE html><meta charset=utf-8><title>Results</title>"]
    lines.append("<div><a href=a>Men 3000 m</a> | <a href=b>Overall classification</a></div>")
    for meet, day, own in by_meet(races):
        lines.append(f"<h1>{html.escape(meet)}</h1><p>{day}")
        for heats in by_round(own):
            first = heats[0]
            lines.append(f"<h2>{SEXES[first.facts.sex]} {first.distance} m {event(first)}</h2>")
            lines.append(f"<h3>{first.facts.round}</h3>")
            for race in heats:
                lines.append(f"<h4>Heat {race.facts.heat}</h4><table><thead>")
                lines.append(
                    "<tr><th>Place<th>Start Pos.<th>Name<th>Member<th>Result<th>Qual.</thead>"
                )
                for r in race.results:
                    name = f"<a href=skater>{html.escape(r.name)}</a>"
                    cells = r.place or "", r.lane, name, team(r), outcome(r, False), mark(r)
                    lines.append("<tr>" + "".join(f"<td>{cell}" for cell in cells))
                lines.append("</table>")
    return "\n".join(lines)


def told_of(races, lanes=True, splits=False):
    """What a protocol says of each, for comparing."""
    return [
        (
            *(race.facts.competition, race.facts.date, race.distance, race.facts.sex),
            *(event(race).replace(" ", ""), race.facts.round, race.facts.heat),
            sorted(
                (r.name, team(r), r.place or 0, r.time or 0, r.status, r.mark or "")
                + (r.lane,) * lanes
                + tuple(round(split, 3) for split in r.splits) * splits
                for r in race.results
            ),
        )
        for race in races
    ]
