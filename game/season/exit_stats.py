"""Counts why an athlete goes out of rounds, compared with the others in the same races."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.season.athlete_stats import others_in, races_started
from game.season.races import SeasonRace
from game.season.schema import IN_IDS, Database, id_list
from game.sport.exits import CAUSE_WORDS, Cause, Cutoffs, cause_of_exit, is_qualifying
from game.sport.words import counted

NOT_RECORDED = "not recorded"
EXIT_HEADINGS = "Cause", "Own", "Of starts", "Their fields", "Of starts"


@dataclass(frozen=True)
class Exits:
    starts: int  # in races where someone has a qualifying mark
    causes: dict[int, Cause]  # by race
    others_starts: int
    others: Counter[Cause]

    def races(self, cause: Cause) -> list[int]:
        return [race for race, its_cause in self.causes.items() if its_cause == cause]

    @property
    def counts(self) -> dict[Cause, int]:
        return {cause: len(self.races(cause)) for cause in Cause}

    @property
    def commonest_first(self) -> list[Cause]:
        """The causes that the athlete or their rivals have, the athlete's commonest first."""
        counts = self.counts
        seen = (cause for cause in Cause if counts[cause] or self.others[cause])
        return sorted(seen, key=lambda cause: -counts[cause])

    @property
    def headline(self) -> str:
        if not self.starts:
            return "None of these starts is in a race with a qualifying mark, so none is an exit."
        own, others = len(self.causes), self.others.total()
        words = f"Went out in {own} of {counted(self.starts, 'qualifying race')}"
        return (
            f"{words} ({_share(own, self.starts)}); their fields in {others} of "
            f"{counted(self.others_starts, 'start')} ({_share(others, self.others_starts)})."
        )

    def cells(self, cause: Cause) -> list[str]:
        """Returns the cause's row of the table, under EXIT_HEADINGS."""
        own, others = len(self.races(cause)), self.others[cause]
        shares = _share(own, self.starts), _share(others, self.others_starts)
        return [CAUSE_WORDS[cause], str(own), shares[0], str(others), shares[1]]


def _share(count: int, starts: int) -> str:
    share = count / max(starts, 1)
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def exits_of(races: Sequence[SeasonRace], athlete: int, cutoffs: Mapping[int, Cutoffs]) -> Exits:
    """Finds the cause of each exit. `cutoffs` are by the race's id."""
    counting = [each for each in races_started(races, athlete) if is_qualifying(each.race)]
    causes, others = {}, list[Cause | None]()
    for each in counting:
        times = cutoffs.get(each.id)
        if cause := cause_of_exit(each.race, each.result_of(athlete), times):
            causes[each.id] = cause
        others += [cause_of_exit(each.race, other, times) for other in others_in(each, athlete)]
    return Exits(len(counting), causes, len(others), Counter(filter(None, others)))


def penalty_reasons(races: Sequence[SeasonRace], athlete: int) -> dict[str, int]:
    """Counts what their penalties were for, the commonest first and NOT_RECORDED last."""
    results = [race.result_of(athlete) for race in races]
    reasons = [result.penalty_for for result in results if result.status == "PEN"]
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(why.casefold(), why) for why in reasons if why)
    ordered = Counter(dict(counts.most_common()))
    ordered.update(NOT_RECORDED for why in reasons if not why)
    return dict(ordered)


def cutoffs_of(database: Database, races: Sequence[int]) -> dict[int, Cutoffs]:
    """Returns, by race, the slowest times that went through by time in its whole round."""
    # Men and women skate rounds of one name on one day, and so do two meets.
    which = """json_array(iif(round = '', races.id, round), invented, category,
        json_extract(content, '$.facts.sex'), json_extract(content, '$.facts.competition'))"""
    source = "races JOIN results ON races.id = race"
    query = f"""SELECT {which}, json_extract(value, '$.place'), json_extract(value, '$.time')
        FROM {source}, json_each(content, '$.results')
        WHERE races.id IN (SELECT id FROM races WHERE id IN own OR round IN rounds)
        AND content GLOB '*"mark":"q*' AND json_extract(value, '$.mark') GLOB 'q*'"""
    chosen = f"""WITH own AS (SELECT id FROM races WHERE id {IN_IDS}),
        rounds AS (SELECT round FROM races WHERE id IN own AND round != '')"""
    by_round: dict[str, dict[int, float]] = defaultdict(dict)
    for key, place, time in database.execute(f"{chosen} {query}", id_list(races)):
        if place and time:
            by_round[key][place] = max(time, by_round[key].get(place, 0))
    query = f"SELECT races.id, {which} FROM {source} WHERE races.id {IN_IDS}"
    return {race: by_round[key] for race, key in database.execute(query, id_list(races))}
