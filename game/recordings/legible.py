"""Lane numbers in the place of names that no font can show. They are for display, never saved."""

from collections.abc import Callable, Iterable

from game.recordings.replay import Header
from game.recordings.simulation import Entry
from game.sport.athlete import lane_name
from game.sport.result import Result

NO_FONT = "This computer has no font for some names, so lane numbers stand for them"


class NameFallback:
    """Replaces the names that cannot be shown. It is truthy if there are any."""

    def __init__(self, skaters: Iterable[Entry | Result], can_show: Callable[[str], bool]) -> None:
        self._lanes = {s.lane: s.name for s in skaters if not can_show(s.name)}

    @classmethod
    def of(cls, header: Header, can_show: Callable[[str], bool]) -> "NameFallback":
        replaced = header.origin.replaced if header.origin else None
        return cls([*filter(None, [replaced]), *header.results, *header.entries], can_show)

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def text(self, text: str) -> str:
        # The longest first, since one name may be part of another.
        for lane, name in sorted(self._lanes.items(), key=lambda pair: -len(pair[1])):
            text = text.replace(name, lane_name(lane))
        return text

    def name(self, skater: Entry | Result) -> str:
        return (
            lane_name(skater.lane) if self._lanes.get(skater.lane) == skater.name else skater.name
        )

    def header(self, header: Header) -> Header:
        """Return the header with its skaters renamed. Names inside sentences still need `text`."""
        if not self:
            return header
        entries, results = (
            tuple(skater.model_copy(update={"name": self.name(skater)}) for skater in skaters)
            for skaters in (header.entries, header.results)
        )
        return header.model_copy(update={"entries": entries, "results": results})
