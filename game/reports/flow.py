"""Where pages may break."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

LEAST_ON_A_PAGE = 35  # mm: less than this on a last page would look lost


@dataclass
class Block:
    """What is never split: a line, a table or a row of charts."""

    height: float  # mm
    draw: Callable[[float], None]  # takes its top, in mm from the top of the page
    space_above: float = 0  # mm, left out at the top of a page
    with_next: bool = False


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.space_above + block.height for block in blocks)


def kept_together(blocks: Sequence[Block]) -> list[list[Block]]:
    """The runs of blocks that share a page. The last is enough to have a page to itself."""
    runs: list[list[Block]] = []
    for block in blocks:
        if runs and runs[-1][-1].with_next:
            runs[-1].append(block)
        else:
            runs.append([block])
    while len(runs) > 1 and height_of(runs[-1]) < LEAST_ON_A_PAGE:
        runs[-2:] = [runs[-2] + runs[-1]]
    return runs
