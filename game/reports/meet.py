"""Writes the reports after a meet: one for the coach, and one for each athlete to keep."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from game.coaching.debrief import debrief
from game.coaching.work_on import thing_to_work_on
from game.recordings.legible import NameFallback
from game.recordings.replay import Header
from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import ASIDE, SMALL, STRONG, Style
from game.reports.tables import grouped_table, wide_table
from game.reports.typefaces import can_show
from game.season.races import SeasonRace
from game.season.squad_meet import AthletesMeet, Event, MeetSummary
from game.sport.exits import CAUSE_MEANINGS, CAUSE_WORDS, Cause
from game.sport.laps import laps_of, places_by_crossing
from game.sport.words import clock_text, counted, moment_text, outcome

ADVICE_STYLE = Style(11)
HEADINGS = "Athlete", "Rounds", "Got as far as", "Best time", "How it ended"
KEY = (
    "A dot is a round of that event, and a filled one was reached. Repechages and ranking races do "
    "not count as rounds. A best is judged against the earlier races that you have added."
)


def _about(summary: MeetSummary) -> str:
    return summary.meet.days + (" · invented results" if summary.invented else "")


def _best(event: Event) -> str:
    time = clock_text(event.best_time, 3) if event.best_time else "–"
    return ", ".join(filter(None, (time, event.record)))


def _rounds(event: Event) -> str:
    return "●" * event.rounds_skated + "○" * (len(event.stages) - event.rounds_skated)


def write_coachs_report(summary: MeetSummary, out: Path, overwrite: bool = False) -> None:
    events = [event for athlete in summary.athletes for event in athlete.events]
    by_event = defaultdict(list)
    for event in sorted(events, key=lambda e: (e.races[0].race.distance or 0, e.heading)):
        by_event[event.heading].append(event)
    rows: list[Sequence[str]] = [HEADINGS]
    for name, own in by_event.items():
        own.sort(key=lambda e: (len(e.stages) - e.rounds_skated, e.reached))
        rows.append([name])
        rows += [[e.page.person.name, _rounds(e), e.reached, _best(e), e.ending] for e in own]
    with writing_report(out, overwrite) as report:
        report.title(summary.meet.name)
        report.text(_about(summary), ASIDE)
        report.text(_headline(summary, events), ADVICE_STYLE, 2)
        report.add(grouped_table, rows)
        report.text(KEY, SMALL, 2)
        causes = {cause: sum(event.cause == cause for event in events) for cause in Cause}
        if any(causes.values()):
            report.heading("Why they went out")
        for cause in sorted(filter(causes.get, causes), key=lambda cause: -causes[cause]):
            report.text(f"{CAUSE_WORDS[cause]}: {causes[cause]}. {CAUSE_MEANINGS[cause]}")
        report.heading("What each is told to work on")
        for athlete in summary.athletes:
            report.text(athlete.member.name, STRONG, 1.5, with_next=True)
            report.text(thing_to_work_on(athlete), space_above=0)


def _headline(summary: MeetSummary, events: Sequence[Event]) -> str:
    races = sum(len(event.races) for event in events)
    bests = [
        counted(count, f"{kind} best")
        for kind in ("personal", "season")
        if (count := sum(event.record.startswith(kind) for event in events))
    ]
    words = f"{counted(len(summary.athletes), 'athlete')} made {counted(races, 'start')}"
    return f"{words}, with {' and '.join(bests)}." if bests else f"{words}."


def write_athletes_report(
    summary: MeetSummary,
    athlete: AthletesMeet,
    replays: Mapping[int, Header],
    out: Path,
    overwrite: bool = False,
) -> None:
    """`replays` has the coach's notes, by race. Only those for this athlete are printed."""
    with writing_report(out, overwrite) as report:
        report.title(athlete.member.name)
        report.text(f"{summary.meet.name} · {_about(summary)}", ASIDE)
        report.heading("One thing to work on")
        report.text(thing_to_work_on(athlete), ADVICE_STYLE)
        for event in athlete.events:
            report.heading(f"{event.name}: {event.reached}")
            if event.best_time:
                report.text(f"Best time {_best(event)}", ASIDE, with_next=True)
            for race in event.races:
                _add_race(report, event, race, replays.get(race.id))
        first, last = summary.meet.first, summary.meet.last
        if relays := [r for r in athlete.page.relays if first <= r.race.day <= last]:
            report.heading("Relays")
            for relay in relays:
                report.text(f"{relay.words}.")


def _add_race(report: Report, event: Event, entered: SeasonRace, replay: Header | None) -> None:
    race, own = entered.race, event.own(entered)
    why = debrief(race, own.lane, None, event.page.cutoffs.get(entered.id)).why
    which = race.facts.round or race.title
    report.text(f"{which}: {outcome(own, race.results)}", STRONG, 3, with_next=True)
    report.text(NameFallback(race.results, can_show).text(why), with_next=bool(own.splits))
    if laps := laps_of(own):
        rows = [
            ["Lap", *(str(n + 1) for n in range(len(laps)))],
            ["Time, s", *(f"{lap:.2f}" for lap in laps)],
            ["Place", *map(str, places_by_crossing(race)[own.lane])],
        ]
        report.add(wide_table, rows)
    for note in replay.notes_about(own.lane) if replay else ():
        report.text(f"Your coach, at {moment_text(note.time)}: {note.text}", space_above=1.5)
