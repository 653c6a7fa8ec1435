"""The setup screen for a branch, which is a race skated again from a moment of a replay."""

from typing import Any

from game.racing.branch import Branch
from game.racing.lineup import Start
from game.racing.penalties import really_penalised_seats
from game.racing.pilots import HUMAN, pilot_of_tactic
from game.recordings.captions import tactic_words
from game.recordings.replay import Replay
from game.rink.state import TICK, Phase, Tactic
from game.sport.words import moment_text
from game.support.errors import UserError
from game.ui.app import App
from game.ui.fonts import legible_names
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

ADVICE = "The rivals react from here on. The skater stays as a ghost, as they first went."
AGENT = "agent"
PENALTY = "A rival keeps a PEN. Your own seat races without one."


class BranchScreen(RinkOptionsScreen):
    def __init__(self, app: App, replay: Replay, tick: int, seat: int) -> None:
        self.replay, self.tick = replay, tick
        entries, racing = replay.header.entries, replay.states["phase"][tick] == Phase.RACING
        legible, judged = legible_names(replay.header), really_penalised_seats(replay)
        seats = {
            entry.lane: f"{entry.lane}: {legible.name(entry)}{' (PEN)' if n in judged else ''}"
            for n, entry in enumerate(entries)
            if racing[n]
        }
        if not seats:
            raise UserError("The race is over by now. Go back to a moment within it.")
        who = {HUMAN: "you", AGENT: "the agent"}
        who |= {
            pilot_of_tactic(tactic): f"tactic: {tactic_words(tactic, in_front=False)}"
            for tactic in (() if replay.relay else Tactic)
        }
        options = {
            "lane": Option("In the seat of", PENALTY if judged else "", {}, entries[seat].lane),
            "who": Option("Who skates", "With a tactic, the computer keeps to it.", who, HUMAN),
        }
        options["lane"].set_labels(seats)
        super().__init__(app, f"Try it again from {moment_text(tick * TICK)}", ADVICE, options)
        self.switch_options(is_relay=bool(replay.relay))

    def lineup(self, choices: dict[str, Any]) -> Start:
        pilot = choices["pilot"] if choices["who"] == AGENT else choices["who"]
        return Branch.at(self.replay, self.tick, choices["lane"], pilot, choices["assist"])
