"""Which of the athletes in a file, or among the profiles, is the one who is meant."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from game.sport.athlete import Athlete, merge_same_people, name_key
from game.support.errors import UserError

_LABEL = re.compile(r"(.+?)\s*\((.+)\)")


class Namesakes(UserError):
    """Any of `people` may be meant. A screen catches this, and lets the user choose."""

    def __init__(self, people: Sequence[Athlete], how_to_say: str) -> None:
        labels = " or ".join(person.label for person in people)
        super().__init__(f"Which {people[0].name} is meant: {labels}? {how_to_say}")
        self.people = people


def answers_to(athlete: Athlete, text: str) -> bool:
    """Whether the text is their name or id, or a name with facts, such as "Sam Test (North)"."""
    if athlete.is_called(text) or athlete.label == text.strip():
        return True
    parts = _LABEL.fullmatch(text.strip())
    if not (parts and athlete.is_called(parts[1])):
        return False
    facts = athlete.club, athlete.nation, athlete.sex, athlete.id, f"id {athlete.id}"
    known = {fact.casefold() for fact in facts if fact}
    given = parts[2].strip().casefold()
    return given in known or all(fact.strip() in known for fact in given.split(","))


def options_for(person: Athlete, people: Sequence[Athlete]) -> str:
    """Returns the options of `athlete set` that tell `person` from the rest of `people`."""
    others, options = [other for other in people if other != person], []
    for fact in ("id", "club", "nation", "sex"):
        if value := getattr(person, fact):
            described = Athlete.model_validate({"name": person.name, fact: value})
            left = [other for other in others if other.may_be(described)]
            if len(left) < len(others):
                others = left
                options.append(f'--{fact} "{value}"')
    return " ".join(options)


def distinct_people(athletes: Iterable[Athlete]) -> list[Athlete]:
    """Returns each person once, leaving out bare names that could be either of two people."""
    people = merge_same_people(athletes)
    return [p for n, p in enumerate(people) if not any(map(p.may_be, people[:n]))]


def namesakes_among(athletes: Iterable[Athlete]) -> set[Athlete]:
    """Returns those who share their name with another of the athletes."""
    unique = set(athletes)
    counts = Counter(name_key(athlete.name) for athlete in unique)
    return {athlete for athlete in unique if counts[name_key(athlete.name)] > 1}


def sharing_a_name(who: Athlete, athletes: Iterable[Athlete]) -> list[Athlete]:
    """Returns those who have a name of `who`. In a file without names, the id may be the name."""
    unique = dict.fromkeys(athletes)
    return [each for each in unique if who.is_called(each.name) or who.names & each.names]


def mentions_of(who: Athlete, athletes: Iterable[Athlete]) -> set[Athlete]:
    """Returns those of `athletes` who are `who`, and cannot be a namesake instead. Raises Namesakes
    if too little is known of `who` to say."""
    renamed = {"name": who.name, "aliases": ()}
    spelt_alike = {each: each.model_copy(update=renamed) for each in sharing_a_name(who, athletes)}
    people = distinct_people(spelt_alike.values())
    fitting = [person for person in people if person.may_be(who)]
    if len(fitting) > 1:
        ways = f'athlete set "{who.label}" {options_for(fitting[0], fitting)}'
        raise Namesakes(fitting, f"Say it in the profile, as in: {ways}")
    others = [person for person in people if person not in fitting]
    likely = (each for each, alike in spelt_alike.items() if fitting and alike.may_be(fitting[0]))
    return {each for each in likely if not any(map(spelt_alike[each].may_be, others))}


def sure_mentions_of(who: Athlete, athletes: Iterable[Athlete]) -> set[Athlete]:
    """Like `mentions_of` where the user cannot be asked: in doubt it returns nobody."""
    try:
        return mentions_of(who, athletes)
    except Namesakes:
        return set()
