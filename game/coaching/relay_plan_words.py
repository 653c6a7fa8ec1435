"""A comparison of relay plans in words, for the command, the window and the page alike."""

from game.coaching.relay_plans import RelayPlanResult, RelayPlans
from game.sport.words import clock_text

HEADINGS = (
    "Order, with the laps of each one's legs",
    "Wins (95% interval)",
    "Median time",
    "Beside the best",
)


def description(found: RelayPlans) -> str:
    races = f"{found.races} simulated races for each plan"
    return f"{found.relay.title_at(found.distance)} · {races}, among three invented teams as strong"


def order_words(found: RelayPlans, result: RelayPlanResult) -> str:
    return ", ".join(p.who.name if found.fixed else f"{p.who.name} {p.laps:g}" for p in result.plan)


def cells(found: RelayPlans, result: RelayPlanResult) -> list[str]:
    beside = "clearly behind" if result.is_behind else "may be level"
    time = clock_text(result.time, 1) if result.time else "–"
    best = result is found.results[0]
    return [order_words(found, result), str(result.wins), time, "the best" if best else beside]


def orders(found: RelayPlans, result: RelayPlanResult) -> list[str]:
    """What to tell each skater."""
    lines = []
    for n, (place, laps) in enumerate(zip(result.plan, result.laps, strict=True), 1):
        legs = (
            "2.5 laps and then 2"
            if found.fixed
            else f"{place.laps:g}-lap legs, {laps:g} laps in all"
        )
        jobs = ["starts"] * (n == 1) + ["finishes"] * (place.who.name == result.finisher)
        tired = " (tired)" if place.fitness < 1 else ""
        job = f", and {' and '.join(jobs)}" if jobs else ""
        lines.append(f"{n}. {place.who.name}{tired} skates {legs}{job}.")
    return lines


def conclusion(found: RelayPlans) -> str:
    others = found.results[1:]
    level = sum(not result.is_behind for result in others)
    if not level:
        return "The first plan is clearly the best of these."
    if level == len(others):
        return "No plan is clearly better than another, so choose by what the team has practised."
    plans = "One other plan is" if level == 1 else f"{level} other plans are"
    return f"{plans} as good as the first, as far as these races can tell."


METHOD = (
    "Plans are ranked by their mean margin over the best rival, which is steadier than wins. The "
    "bodies are estimates at a standard size, and every team skates and exchanges as an ordinary "
    "one does. The last leg is always two laps, and the one before is cut or stretched to fit."
)
