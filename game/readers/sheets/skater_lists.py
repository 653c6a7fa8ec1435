"""Completes a file's races from its list of skaters, which has their clubs, nations and sexes."""

from collections import defaultdict

from game.readers.sheets.layouts import Reading
from game.sport.athlete import name_key

LEAST_CUT = 12  # characters from which a name or a club may have been cut short by its column


class SkaterList:
    def __init__(self, listed: list[Reading]) -> None:
        self.by_name: dict[str, list[Reading]] = defaultdict(list)
        self.by_helmet: dict[str, list[Reading]] = defaultdict(list)
        for entry in (entry for entry in listed if entry.name):
            self.by_name[name_key(entry.name)].append(entry)
            self.by_helmet[entry.about.get("helmet", "")].append(entry)

    def complete(self, reading: Reading) -> None:
        """Fills in the reading's blanks. Of namesakes, it takes only what they have in common."""
        helmet = reading.about.get("helmet")
        entries = self.by_name.get(name_key(reading.name), [])
        if helmet:
            same_helmet = self.by_helmet.get(helmet, [])
            cut = [entry for entry in same_helmet if _is_cut(reading.name, entry.name)]
            if not entries and len(cut) == 1:
                reading.name, entries = cut[0].name, cut
            entries = [e for e in entries if e.about.get("helmet") == helmet] or entries
        for fact in ("club", "nation", "id", "sex"):
            values = {entry.about.get(fact, "") for entry in entries}
            shown = reading.about.get(fact, "")
            value = values.pop() if len(values) == 1 else ""
            if value and (not shown or _is_cut(shown, value)):
                # A group of boys and girls is not a men's race because one heat has no girl.
                reading.about["listed sex" if fact == "sex" else fact] = value


def _is_cut(shown: str, whole: str) -> bool:
    return len(shown) >= LEAST_CUT and whole.startswith(shown.rstrip(".…"))
