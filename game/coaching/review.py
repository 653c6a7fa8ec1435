"""The review of a skater's race: first the facts and the chances, and then simulated advice."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from game.coaching.chances import Chances, chances_of, places_for, usual_goal, winner_is_absent
from game.coaching.choices import Choices, is_a_model
from game.coaching.debrief import debrief_of
from game.coaching.lap_choices import LapChoices
from game.coaching.openings import passing_advice
from game.coaching.stretch_choices import StretchChoices
from game.coaching.turning_points import largest_drops, what_would_have_helped
from game.racing.penalties import penalty_remarks
from game.rebuild.standard_bodies import prepare_for_simulation
from game.recordings.replay import Replay
from game.rink.goal import Goal
from game.rink.state import Foul
from game.sport.remarks import sentences
from game.sport.words import moment_text, outcome, possessive
from game.support.errors import UserError
from game.support.parallel import Progress

if TYPE_CHECKING:
    from game.coaching.moments import Moment


@dataclass(frozen=True, eq=False)
class Review:
    seat: int
    goal: Goal
    chances: Chances
    outcome: str  # the skater's result, in words
    why: str  # what decided the race
    facts: list[str]  # the debrief
    beyond_tactics: bool  # whether a fall or another's foul decided it
    falls: list[str]  # sentences on the laps in which the chance dropped most
    opening: str  # for a race from splits: when a move was open, and how real skaters fare then
    instead: str  # for any other race: what would have helped, shown if no choice would have
    remarks: list[str]  # caveats, such as penalties that the chances do not reflect
    method: str  # where the chances come from
    moments: list[Moment]
    searched: bool = False  # whether the search for moments has been run

    @property
    def reached(self) -> bool:
        return bool(self.chances.success[-1, self.seat] == 1)

    @property
    def summary(self) -> str:
        if self.chances.success.shape[1] == 1:
            return "A time trial has no chances to raise."
        if self.beyond_tactics:
            return "No tactic is offered, since a fall or another's foul seems to have decided it."
        if self.moments:
            count = ("one moment", "two moments", "three moments")[len(self.moments) - 1]
            safer = ", though the goal was reached" if self.reached else ""
            return f"At {count} another choice would have raised the chance{safer}."
        if self.reached:
            return "The goal was reached, and no other choice would have made it clearly safer."
        if self.outcome.startswith("PEN"):
            return "The penalty decided it."
        if self.opening:
            return "In the simulator, no choice of a single lap was clearly enough."
        if self.instead:
            return f"No single move would clearly have helped, but this would. {self.instead}"
        return "No other choice would clearly have helped."

    @property
    def basis(self) -> str:
        """The caveats and the method, as one paragraph."""
        return ". ".join([*self.remarks, self.method])


def review_without_advice(replay: Replay, seat: int, goal: Goal | None = None) -> Review:
    """Return the part of a review that needs no simulation."""
    header, goal = replay.header, goal or usual_goal(replay.header)
    if header.relay:
        raise UserError("A relay has no review. Its debrief tells where each team gained and lost.")
    chances = chances_of(replay, places_for(header, goal))
    result = header.result_of(seat)
    debrief = debrief_of(header, result.lane) if result else None
    from_splits = header.from_splits(seat)
    # In a simulated race a skater's own fall may come from their tactics, so only a foul counts.
    fouled = bool(debrief and debrief.view.referee and debrief.view.referee.fouled_by)
    beyond_tactics = bool(debrief and debrief.beyond_tactics and (from_splits or fouled))
    advises = not (chances.success[-1, seat] == 1 or (debrief and debrief.beyond_tactics))
    within = chances.places
    if debrief and chances.rule:
        within = max(within, debrief.view.last_qualifying)
    helped = (
        what_would_have_helped(replay, chances, seat)
        if advises and not chances.known_before
        else ""
    )
    return Review(
        seat=seat,
        goal=chances.goal,
        chances=chances,
        outcome=outcome(result, header.results) if result else "no result",
        why=debrief.why if debrief else "",
        facts=debrief.facts if debrief else [],
        beyond_tactics=beyond_tactics,
        opening=passing_advice(debrief.view, within) if debrief and advises and from_splits else "",
        falls=largest_drops(replay, chances, seat),
        instead=helped,
        remarks=_remarks(replay, seat),
        method=_method(replay, seat, chances),
        moments=[],
    )


def choices_in(replay: Replay, found: Review, model: str | None = None) -> Choices:
    kind = LapChoices if replay.header.from_splits(found.seat) else StretchChoices
    return kind(prepare_for_simulation(replay), found.seat, found.chances, model)


def with_advice(
    replay: Replay,
    found: Review,
    seed: int = 0,
    progress: Progress = lambda _: None,
    model: str | None = None,
) -> Review:
    """Add the moments that simulation finds. `model` is as in `Choices`."""
    from game.coaching.moments import moments_of

    entries = replay.header.entries
    moments = []
    if len(entries) > 1 and not found.beyond_tactics:
        choices = choices_in(replay, found, model)
        moments = moments_of(choices, np.random.default_rng(seed), progress)
    missing = [] if model else sorted({e.pilot for e in entries if is_a_model(e.pilot)})
    remarks = [
        f"A replay does not hold the model '{name}', so an ordinary skater finishes for it. "
        "`review --pilot` takes the model"
        for name in missing
    ]
    return replace(found, moments=moments, searched=True, remarks=found.remarks + remarks)


def review(
    replay: Replay,
    seat: int,
    seed: int = 0,
    progress: Progress = lambda _: None,
    goal: Goal | None = None,
) -> Review:
    return with_advice(replay, review_without_advice(replay, seat, goal), seed, progress)


def _remarks(replay: Replay, seat: int) -> list[str]:
    remarks = list(sentences(penalty_remarks(replay, seat)))
    for entry, skater in zip(replay.header.entries, replay.states[-1], strict=True):
        if skater["foul"] not in (Foul.NONE, Foul.JUDGED):
            whose = possessive(entry.name)
            whose = whose[0].upper() + whose[1:]
            remarks.append(f"{whose} penalty stands from {moment_text(skater['foul_time'])}")
    if winner_is_absent(replay.header):
        remarks.append("The winner is not on the ice here, so the chances are among these skaters")
    return remarks


def _method(replay: Replay, seat: int, chances: Chances) -> str:
    basis = "The chances are the agent's estimate, learned in simulated races."
    if known := chances.known_before:
        invented = " (invented)" if known.invented else ""
        season = f"{known.races} earlier races of the season{invented}, " if known.races else ""
        basis = f"The chances are from what was known at each line: {season}lanes, places and gaps."
    if chances.rule:
        basis += f" {chances.rule.words}"
    basis += " The chart ends on the official result."
    if replay.header.from_splits(seat):
        return f"{basis} Only splits are known, so advice is by lap and rests on estimates."
    if replay.header.origin:
        basis += " The skaters' bodies and fitness are estimates."
    return f"{basis} Advice is given as the chance at the end of the choice."
