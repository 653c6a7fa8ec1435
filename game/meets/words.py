"""Describes in words what is at stake in a race, and how a meet or a career stands."""

from game.meets.career import LEVELS, YOU, Career
from game.meets.meet import Meet, Slot
from game.sport.advancement import time_to_beat
from game.sport.ranking import overall, ranking
from game.sport.result import MARK_WORDS
from game.sport.rounds import A_FINAL, Event, Round
from game.sport.words import clock_text, ordinal

_NUMBER_WORDS = "none", "one", "two", "three", "four", "five", "six", "seven", "eight"


def _number_word(number: int) -> str:
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)


def rule_words(round_: Round) -> str:
    """Say briefly who qualifies, for the top of a column in the bracket."""
    if not round_.places:
        return "for the medals"
    return f"first {round_.places}" + (f" + {round_.by_time} by time" if round_.by_time else "")


def qualifying_text(meet: Meet, slot: Slot) -> str:
    round_, rounds = meet.round_at(slot), meet.events[slot.event].rounds
    if not round_.places:
        if meet.race_at(slot).name == A_FINAL:
            return "The first three take the medals."
        return "For the places after the A final's, and for their points."
    following = rounds[slot.round + 1]
    goal = following.name.lower() if following.places else A_FINAL
    words = f"The first {_number_word(round_.places)} go to the {goal}"
    if round_.by_time:
        placed = f"{ordinal(round_.places + 1)} place"
        fastest = f"{_number_word(round_.by_time)} fastest" if round_.by_time > 1 else "fastest"
        words += f", with the {fastest} in {placed} of all heats"
        if (time := time_to_beat(round_)) and not round_.is_over:
            words += f": so far that takes {clock_text(time, 3)}"
    return f"{words}. A faster time earns a lane further inside."


def state_words(meet: Meet) -> str:
    if waiting := meet.waiting():
        slot = next(filter(meet.is_played, waiting), waiting[0])
        return f"next: {meet.events[slot.event].distance} m, {meet.title_of(slot)}"
    first = [meet.skaters[row.skater].who.name for row in overall(meet.events) if row.rank == 1]
    return f"winner: {' and '.join(first[:2])}"


def player_status(meet: Meet, index: int) -> str:
    """Say how each human player stands in the event with that index."""
    event, lines = meet.events[index], []
    ranks = {row.skater: row.rank for row in ranking(event)} if event.is_over else {}
    for number, skater in enumerate(meet.skaters):
        if skater.player:
            text = f"{ordinal(ranks[number])} of {len(ranks)}" if ranks else _status(event, number)
            lines.append(f"{skater.who.name}: {text}")
    return " · ".join(lines)


def _status(event: Event, skater: int) -> str:
    round_, race = [
        (each, race) for each in event.rounds for race in each.races if skater in race.skaters
    ][-1]
    where = f"the {round_.name.lower()}" if round_.places else f"the {race.name}"
    if (result := race.outcomes.get(skater)) is None:
        return f"lane {race.skaters.index(skater) + 1} in {where}"
    if result.mark:
        return f"{MARK_WORDS[result.mark]}!"
    if not round_.places:
        return f"{ordinal(result.place) if result.place else result.status} in {where}"
    if round_.is_over:
        return f"out in {where}"
    if result.place == round_.places + 1 and round_.by_time:
        return f"{ordinal(result.place)}, and waiting on the other heats' times"
    into_finals = round_ is event.rounds[-2] and result.place
    return "waiting for a place in the B final" if into_finals else f"out in {where}"


def career_news(career: Career) -> str:
    if not career.past:
        return "Your first meet is ahead"
    last = career.past[-1]
    own = last.showings[YOU]
    news = f"Last meet: {ordinal(own.rank)} of {len(last.showings)}, {own.points} points"
    if last.level < career.level:
        return f"{news}. You move up to {LEVELS[career.level].name.lower()} level!"
    return f"{news}. World champion!" if career.at_the_top and own.medal == "gold" else news
