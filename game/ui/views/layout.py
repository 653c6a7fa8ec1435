"""Divides an area into rows or columns."""

from pygame import Rect


def stacked_rows(area: Rect, count: int, pitch: float, gap: float) -> list[Rect]:
    """Return rows whose tops are `pitch` px apart, starting at the top of the area."""
    return [area.move_to(top=area.top + n * pitch, height=pitch - gap) for n in range(count)]


def side_by_side(area: Rect, count: int, gap: float) -> list[Rect]:
    pitch = (area.width + gap) / count
    return [area.move_to(left=area.left + n * pitch, width=pitch - gap) for n in range(count)]
