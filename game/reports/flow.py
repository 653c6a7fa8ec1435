"""Decides where a report's pages may break."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

MIN_LAST_PAGE = 35  # mm; a last page with less on it would look empty


@dataclass
class Block:
    """Something that is never split between pages: a line, a table or a row of charts."""

    height: float  # mm
    draw: Callable[[float], None]  # takes the block's top, in mm from the top of the page
    space_above: float = 0  # mm, left out at the top of a page
    with_next: bool = False  # whether it must be on the same page as the next block


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.space_above + block.height for block in blocks)


def kept_together(blocks: Sequence[Block]) -> list[list[Block]]:
    """Group the blocks that must share a page. The last group is at least MIN_LAST_PAGE tall."""
    groups: list[list[Block]] = []
    for block in blocks:
        if groups and groups[-1][-1].with_next:
            groups[-1].append(block)
        else:
            groups.append([block])
    while len(groups) > 1 and height_of(groups[-1]) < MIN_LAST_PAGE:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups
