"""The names that the commands of `agents` and `benchmarks` take from `game.commands`."""

from game.commands.context import *  # noqa: F403
from game.commands.options import *  # noqa: F403
from game.commands.output import *  # noqa: F403
