"""A result in words. Panels, boards, lists and reports take them from here, so all agree."""

import re
from collections.abc import Sequence

from game.sport.race import Race, RaceFacts
from game.sport.result import MARK_WORDS, STATUS_WORDS, Result

NO_TIME = "No time"
_SEXES = {"female": "Women", "male": "Men", None: ""}


def possessive(name: str) -> str:
    """The player is named "You"."""
    return "your" if name == "You" else f"{name}'s"


def does(name: str, verb: str) -> str:
    """Such as "Ada passes" or "You pass"."""
    if name == "You":
        return f"You {verb}"
    return f"{name} {verb}{'es' if verb.endswith('s') else 's'}"


def counted(number: int, noun: str) -> str:
    """Such as "1 race" or "2 races"."""
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{number} {noun if number == 1 else plural}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def clock_text(seconds: float, decimals: int) -> str:
    minutes, rest = divmod(round(seconds, decimals), 60)
    if minutes:
        return f"{minutes:.0f}:{rest:0{decimals + 3}.{decimals}f}"
    return f"{rest:.{decimals}f}"


def time_text(result: Result) -> str:
    """What stands in the column of times."""
    if result.status != "finished":
        return result.status
    return NO_TIME if result.time is None else clock_text(result.time, 3)


def winners(results: Sequence[Result]) -> list[Result]:
    """Two or more in a dead heat; none if nobody finished, or if the winner's row is missing."""
    return [result for result in results if result.place == 1]


def is_dead_heat(result: Result, results: Sequence[Result]) -> bool:
    return result.place is not None and sum(r.place == result.place for r in results) > 1


def behind_text(result: Result, results: Sequence[Result]) -> str:
    """Empty for a winner, without both times, and where the places stand against the times."""
    best = next((winner.time for winner in winners(results) if winner.time is not None), None)
    if best is None or result.time is None or result.place == 1 or result.time < best:
        return ""
    return f"+{result.time - best:.3f}"


def explanation(result: Result, results: Sequence[Result]) -> str:
    """What the place, the time and the mark leave unsaid."""
    parts = ["dead heat"] if is_dead_heat(result, results) else []
    if result.status != "finished":
        parts.append(result.reason or STATUS_WORDS[result.status])
    if result.mark:
        parts.append(MARK_WORDS[result.mark])
    return ", ".join(parts)


def outcome(result: Result, results: Sequence[Result] = ()) -> str:
    """Such as "place 2, 43.930 (qualified)" or "PEN (penalised, yellow card)"."""
    words = time_text(result)
    if result.place:
        words = f"place {result.place}, {words.lower()}"
    more = explanation(result, results)
    return f"{words} ({more})" if more else words


def summary(race: Race) -> str:
    """Such as "1 Ada Velt 43.531 Q, Bo Quill PEN"."""
    rows = ((str(r.place or ""), r.name, time_text(r), r.mark) for r in race.results)
    return ", ".join(" ".join(filter(None, row)) for row in rows)


def winner_text(results: Sequence[Result]) -> str:
    """Names and time, or nothing."""
    first = winners(results)
    if not first:
        return ""
    return f"{' and '.join(winner.name for winner in first)}, {time_text(first[0])}"


def event_text(distance: int | None, facts: RaceFacts) -> str:
    """Such as "500 m", "500 m (2)" or "3000 m relay"; empty if nothing is known."""
    if facts.event and (distance is None or str(distance) in facts.event.replace(",", "")):
        return facts.event
    metres = f"{distance} m" if distance else ""
    kind = facts.event or ("relay" if facts.relay else "")
    return f"{metres} {kind}".strip()


def race_label(race: Race) -> str:
    """Such as "500 m · Cup · 2026-01-14 · Heats · Heat 1"."""
    event, which = event_text(race.distance, race.facts), facts_text(race.facts) or race.title
    return which if event in which else " · ".join(filter(None, (event, which)))


def which_race(race: Race) -> str:
    """Without its date."""
    return facts_text(race.facts.model_copy(update={"date": None})) or race.title


def facts_text(facts: RaceFacts) -> str:
    """Which race of its event it was; empty if nothing is known."""
    heat = f"Heat {facts.heat}" if 0 < len(facts.heat) <= 2 else facts.heat
    day = f"{facts.date:%Y-%m-%d}" if facts.date else ""
    said = re.search(r"\b(?:men|women|ladies|boys|girls)\b", facts.category, re.IGNORECASE)
    field = f"{'' if said else _SEXES[facts.sex]} {facts.category}".strip()
    return " · ".join(filter(None, (facts.competition, day, field, facts.round, heat)))
