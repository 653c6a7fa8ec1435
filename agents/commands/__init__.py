"""The commands that train and evaluate the agents."""

import typer

from agents.commands import evaluate, experiment, fields, league, train


def add_commands(app: typer.Typer) -> None:
    app.add_typer(train.app, name="train", help="Train an agent.")
    app.add_typer(evaluate.app, name="evaluate", help="Measure a pilot over many races.")
    for command in (fields.fields, fields.invent, league.league, experiment.experiment):
        app.command()(command)
