"""The commands `thresholds`, for lab tests, and `tune-thresholds`, which fits the model to them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.athletes import store
from game.athletes.lab.similarity import PAPER_MODEL, ThresholdModel
from game.athletes.profile import Profile
from game.athletes.summary import power_words
from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import Force, Json, ModelOut, Pdf, ProfileDate, SaveToProfile, Seed
from game.commands.output import check_suffix, print_json, showing_progress
from game.commands.reading import TableOptions, column_warnings, columns_json
from game.readers.lab.channels import LABELS
from game.readers.source import (
    Answers,
    Source,
    UnclearColumns,
    check_answers,
    open_source,
    save_answers,
)
from game.support.documents import save_document
from game.support.errors import UserError
from game.support.files import check_free

if TYPE_CHECKING:
    from game.readers.lab.reader import LabReading


def _read(file: Path, hints: Answers) -> tuple[Source, "LabReading"]:
    from game.readers.lab.reader import read_lab

    source = open_source(file, hints)
    try:
        reading = read_lab(source)
    except UnclearColumns as unclear:
        check_answers(source, hints, unclear.columns)  # a mistyped heading is the likelier cause
        raise
    check_answers(source, hints, reading.columns)
    return source, reading


@expand_option_groups
def thresholds(
    context: Context,
    file: Path,
    out: Pdf = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="From tune-thresholds.")
    ] = None,
    max_heart_rate: Annotated[
        float | None, typer.Option(min=100, max=250, metavar="BPM", help="If the file has none.")
    ] = None,
    test: Annotated[str | None, typer.Option(metavar="ID", help="Only this test.")] = None,
    athlete: SaveToProfile = None,
    date: ProfileDate = "",
    *,
    options: TableOptions,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the aerobic and anaerobic thresholds of step tests or breath-by-breath exports."""
    from game.athletes.body import aerobic_power, typical_body
    from game.athletes.editing import own_tests, with_test
    from game.athletes.lab.lactate import METHODS
    from game.athletes.lab.thresholds import assess_all

    config = context.obj.config
    check_suffix(out, ".pdf", force)
    path = store.find(athlete) if athlete else None
    own = Profile.load(path) if path else None
    hints = options.hints()
    source, reading = _read(file, hints)
    records = reading.records
    ids = ", ".join(record.id for record in records[:8])
    records = [r for r in records if test is None or r.id.casefold() == test.casefold()]
    if own and records:
        records = own_tests(own, records, str(file))
    if not records:
        raise UserError(f"{file}: choose one of its tests with --test: {ids}")
    parameters = ThresholdModel.load(model) if model else PAPER_MODEL
    maximum = max_heart_rate or (own.max_heart_rate if own else None)
    with showing_progress("Assessing") as progress:
        tests = assess_all(records, str(file), parameters, maximum, progress)
    save_answers(source, hints, reading.columns)
    body = typical_body(own, config) if own else config.body()
    powers = [aerobic_power(each, body, config) for each in tests]

    def add_tests(profile: Profile) -> Profile:
        for each in tests:
            profile = with_test(profile, each, date, config)
        return profile

    remarks = store.update(path, add_tests).remarks if path else ()
    if out:
        from game.reports.lab import write_tests

        with showing_progress("Writing") as progress:
            write_tests(list(zip(tests, powers, strict=True)), out, force, progress)
    if as_json:
        rows = [t.as_dict | {"aerobic_power": p} for t, p in zip(tests, powers, strict=True)]
        summary = {"model": parameters.title, "tests": rows, "remarks": remarks}
        print_json(summary, columns_json(source, reading.columns))
        return
    for each, power in zip(tests, powers, strict=True):
        print(f"{each.record.id}{' (invented)' if each.record.invented else ''}")
        lines = {name: each.words(name) for name in LABELS} | {"zones": each.zone_words}
        lines |= {f"{name} by": ", ".join(each.criteria(name)) for name in LABELS}
        if each.found.keys() & METHODS.keys():
            lines |= {title: each.words(name) for name, (title, *_) in METHODS.items()}
        lines["estimate"] = power_words(power) if power else ""
        print(*(f"  {name:<16}{words}" for name, words in lines.items() if words), sep="\n")
        print(*(f"  {remark}.\n" for remark in each.remarks), sep="")
    for line in (*column_warnings(source, reading.columns), *remarks):
        print(line)
    print(f"With {parameters.title}." + (f" Kept in {path}" if path else ""))


@expand_option_groups
def tune_thresholds(
    file: Path,
    out: ModelOut,
    pdf: Annotated[
        Path | None, typer.Option("--report", metavar="REPORT.pdf", help="With the figures.")
    ] = None,
    seed: Seed = 0,
    *,
    options: TableOptions,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tune the model's weights and exponents to tests whose thresholds an expert has labelled."""
    from game.athletes.lab.thresholds import assess_all
    from game.athletes.lab.tuning import tune

    check_free(out, force)
    check_suffix(pdf, ".pdf", force)
    hints = options.hints()
    source, reading = _read(file, hints)
    with showing_progress("Tuning") as progress:
        tests = assess_all(reading.records, str(file))
        model, tunings = tune(tests, str(file), seed or 0, progress)
    save_answers(source, hints, reading.columns)
    save_document(model, out, force)
    if pdf:
        from game.reports.lab import write_tuning

        write_tuning(tunings, model.title, pdf, force)
    if as_json:
        figures = {name: tuning.as_dict for name, tuning in tunings.items()}
        summary = {"model": str(out), "invented": model.invented}
        print_json(summary, figures, columns_json(source, reading.columns), remarks=reading.remarks)
        return
    for name, tuning in tunings.items():
        curve = " ".join(f"{error:.2f}" for error in (*tuning.curve[:-1:10], tuning.curve[-1]))
        print(f"{name.title()} threshold. Mean error every ten generations, bpm: {curve}")
        least, differences = tuning.comparison
        print(f"  {'on athletes left out':<28}{'mean error':>10}{'expert less it':>16}")
        for method, error in tuning.errors.items():
            gap = differences[f"expert - {method}"]
            print(f"  {method:<28}{error:>10.2f}{gap:>z16.2f}{' *' if abs(gap) > least else ''}")
        print(f"  * beyond Fisher's least significant difference, {least:.2f} bpm")
    for remark in reading.remarks:
        print(f"{remark}.")
    print(*column_warnings(source, reading.columns), f"{model.title.capitalize()}: {out}", sep="\n")
