"""For migrations: turns the sentences that old files stored back into remarks."""

import re
from collections.abc import Callable

from game.sport.remarks import Kind, Remark, Value

# The sentences that the program acts on, as old files worded them. Any other is kept as text.
_KNOWN: tuple[tuple[Kind, str, tuple[Callable[[str], Value], ...]], ...] = (
    (Kind.NO_LANES, r"()No lanes are given: skaters start in the sheet's order", ()),
    (Kind.NO_LANE, r"(.+) has no lane: put in lane (\d+)", (int,)),
    (Kind.EMPTY_LANE, r"()Nobody is in lane (\d+)", (int,)),
    (Kind.MISSING_PLACES, r"()Nobody has place ([\d, ]+): a row is missing", (str,)),
    (Kind.NO_RESULT, r"(.+) has no splits and no result: taken as DNS", ()),
    (Kind.SPLITS_STOP, r"(.+) has (\d+) of (\d+) splits and no result: taken as DNF", (int, int)),
    (Kind.WORKED_OUT, r"(.+) has no split (\d+): worked out from the result", (int,)),
    (Kind.MISSING_SPLIT, r"(.+) has no split (\d+), and is not shown on the ice", (int,)),
    (Kind.FROM_VIDEO, r"()Timed from a video, whose frames are up to (\d\.\d+) s apart", (float,)),
    (
        Kind.SHOWN_AS_FALL,
        r"(.+) lost (\d+\.\d) s before split (\d+): shown as a fall",
        (float, int),
    ),
)


def remark_of(sentence: str) -> Remark:
    for kind, pattern, types in _KNOWN:
        if found := re.fullmatch(pattern, sentence):
            skater, *texts = found.groups()
            values = (read(text) for read, text in zip(types, texts, strict=True))
            return kind.of(*values, skater=skater)
    return Kind.SENTENCE.of(sentence)
