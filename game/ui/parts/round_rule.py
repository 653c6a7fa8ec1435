"""Asks how many skaters go through from a round, and whether plans aim to win or to advance."""

from collections.abc import Callable
from typing import Any

from game.rink.goal import Goal
from game.rink.model import MAX_SKATERS
from game.sport.qualifying import ASSUMED_RULE, MOST_BY_TIME, MOST_HEATS, Rule
from game.ui.app import App
from game.ui.parts.options import Option, OptionsScreen

ADVICE = "The start list, or the meet's announcement, says how many go through."


class RuleScreen(OptionsScreen):
    start_caption = "Use this rule"

    def __init__(
        self,
        app: App,
        rule: Rule | None,
        goal: Goal | None,
        done: Callable[[Rule | None, Goal | None], None],
    ) -> None:
        self.rule, self.done = rule or ASSUMED_RULE, done
        places = {0: "nobody: it is a final", 1: "the winner"}
        places |= {n: f"the first {n}" for n in range(2, max(MAX_SKATERS, self.rule.places) + 1)}
        by_time = {n: str(n or "none") for n in range(max(MOST_BY_TIME, self.rule.by_time) + 1)}
        most = max(MOST_HEATS, self.rule.heats or 0)
        heats = {n or None: str(n or "not known") for n in range(most + 1)}
        goals = {each: f"to {each}" if each else "as the round has it" for each in (None, *Goal)}
        about_times = "The fastest at the next place, in the round."
        options = {
            "places": Option("By place", "From each heat.", places, rule.places if rule else 0),
            "by time": Option("By time", about_times, by_time, self.rule.by_time),
            "heats": Option("Heats", "That share the places by time.", heats, self.rule.heats),
            "goal": Option("Goal of the plans", "To win a final, or else to advance.", goals, goal),
        }
        super().__init__(app, "Going through", ADVICE, options)

    def start(self, choices: dict[str, Any]) -> None:
        rule = Rule(to_the_a_final=self.rule.to_the_a_final)
        chosen = rule.with_numbers(choices["places"], choices["by time"], choices["heats"])
        self.app.back()
        self.done(chosen if choices["places"] else None, choices["goal"])
