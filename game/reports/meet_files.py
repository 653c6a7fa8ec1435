"""Names the files of a meet's reports, and writes all its PDFs."""

from collections import Counter
from pathlib import Path

from game.rebuild.from_season import existing_headers
from game.season.squad_meet import MeetSummary
from game.support.files import check_free, slug
from game.support.parallel import Progress

COACH = "coach"


def athletes_files(summary: MeetSummary, folder: Path, suffix: str) -> list[Path]:
    """Names that differ only in case are numbered too, since most file systems ignore it."""
    seen, files = Counter([COACH]), []
    for athlete in summary.athletes:
        stem = slug(athlete.member.name)[:60]
        seen[stem.casefold()] += 1
        number = f"_{count}" if (count := seen[stem.casefold()]) > 1 else ""
        files.append(folder / f"{stem}{number}{suffix}")
    return files


def write_meet_reports(
    summary: MeetSummary, folder: Path, overwrite: bool, progress: Progress
) -> list[Path]:
    """Returns the files, the coach's first. None is written if any would be overwritten unasked."""
    from game.reports.meet import write_athletes_report, write_coachs_report  # slow to import

    files = [folder / f"{COACH}.pdf", *athletes_files(summary, folder, ".pdf")]
    for file in files:
        check_free(file, overwrite)
    races = {race.id: race for athlete in summary.athletes for race in athlete.races}
    replays = existing_headers(list(races.values()))
    write_coachs_report(summary, files[0], overwrite)
    for n, (athlete, file) in enumerate(zip(summary.athletes, files[1:], strict=True), 1):
        progress(n / len(files))
        write_athletes_report(summary, athlete, replays, file, overwrite)
    return files
