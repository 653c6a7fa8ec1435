"""Writes the review of a race as a PDF for the athlete."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from game.coaching.debrief import debrief_of
from game.coaching.review import Review
from game.recordings.annotations import notes_for
from game.recordings.captions import provenance
from game.recordings.legible import NO_FONT, NameFallback
from game.recordings.replay import Header, Replay
from game.reports import review_charts as charts
from game.reports.debrief import add_debrief
from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import ASIDE, SMALL, STRONG
from game.reports.tables import wide_table
from game.reports.typefaces import can_show
from game.rink.results import running_places
from game.rink.state import TICK
from game.sport.words import facts_text, moment_text, winners


def write_report(replay: Replay, review: Review, out: Path, overwrite: bool = False) -> None:
    original, legible = replay.header, NameFallback.of(replay.header, can_show)
    header = legible.header(replay.header)
    replay, entry = replace(replay, header=header), header.entries[review.seat]
    with writing_report(out, overwrite) as report:
        report.title(f"{entry.name}: {header.title}, lane {entry.lane}")
        report.text(f"{legible.text(_race_name(header))}. {provenance(header)}.", ASIDE)
        if legible:
            report.text(f"{NO_FONT}.", ASIDE)
        report.heading(legible.text(review.outcome[0].upper() + review.outcome[1:]))
        if review.remarks:
            report.text(legible.text(". ".join(review.remarks)) + ".")
        if header.result_in(entry.lane):
            add_debrief(report, debrief_of(original, entry.lane))
        _add_splits(report, replay, review.seat)
        _add_charts(report, replay, review)
        _add_moments(report, replay, review, legible)
        if notes := notes_for(header, review.seat):
            report.heading("The coach's notes")
            for note in notes:
                report.text(legible.text(f"{moment_text(note.time)}: {note.text}"), space_above=1.5)


def _race_name(header: Header) -> str:
    if header.name:
        return header.name
    if header.origin:  # a sheet's heading may say more than its columns
        return max(facts_text(header.origin.facts), header.origin.title, key=len)
    return f"{header.created:%Y-%m-%d}"


def _add_splits(report: Report, replay: Replay, seat: int) -> None:
    header = replay.header
    own = header.result_of(seat)
    if own is None or not own.splits:
        return
    places = running_places(replay.states)[:, seat]
    at_the_line = [places[replay.tick_at(split + TICK)[0]] for split in own.splits]
    rows = [
        ["Lap", *(str(n + 1) for n in range(len(own.splits)))],
        ["Lap time, s", *(f"{lap:.2f}" for lap in np.diff(own.splits, prepend=0.0))],
        ["Elapsed, s", *(f"{split:.2f}" for split in own.splits)],
        ["Place on the ice", *map(str, at_the_line)],
    ]
    winner = next((result for result in winners(header.results) if result.splits), None)
    if winner and own.place != 1:
        pairs = zip(own.splits, winner.splits, strict=False)
        rows.append(["To the winner, s", *(f"{mine - theirs:+z.2f}" for mine, theirs in pairs)])
    report.add(wide_table, rows)


def _add_charts(report: Report, replay: Replay, review: Review) -> None:
    seat = review.seat
    report.charts(partial(charts.draw_curves, replay=replay, seat=seat), 19, len(charts.CURVES))
    chances = partial(charts.draw_chances, replay=replay, review=review)
    report.chart(chances, 25, below=6, with_next=True)
    report.key(charts.skater_lines(replay, seat))
    if not replay.header.from_splits(seat):
        report.chart(partial(charts.draw_tactics, replay=replay, seat=seat), 5)


def _add_moments(report: Report, replay: Replay, review: Review, legible: NameFallback) -> None:
    """Keep the key moments on one page, so that each picture is seen with its advice."""
    report.heading("Key moments")
    advice = filter(None, (*review.falls, review.opening, review.summary))
    report.text(legible.text(" ".join(advice)), with_next=True)
    for n, moment in enumerate(review.moments, 1):
        report.text(f"{n}. {moment.advice}", STRONG, space_above=1.5, with_next=True)
        report.text(moment.evidence, SMALL, space_above=0, with_next=True)
    if review.moments:
        pictures = partial(charts.draw_moments, replay=replay, review=review)
        report.charts(pictures, 34, len(review.moments), below=5, with_next=True)
    report.text(review.method, SMALL)
