"""What had to be assumed about a race, as data. A remark is worded only where it is shown."""

from collections.abc import Iterable
from enum import Enum
from typing import Literal, Self

from pydantic import model_validator

from game.support.checked import Checked

# A warning means that the race may be wrong, and a note only tells how it was read.
Severity = Literal["note", "warning"]
# The part of a race that a remark is about. It lapses once another source gives that part.
Topic = Literal["sheet", "date", "distance", "lane", "status", "place", "time", "splits", "replay"]
Value = str | int | float

MOST_LISTED, LONGEST_LISTED = 30, 60  # columns in a sentence, and characters of each heading


class Kind(Enum):
    """A kind of remark: the name under which files store it, its severity, topic and sentence."""

    severity: Severity
    topic: Topic
    words: str

    def __new__(cls, stored: str, severity: Severity, topic: Topic, words: str) -> Self:
        kind = object.__new__(cls)
        kind._value_ = stored
        kind.severity, kind.topic, kind.words = severity, topic, words
        return kind

    # A sheet's columns and rows
    READ_AS = "read as", "note", "sheet", "Column '{0}' is read as {1}"
    NUMBERED_SPLITS = (
        *("numbered splits", "note", "sheet"),
        "Column '{0}' and the others numbered like it are read as splits",
    )
    TELLS_RACES_APART = "tells races apart", "note", "sheet", "Column '{0}' tells races apart"
    MIXED_RACE = (
        *("mixed race", "note", "sheet"),
        "Column '{0}' differs within this race, which is taken as a mixed one",
    )
    PARTED_RACE = (
        *("parted race", "warning", "sheet"),
        "Column '{0}' parts this race from another; ignore it if they were one",
    )
    UNUSED_TIMES = "unused times", "warning", "sheet", "{columns_hold} times that were not used"
    NOT_UNDERSTOOD = "not understood", "warning", "sheet", "{columns_are} not understood or used"
    UNREAD_PENALTY = (
        *("unread penalty", "warning", "sheet"),
        "Row {0} speaks of a penalty, and was not read",
    )
    NAMES_AND_CLUBS = (
        *("names and clubs", "warning", "sheet"),
        "Only single spaces stand between names and clubs, so look at whether they are parted "
        "rightly. The PDF itself leaves no doubt",
    )
    NO_TEXT = (
        *("no text", "warning", "sheet"),
        "Pages that are only pictures, as a scan's are, were not read: {0}, from page {1}",
    )
    RANKINGS = "rankings", "note", "sheet", "Rankings and classifications are no races: passed over"
    FIRST_DAY = (
        *("first day", "note", "date"),
        "The meet lasts several days, and its races are dated on the first",
    )
    UNREAD_DATE = "unread date", "warning", "date", "The date is left out: {0}"
    WHOLE_LAPS = (
        *("whole laps", "warning", "distance"),
        "No distance is given: {0} splits are taken as {0} whole laps",
    )
    MEASURED_DISTANCE = (
        *("measured distance", "note", "distance"),
        "No distance is given: {0} m is taken from the laps skated",
    )

    # Lanes
    NO_LANES = "no lanes", "note", "lane", "No lanes are given: skaters start in the sheet's order"
    MEASURED_LANES = (
        *("measured lanes", "note", "lane"),
        "No lanes are given: they are taken from where the skaters start",
    )
    NO_LANE = "no lane", "note", "lane", "{skater} has no lane: put in lane {0}"
    SHARED_LANE = (
        *("shared lane", "warning", "lane"),
        "{skater} is given lane {0}, and so is another skater",
    )
    EMPTY_LANE = "empty lane", "note", "lane", "Nobody is in lane {0}"

    # Results
    MARK_IN_NAME = (
        *("mark in name", "note", "status"),
        "{skater} has a mark after their name, which counts",
    )
    STATUS_FROM_WORDS = (
        *("status from words", "warning", "status"),
        "{skater} is taken as {0} from the words in column '{1}', row {2}",
    )
    UNKNOWN_MARK = (
        *("unknown mark", "warning", "status"),
        "{skater} has no known mark in column '{0}', row {1}, which is passed over",
    )
    STATUS_IN_A_LAP = (
        *("status in a lap", "warning", "status"),
        "{skater} has {0} for a lap, but also a place, a time and a mark, which stand",
    )
    NO_RESULT = (
        *("no result", "warning", "status"),
        "{skater} has no splits and no result: taken as DNS",
    )
    SPLITS_STOP = (
        *("splits stop", "warning", "status"),
        "{skater} has {0} of {1} splits and no result: taken as DNF",
    )
    IMPOSSIBLE_TIME = (
        *("impossible time", "warning", "time"),
        "{skater}'s time is left out, since nobody skates {0} in {1:g} s",
    )
    LAPPED = (
        *("lapped", "warning", "time"),
        "{skater}'s time is that of {0} laps of {1}, as if they were lapped: it is left out",
    )
    NO_TIME = "no time", "note", "time", "{skater} has a place but no time"
    NO_PLACE = "no place", "warning", "place", "{skater} has a time, but no place in the sheet"
    WIDER_RANKING = (
        *("wider ranking", "warning", "place"),
        "The places rank more than this race: they give its order",
    )
    MOVED_UP = (
        *("moved up", "warning", "place"),
        "A skater who was penalised or did not finish has a place: others move up",
    )
    PLACES_STAND = (
        *("places stand", "warning", "place"),
        "{skater} is placed ahead of {0}, whose time is faster: the places stand",
    )
    MISSING_PLACES = (
        *("missing places", "warning", "place"),
        "Nobody has place {all}: a row is missing",
    )

    # Splits
    WORKED_OUT = (
        *("worked out", "note", "splits"),
        "{skater} has no split {0}: worked out from the result",
    )
    MISSING_SPLIT = (
        *("missing split", "warning", "splits"),
        "{skater} has no split {0}, and is not shown on the ice",
    )
    BAD_SPLIT = "bad split", "warning", "splits", "{skater}'s splits are left out: {0}"
    BAD_SPLIT_AND_NO_RESULT = (
        *("bad split and no result", "warning", "place"),
        "{skater} has no time and no place, and so the others' places may be too good: {0}",
    )
    SLIP_MENDED = (
        *("slip mended", "warning", "splits"),
        "{skater}'s split {0} cannot be right: it is worked out from the result",
    )
    LAP_DISAGREES = (
        *("lap disagrees", "note", "splits"),
        "{skater}'s lap {0} disagrees with the elapsed time, which is used",
    )
    RESULT_STANDS = (
        *("result stands", "note", "splits"),
        "{skater}'s laps add up to {0:.2f} s, but the result is {1:g} s, which stands",
    )
    SPLITS_MISS_RESULT = (
        *("splits miss result", "warning", "splits"),
        "{skater}'s laps add up to {0:.2f} s, but the result is {1:g} s: they are left out",
    )
    LAP_EARLY = (
        *("lap early", "warning", "splits"),
        "{skater}'s splits reach the result a lap early: was one missed? They are left out",
    )
    COPIED_SPLITS = (
        *("copied splits", "warning", "splits"),
        "{skater} has the very splits of another skater in that lane: they are left out",
    )
    SPLITS_OF_ANOTHER = (
        *("splits of another", "warning", "splits"),
        "{skater}'s splits end at another skater's very time: they are left out",
    )
    SPLITS_OF_DNS = (
        *("splits of DNS", "warning", "splits"),
        "{skater} is marked DNS: their splits are passed over",
    )
    SPLITS_LEFT_OUT = "splits left out", "warning", "splits", "The splits are left out: {0}"
    MISHAP_AT_START = (
        *("mishap at start", "warning", "splits"),
        "The first split is taken as a mishap at the start, since {0} m on the {1:.2f} m track "
        "begins with half a lap. If it is a whole lap, set your own track",
    )
    FROM_VIDEO = (
        *("from video", "note", "splits"),
        "Timed from a video, whose frames are up to {0:.3f} s apart",
    )
    SAME_FRAME = (
        *("same frame", "note", "place"),
        "Skaters who finished in the same frame share a place",
    )

    # A race that is rebuilt, or skated again
    SHOWN_AS_FALL = (
        *("shown as fall", "note", "replay"),
        "{skater} lost {0:.1f} s before split {1}: shown as a fall",
    )
    PENALTY_LIFTED = (
        *("penalty lifted", "note", "replay"),
        "{skater} was penalised in the real race. This is raced without the penalty, since a "
        "sheet doesn't say when it was given",
    )
    PENALTY_STANDS = (
        *("penalty stands", "note", "replay"),
        "{skater} was penalised in the real race, and the penalty stands",
    )
    SET_LOOSE = (
        *("set loose", "note", "replay"),
        "Held up or touched, and simulated from then on, chasing their real splits: {all}",
    )
    LOWER_BOUND = (
        *("lower bound", "note", "replay"),
        "{skater}'s body is a lower bound: a tactical race may not show all of it",
    )
    LOWER_BOUND_AMONG_NAMESAKES = (
        *("lower bound among namesakes", "note", "replay"),
        "{skater}'s body is a lower bound: a tactical race may not show all of it, and their "
        "other races cannot be told from a namesake's",
    )
    BODY_FROM_RACE = (
        *("body from race", "note", "replay"),
        "{skater}'s body is from their best race: {0}",
    )
    BODY_FROM_TACTICAL_RACE = (
        *("body from tactical race", "note", "replay"),
        "{skater}'s body is from their best race: {0}, which is still a lower bound",
    )
    BODY_FROM_PROFILE = (
        *("body from profile", "note", "replay"),
        "{skater}'s body is from their profile",
    )

    SENTENCE = "sentence", "note", "sheet", "{0}"  # from a file that stored only the words

    def of(self, *values: Value, skater: str = "") -> "Remark":
        return Remark(kind=self, skater=skater, values=values)


class Remark(Checked):
    kind: Kind
    skater: str = ""  # the name of the one whom it is about, if any
    values: tuple[Value, ...] = ()

    @model_validator(mode="after")
    def _can_be_worded(self) -> Self:
        try:
            sentence(self)
        except IndexError:
            raise ValueError(f"a remark of the kind '{self.kind.value}' lacks a value") from None
        return self


def sentence(remark: Remark) -> str:
    """Words the remark as a sentence, without the full stop."""
    headings = [*map(str, remark.values)]
    return remark.kind.words.format(
        *remark.values,
        skater=remark.skater,
        all=", ".join(headings),
        columns_hold=columns_that(headings, "holds", "hold"),
        columns_are=columns_that(headings, "was", "were"),
    )


def sentences(remarks: Iterable[Remark]) -> tuple[str, ...]:
    return tuple(map(sentence, remarks))


def columns_that(headings: list[str], singular: str, plural: str) -> str:
    """Begins a sentence about columns, such as "Columns 'A', 'B' hold", with the right verb."""
    names = ", ".join(f"'{heading[:LONGEST_LISTED]}'" for heading in headings[:MOST_LISTED])
    more = f" and {len(headings) - MOST_LISTED} more" if len(headings) > MOST_LISTED else ""
    return f"Columns {names}{more} {plural}" if headings[1:] else f"Column {names} {singular}"
