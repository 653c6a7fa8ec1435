"""What a protocol's list of skaters adds to its races: clubs, nations and sexes."""

from collections import defaultdict

from game.readers.sheets.layouts import Reading
from game.sport.athlete import name_key

LEAST_CUT = 12  # characters of a name or a club that a narrow column has cut short


class SkaterList:
    def __init__(self, listed: list[Reading]) -> None:
        self.by_name: dict[str, list[Reading]] = defaultdict(list)
        self.by_helmet: dict[str, list[Reading]] = defaultdict(list)
        for entry in (entry for entry in listed if entry.name):
            self.by_name[name_key(entry.name)].append(entry)
            self.by_helmet[entry.about.get("helmet", "")].append(entry)

    def complete(self, reading: Reading) -> None:
        """The race's own row goes first. Of namesakes, only what they have in common is taken."""
        helmet = reading.about.get("helmet")
        entries = self.by_name.get(name_key(reading.name), [])
        if helmet:
            same_helmet = self.by_helmet.get(helmet, [])
            cut = [entry for entry in same_helmet if _is_cut(reading.name, entry.name)]
            if not entries and len(cut) == 1:
                reading.name, entries = cut[0].name, cut
            entries = [own for own in entries if own.about.get("helmet") == helmet] or entries
        for fact in ("club", "nation", "id", "sex"):
            values = {entry.about.get(fact, "") for entry in entries}
            own = reading.about.get(fact, "")
            if len(values) == 1 and (value := values.pop()) and (not own or _is_cut(own, value)):
                # A group of boys and girls is not a men's race because one heat has no girl.
                reading.about["listed sex" if fact == "sex" else fact] = value


def _is_cut(shown: str, whole: str) -> bool:
    return len(shown) >= LEAST_CUT and whole.startswith(shown.rstrip(".…"))
