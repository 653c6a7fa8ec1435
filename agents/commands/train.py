"""`train`: trains an agent from nothing, or goes on from its last checkpoint."""

from functools import partial
from typing import Annotated

import typer

from agents.commands.torch_needed import require_torch
from agents.commands.training_options import TrainingOptions
from agents.tactics.pilot import TacticalPilot
from game.commands.option_groups import expand_option_groups
from game.commands.options import admit_pilot
from game.racing.pilots import load_pilot, pilot_label
from game.settings.config import preset_of
from game.support.errors import UserError
from game.support.files import check_free
from game.support.paths import MODEL_FILE

Against = Annotated[
    str | None, typer.Option(metavar="P", help="Train an exploiter: one seat among four of P.")
]

Start = Annotated[
    str | None, typer.Option("--from", metavar="P", help="Begin as a copy of this trained agent.")
]

app = typer.Typer(no_args_is_help=True)


@app.command()
@expand_option_groups
def rink(
    context: typer.Context, options: TrainingOptions, against: Against = None, start: Start = None
) -> None:
    """Train the rink's Double DQN in its league. Ctrl-C stops it at a checkpoint."""
    require_torch("train")
    from agents.commands.training_run import TrainingRun
    from agents.experiment.presets import rink_task
    from agents.league.task import LeagueTask
    from agents.league.widths import as_in_checkpoint

    training = TrainingRun(options, context.obj, "rink", against and admit_pilot(against))
    config, preset = context.obj.config, training.preset
    if against:
        if preset != "default":
            message = "--against: only the league's learner can be an exploiter; drop --preset"
            raise UserError(message)
        exploiting = config.league.exploiting(against, config.race.body)
        config = config.model_copy(update={"league": exploiting})
    if options.resume:
        config = config.model_copy(
            update={"league": as_in_checkpoint(config.league, training.state)}
        )
    settings = config.league if preset == "default" else config.with_preset(preset).training
    if not start:
        run = training.train(partial(rink_task, config, preset), settings.minutes)
    elif preset != "default" or options.resume:
        raise UserError("--from: begins a new run of the league, so drop --preset and --resume")
    elif isinstance(agent := load_pilot(start), TacticalPilot):
        training.began_from = pilot_label(start)
        run = training.train(partial(LeagueTask, config, agent), settings.minutes)
    else:
        raise UserError(f"--from {start}: expected an agent that chooses orders, such as ddqn")
    training.report(run)


@app.command()
@expand_option_groups
def relay(context: typer.Context, options: TrainingOptions) -> None:
    """Train the relay's Double DQN, by self-play and among ordinary teams."""
    require_torch("train")
    from agents.commands.training_run import TrainingRun
    from agents.relay.task import RelayTask

    if options.preset != "default":
        raise UserError(f"--preset {options.preset}: the relay has only its default learner")
    training, config = TrainingRun(options, context.obj, "relay"), context.obj.config
    training.report(training.train(partial(RelayTask, config), config.relay.training.minutes))


@app.command()
@expand_option_groups
def road(context: typer.Context, options: TrainingOptions) -> None:
    """Train a rider, and plot its win rate. The presets are post and duel."""
    require_torch("train")
    from agents.commands.training_run import TrainingRun
    from agents.road.figure import FIGURE_FILE, plot_win_rate
    from agents.road.task import RoadTask

    training, road = TrainingRun(options, context.obj, "road"), context.obj.config.road
    settings = preset_of(road.training, road.presets, training.preset)
    if not (options.out / MODEL_FILE).exists():  # where it does, the run's own refusal says more
        check_free(options.out / FIGURE_FILE, options.force)
    task = RoadTask(road.course, settings)
    run = training.train(lambda: task, settings.minutes, settings.most_races)
    plot_win_rate(run, task.rules, options.out)
    training.report(run)
