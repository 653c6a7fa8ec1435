"""The commands `anxiety assess`, `anxiety cluster` and `anxiety train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.athletes import store
from game.commands.options import Force, Json, ModelOut, Pdf, ProfileDate, SaveToProfile
from game.commands.output import check_suffix, print_json, showing_progress
from game.support.documents import save_document
from game.support.errors import UserError
from game.support.files import check_free

if TYPE_CHECKING:
    from game.athletes.anxiety.squad import Squad

Questions = Annotated[Path | None, typer.Option(metavar="FILE", help="Your own questionnaire.")]
Weights = Annotated[Path | None, typer.Option(metavar="FILE", help="A pairwise comparison matrix.")]
Ignore = Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="May be given again.")]

app = typer.Typer(no_args_is_help=True, help="A squad's answers: scores, groups and a classifier.")


def _read_squad(file: Path, questions: Path | None, weights: Path | None = None) -> Squad:
    from game.athletes.anxiety.questionnaire import load_questionnaire
    from game.athletes.anxiety.squad import Squad

    return Squad.read(file, load_questionnaire(questions, weights))


@app.command()
def assess(
    file: Path,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="From anxiety train.")] = None,
    questions: Questions = None,
    weights: Weights = None,
    athlete: SaveToProfile = None,
    date: ProfileDate = "",
    only_row: Annotated[
        int | None, typer.Option("--row", metavar="N", help="Keep only this row of the file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score each row's answers, and name the main source of pressure."""
    from game.athletes.anxiety.assessing import assess_squad, with_answers
    from game.athletes.anxiety.classifier import Classifier
    from game.athletes.anxiety.questionnaire import CAUTION

    squad = _read_squad(file, questions, weights)
    rows = assess_squad(squad, Classifier.load(model) if model else None)

    remarks: list[str] = []
    if athlete:
        chosen = [row for row in rows if only_row in (None, row.row)]
        if not chosen:
            raise UserError(f"--row {only_row}: {file} has rows {rows[0].row} to {rows[-1].row}")
        remarks = store.update(
            store.find(athlete), lambda own: with_answers(own, chosen, date, str(file))
        ).remarks
    elif only_row is not None:
        raise UserError("--row chooses the row to keep, so it needs --athlete")
    if as_json:
        print_json(
            athletes=[row.as_dict for row in rows],
            invented=squad.invented,
            consistency_ratio=squad.questionnaire.consistency_ratio,
            remarks=remarks,
        )
        return
    for row in rows:
        predicted_class = f" Class: {row.predicted_class}." if row.predicted_class else ""
        print(f"{row.name}. {row.scores.words}.{predicted_class}")
        print(f"  {row.words}")
    invented = "Invented answers. " if squad.invented else ""
    print(f"{invented}{squad.questionnaire.basis} {CAUTION}", *remarks, sep="\n")


@app.command()
def cluster(
    file: Path,
    ignore: Ignore = None,
    out: Pdf = None,
    questions: Questions = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the groups in a squad, without being told how many."""
    from game.athletes.anxiety.groups import groups_of

    check_suffix(out, ".pdf", force)
    groups = groups_of(_read_squad(file, questions), ignore or ())
    squad, problems = groups.squad, groups.squad.describe_problems(groups.numbers.problems)
    if out:
        from game.reports.lab import write_groups

        write_groups(groups, out, force)
    found = [
        {"label": label, "size": size, "marks": text}
        for label, (size, text) in enumerate(zip(groups.sizes, groups.descriptions, strict=True), 1)
    ]
    if as_json:
        labels = [label or None for label in groups.labels.tolist()]
        about = {"columns": groups.numbers.names, "problems": problems, "invented": squad.invented}
        print_json({"labels": labels, "groups": found}, about)
        return
    print(f"By {', '.join(groups.numbers.names)}{', invented' if squad.invented else ''}:")
    for group in found:
        members = (groups.labels == group["label"]).nonzero()[0].tolist()
        print("Group {label}: {size} with {marks}".format(**group))
        print(f"  {', '.join(map(squad.name, members[:30]))}{', …' if len(members) > 30 else ''}")
    for problem in problems:
        print(problem)


@app.command()
def train(
    file: Path,
    label: Annotated[str, typer.Option(metavar="COLUMN", help="The class of each row.")],
    out: ModelOut,
    ignore: Ignore = None,
    questions: Questions = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Fit the RBF network to a team's labelled answers."""
    from game.athletes.anxiety.classifier import RBF, train_classifier

    check_free(out, force)
    with showing_progress("Training") as progress:
        squad = _read_squad(file, questions)
        training = train_classifier(squad, label, tuple(ignore or ()), progress)
    save_document(training.model, out, force)
    if as_json:
        print_json(
            accuracy=training.accuracies[RBF],
            accuracies=training.accuracies,
            converged=training.converged,
            rows=training.rows,
            problems=training.left_out,
            invented=training.model.invented,
            model=str(out),
        )
        return
    print(*(f"Left out: {fault}" for fault in training.left_out), training.summary, out, sep="\n")
