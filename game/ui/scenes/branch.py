"""The choices before racing on from a moment of a replay."""

from typing import Any

from game.errors import UserError
from game.records.branch import Branch
from game.records.captions import tactic_words
from game.records.lineup import HUMAN, Start, order_name
from game.records.replay import Replay
from game.rink.state import TICK, Phase, Tactic
from game.ui.app import App
from game.ui.scenes.options import Option
from game.ui.scenes.rink_options import RinkOptionsScene

ADVICE = "The rivals react from here on. The skater stays as a ghost, as they first went."
AGENT = "agent"


class BranchScene(RinkOptionsScene):
    def __init__(self, app: App, replay: Replay, tick: int, seat: int) -> None:
        self.replay, self.tick = replay, tick
        entries, racing = replay.header.entries, replay.states["phase"][tick] == Phase.RACING
        seats = {e.lane: f"{e.lane}: {e.name}" for e, on in zip(entries, racing, strict=True) if on}
        if not seats:
            raise UserError("The race is over by now. Go back to a moment within it.")
        who = {HUMAN: "you", AGENT: "the agent"}
        who |= {order_name(tactic): f"tactic: {tactic_words(tactic, False)}" for tactic in Tactic}
        options = {
            "lane": Option("In the seat of", "", {}, entries[seat].lane),
            "who": Option("Who skates", "With a tactic, the computer keeps to it.", who, HUMAN),
        }
        options["lane"].offer(seats)
        super().__init__(app, f"Try it again from {tick * TICK:.1f} s", ADVICE, options)

    def lineup(self, choices: dict[str, Any]) -> Start:
        pilot = choices["pilot"] if choices["who"] == AGENT else choices["who"]
        return Branch.at(self.replay, self.tick, choices["lane"], pilot, choices["assist"])
