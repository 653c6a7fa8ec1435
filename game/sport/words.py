"""A result in words. Panels, boards, lists and reports take them from here, so all agree."""

import re
from collections.abc import Collection, Sequence

from game.sport.race import Race, RaceFacts
from game.sport.result import MARK_WORDS, STATUS_WORDS, Result

NO_TIME = "No time"
_SEXES = {"female": "Women", "male": "Men", None: ""}


def possessive(name: str) -> str:
    """Returns "Ada's", or "your" for the player, whose name is "You"."""
    return "your" if name == "You" else f"{name}'s"


def name_in_a_sentence(name: str) -> str:
    return "you" if name == "You" else name


def does(name: str, verb: str) -> str:
    """Joins a name and a verb, as in "Ada passes" or "You pass"."""
    if name == "You":
        return f"You {verb}"
    return f"{name} {verb}{'es' if verb.endswith(('s', 'ch')) else 's'}"


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, as in "1 race" or "2 races"."""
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


def moment_text(seconds: float) -> str:
    """Returns a moment of a race as its clock shows it: "41.3 s", or "1:55.1"."""
    clock = clock_text(seconds, 1)
    return clock if ":" in clock else f"{clock} s"


def time_text(result: Result) -> str:
    """Returns the text for a column of times: the time, or a status such as PEN."""
    if result.status != "finished":
        return result.status
    return NO_TIME if result.time is None else clock_text(result.time, 3)


def winners(results: Sequence[Result]) -> list[Result]:
    """Returns those in first place: several in a dead heat, and none if the row is missing."""
    return [result for result in results if result.place == 1]


def is_dead_heat(result: Result, results: Sequence[Result]) -> bool:
    return result.place is not None and sum(r.place == result.place for r in results) > 1


def behind_text(result: Result, results: Sequence[Result]) -> str:
    """Returns the gap to the winner, or "" for a winner, a missing time or a faster time."""
    best = next((winner.time for winner in winners(results) if winner.time is not None), None)
    if best is None or result.time is None or result.place == 1 or result.time < best:
        return ""
    return f"+{result.time - best:.3f}"


def explanation(result: Result, results: Sequence[Result]) -> str:
    """Explains a dead heat, a status and a mark in words."""
    parts = ["dead heat"] if is_dead_heat(result, results) else []
    if result.status != "finished":
        parts.append(result.reason or STATUS_WORDS[result.status])
    if result.mark:
        parts.append(MARK_WORDS[result.mark])
    return ", ".join(parts)


def outcome(result: Result, results: Sequence[Result] = ()) -> str:
    """Words a result, as in "place 2, 43.930 (qualified)" or "PEN (penalised, yellow card)"."""
    words = time_text(result)
    if result.place:
        words = f"place {result.place}, {words.lower()}"
    more = explanation(result, results)
    return f"{words} ({more})" if more else words


def marked(name: str, in_squad: bool) -> str:
    return f"★ {name}" if in_squad else name


def summary(race: Race, squad_lanes: Collection[int] = ()) -> str:
    """Words all the results, as in "1 Ada Velt 43.531 Q, Bo Quill PEN"."""
    rows = (
        (str(r.place or ""), marked(r.name, r.lane in squad_lanes), time_text(r), r.mark)
        for r in race.results
    )
    return ", ".join(" ".join(filter(None, row)) for row in rows)


def winner_text(results: Sequence[Result]) -> str:
    """Returns the winners' names and time, or "" if there is no winner."""
    first = winners(results)
    if not first:
        return ""
    return f"{' and '.join(winner.name for winner in first)}, {time_text(first[0])}"


def event_text(distance: int | None, facts: RaceFacts) -> str:
    """Names the event, as in "500 m (2)" or "3000 m relay", or returns "" if it is unknown."""
    if facts.event and (distance is None or str(distance) in facts.event.replace(",", "")):
        return facts.event
    metres = f"{distance} m" if distance else ""
    kind = facts.event or ("relay" if facts.relay else "")
    return f"{metres} {kind}".strip()


def race_label(race: Race) -> str:
    """Names the race in full, as in "500 m · Cup · 2026-01-14 · Heats · Heat 1"."""
    event, which = event_text(race.distance, race.facts), facts_text(race.facts) or race.title
    return which if event in which else " · ".join(filter(None, (event, which)))


def which_race(race: Race) -> str:
    """Names the race within its event, without the date."""
    return facts_text(race.facts.model_copy(update={"date": None})) or race.title


def facts_text(facts: RaceFacts) -> str:
    """Joins the meet, the date, the category, the round and the heat, as far as they are known."""
    heat = f"Heat {facts.heat}" if 0 < len(facts.heat) <= 2 else facts.heat
    day = f"{facts.date:%Y-%m-%d}" if facts.date else ""
    names_a_sex = re.search(r"\b(?:men|women|ladies|boys|girls)\b", facts.category, re.IGNORECASE)
    field = f"{'' if names_a_sex else _SEXES[facts.sex]} {facts.category}".strip()
    return " · ".join(filter(None, (facts.competition, day, field, facts.round, heat)))
