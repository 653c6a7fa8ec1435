"""The result of a comparison of plans, in words."""

from game.coaching.next_race import NextRace
from game.coaching.plans import LEVEL_MARGIN, PlanResult, Share
from game.coaching.skater_view import number_word
from game.rink.goal import Goal
from game.season.words import percent

STANDING_WORDS = {"best": "best", "level": "level", "unsure": "may be level", "behind": "behind"}


def second_rate(heat: NextRace, verdict: PlanResult) -> tuple[str, Share]:
    """Return the heading and the figure that a table of plans shows beside the chance to win."""
    if heat.rule or verdict.places > 2:
        return "goes through", verdict.through
    return "top two", verdict.top_two


def conclusion(verdicts: list[PlanResult]) -> str:
    best, standings = verdicts[0], [verdict.standing for verdict in verdicts]
    goal, share = ("to win", best.wins) if best.goal == Goal.WIN else ("to advance", best.through)
    if not best.simulated:
        return (
            f"No plan reached the goal, {goal}, in {best.races} simulated races. "
            f"The best places came with: {best.plan.name}."
        )
    sentences = [f"Best {goal}: {best.plan.name}, at about {percent(share.value)}."]
    if level := standings.count("level"):
        who = "All the others are" if level == len(verdicts) - 1 else _others(level, "other")
        sentences.append(f"{who} level with it, within {100 * LEVEL_MARGIN:.0f} points.")
    if unsure := standings.count("unsure"):
        who = _others(unsure, "more" if level else "other")
        sentences.append(f"{who} behind by no more than luck could explain in {best.races} races.")
    if not (level or unsure):
        sentences.append("The others are clearly behind.")
    return " ".join(sentences)


def _others(count: int, word: str) -> str:
    plural = "others" if word == "other" else word
    return f"One {word} is" if count == 1 else f"{number_word(count).capitalize()} {plural} are"
