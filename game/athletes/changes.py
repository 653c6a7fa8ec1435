"""Lists and removes a profile's entries, and tells the user what a change replaced or removed."""

from game.athletes.profile import Profile
from game.athletes.records import BestRace, LabEntry, QuestionnaireEntry

Entry = LabEntry | QuestionnaireEntry | BestRace | int  # an int is the distance of a best time


def entries_of(profile: Profile) -> list[Entry]:
    race = [profile.best_race] if profile.best_race else []
    return [*profile.best_times, *race, *profile.tests, *profile.questionnaires]


def entry_title(entry: Entry) -> str:
    if isinstance(entry, LabEntry):
        return f"the test of {entry.date}" + (f" ({entry.session})" if entry.session else "")
    if isinstance(entry, QuestionnaireEntry):
        return f"the answers of {entry.date}"
    if isinstance(entry, BestRace):
        return f"the best race ({entry.title})"
    return f"the best time at {entry} m"


def without_entry(profile: Profile, entry: Entry) -> Profile:
    """Return the profile without that entry. The caller must refit the body."""
    return profile.changed(
        best_times={m: time for m, time in profile.best_times.items() if m != entry},
        best_race=None if profile.best_race == entry else profile.best_race,
        tests=[test for test in profile.tests if test != entry],
        questionnaires=[answers for answers in profile.questionnaires if answers != entry],
    )


def entries_lost(before: Profile, after: Profile) -> list[Entry]:
    kept = entries_of(after)
    return [entry for entry in entries_of(before) if entry not in kept]


def _dated_entries(profile: Profile) -> list[LabEntry | QuestionnaireEntry]:
    return [*profile.tests, *profile.questionnaires]


def describe_change(before: Profile, after: Profile) -> list[str]:
    """Say what was replaced or removed, and warn if a new entry shares its day with an old one."""
    lost, added = entries_lost(before, after), entries_lost(after, before)
    remarks = []
    for entry in lost:
        replaced = not isinstance(entry, int) and any(type(new) is type(entry) for new in added)
        remarks.append(f"{'Replaced' if replaced else 'Removed'} {entry_title(entry)}.")
    earlier = [old for old in _dated_entries(before) if old not in lost]
    days = {(type(new), new.date) for new in _dated_entries(after) if new in added}
    for old in earlier:
        if (type(old), old.date) in days:
            remarks.append(
                f"Kept beside {entry_title(old)}, as the two differ too much for a correction. "
                "Remove one if it is a mistake."
            )
    return list(dict.fromkeys(remarks))
