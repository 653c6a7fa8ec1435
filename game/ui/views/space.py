"""Finds room on the ice for tags, arrows, insets and banners, so that none covers a skater or
another of them."""

from collections.abc import Hashable, Sequence

from pygame import Rect

CORNERS = "topright", "topleft", "bottomright", "bottomleft"


class Space:
    def __init__(self) -> None:
        self.skaters: list[Rect] = []
        self.overlays: dict[Hashable, Rect] = {}  # of this frame, by name
        self._last: dict[Hashable, int] = {}  # which of its places each took last time

    def clear(self) -> None:
        self.skaters, self.overlays = [], {}

    def take(self, name: Hashable, places: Sequence[Rect | None]) -> Rect | None:
        """Take the first free one of `places`, in which None stands for one that will not do now.
        An overlay keeps its last place for as long as that is free, so that it does not hop."""
        taken = [*self.skaters, *self.overlays.values()]
        for n in (self._last.get(name, 0), *range(len(places))):
            if n < len(places) and (place := places[n]) and place.collidelist(taken) < 0:
                self._last[name], self.overlays[name] = n, place
                return place
        return None

    def insist(self, name: Hashable, places: Sequence[Rect]) -> Rect:
        """The same for something that must be shown. It may have to cover a little."""
        taken = [*self.skaters, *self.overlays.values()]

        def covered(place: Rect) -> int:
            return sum(part.width * part.height for part in map(place.clip, taken))

        self.overlays[name] = self.take(name, places) or min(places, key=covered)
        return self.overlays[name]


def anchored(size: tuple[float, float], area: Rect, anchors: Sequence[str]) -> list[Rect]:
    """Return a rectangle at each of the area's `anchors`, such as "midtop"."""
    return [Rect((0, 0), size).move_to(**{each: getattr(area, each)}) for each in anchors]
