"""Lists the remarks of all a sheet's races, each only once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from game.sport.race import Race
from game.sport.remarks import Remark, sentence
from game.sport.words import counted

MOST_TITLES = 3  # a note on more races than this gives only their number


class SheetRemark(NamedTuple):
    remark: Remark
    races: str  # which ones it is about; empty if it is about all

    @property
    def line(self) -> str:
        return f"{self.races}: {sentence(self.remark)}" if self.races else sentence(self.remark)


def sheet_remarks(races: Sequence[Race]) -> list[SheetRemark]:
    """Returns the warnings first. A note on many races gives their number, not their titles."""
    titles = defaultdict(list)
    for race in races:
        for remark in dict.fromkeys(race.remarks):
            titles[remark].append(race.title)
    found = []
    for remark, races_with_it in titles.items():
        if len(races_with_it) == len(races):
            found.append(SheetRemark(remark, ""))
        elif len(races_with_it) <= MOST_TITLES or remark.kind.severity == "warning":
            found += [SheetRemark(remark, title) for title in races_with_it]
        else:
            found.append(SheetRemark(remark, counted(len(races_with_it), "race")))
    return sorted(found, key=lambda each: each.remark.kind.severity != "warning")
