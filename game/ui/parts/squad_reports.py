"""Writes the squad's reports after a meet, and its heat pages before a round."""

from functools import partial
from pathlib import Path

from game.readers.skipped import split_skipped
from game.readers.source import open_source
from game.readers.start_lists import read_start_lists
from game.season.database import reading
from game.season.squad import required_squad
from game.season.squad_meet import SquadMeet, meets_of, summary_of
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.files import free_name, slug
from game.support.parallel import Progress, part_of
from game.ui.app import App
from game.ui.film.meet import Film, export_films, films_of
from game.ui.parts.dialogs import ask_choice, run_with_progress
from game.ui.parts.export import ExportScreen

WITH_FILMS = {
    False: "PDFs: one for you, and one for each athlete",
    True: "The same, and an upright film for each athlete's phone",
}


def ask_for_meet_reports(app: App) -> None:
    with reading() as database:
        meets = meets_of(database, required_squad(database))
    if not meets:
        raise UserError("None of the squad has a race in the season.")

    def ask_about_films(index: int) -> None:
        ask_choice(app, meets[index].name, WITH_FILMS, partial(_write, app, meets[index]))

    labels = {n: f"{m.label} · {counted(len(m.races), 'race')}" for n, m in enumerate(meets)}
    ask_choice(app, "Reports on which meet?", labels, ask_about_films)


def _write(app: App, meet: SquadMeet, with_films: bool) -> None:
    folder = free_name(paths.EXPORTS, slug(meet.name)[:50], "")

    def work(progress: Progress) -> tuple[list[Path], list[Film]]:
        from game.reports.meet_files import write_meet_reports

        summary = summary_of(meet, part_of(progress, 0, 0.2))
        files = write_meet_reports(summary, folder, False, part_of(progress, 0.2, 0.9))
        rebuilding = part_of(progress, 0.9, 1)
        return files, films_of(summary, folder, app.config, False, rebuilding) if with_films else []

    def done(written: tuple[list[Path], list[Film]]) -> None:
        files, films = written
        if films:
            remark = f": {counted(len(files), 'PDF')} and {counted(len(films), 'film')}"
            app.push(ExportScreen(app, folder, export_films(films, app.config), remark, "films"))
        else:
            app.notify(f"Saved {folder}: {counted(len(files), 'PDF')}")

    run_with_progress(app, "Writing the reports", work, done)


def write_heat_pages(app: App, start_list: Path, distance: int) -> None:
    """`distance` [m] is for heats that give none."""
    out = free_name(paths.EXPORTS, f"heats-{slug(start_list.stem)[:50]}", ".pdf")

    def work(progress: Progress) -> int:
        from game.coaching.season_heat import squad_briefings
        from game.reports.heat_page import write_heats  # matplotlib is slow to import

        found, _ = read_start_lists(open_source(start_list), app.config.track, distance)
        heats, skipped = split_skipped(found)
        if not heats:
            raise UserError(f"{start_list.name}: {skipped[0].reason}")
        write_heats(pages := squad_briefings(heats, app.config, progress), out)
        return len(pages)

    def done(pages: int) -> None:
        app.notify(f"Saved {out}: {counted(pages, 'heat page')}")

    run_with_progress(app, "Scouting the heats, and skating the plans", work, done)
