"""`experiment`: the paper's comparison and its figures."""

import os
from pathlib import Path
from typing import Annotated

import typer

from agents.commands.torch_needed import require_torch
from agents.experiment.learners import LEARNERS
from agents.pilots import register_pilots
from game.commands.options import Force, Json, check_minutes
from game.commands.output import progress_bar, report
from game.readers.skipped import split_skipped
from game.readers.source import open_source
from game.support import paths
from game.support.errors import UserError


def experiment(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the report, figures and models.")],
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Default: the 16 invented groups.")
    ] = None,
    minutes: Annotated[float, typer.Option(metavar="M", help="For each run of a learner.")] = 2,
    seeds: Annotated[int, typer.Option(min=1, max=30, metavar="N", help="Runs of each.")] = 3,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Repeat the paper's study. With the defaults it takes about 20 minutes on two cores."""
    require_torch("experiment")
    from agents.experiment.study import REPORT_FILE, Study
    from agents.experiment.table import markdown
    from game.rebuild.importing import no_usable_race_error, races_in

    check_minutes(minutes)
    if os.path.isfile(out) or (not force and any(out.glob("*"))):  # noqa: PTH113
        raise UserError(f"{out}: is not an empty folder; choose another, or add --force")
    config, sheet = context.obj.config, races or paths.SAMPLE_SHEET
    study = Study(config, out, minutes, seeds)
    usable, study.skipped = split_skipped(races_in(open_source(sheet), config).races)
    if not usable:
        raise no_usable_race_error(str(sheet), study.skipped)
    with progress_bar() as progress:
        list(
            progress.track(
                study.train(register_pilots), len(LEARNERS) * seeds, description="Training"
            )
        )
        list(progress.track(study.race(usable), len(usable), description="Racing"))
    if study.example is None:
        raise no_usable_race_error(str(sheet), study.skipped)
    results = study.write()
    if as_json:
        report(results, as_json=True)
        return
    print(markdown(results["methods"]))
    for race in study.skipped:
        print(f"Skipped {race.id}: {race.reason}")
    print(f"With its figures: {out / REPORT_FILE}")
