"""Reads a sheet of training as repetitions."""

import datetime
from collections import Counter
from dataclasses import dataclass, field, replace

from game.readers.cells import says_invented
from game.readers.dates import AmbiguousDate, date_in, day_comes_first, read_date
from game.readers.headings import vocabulary
from game.readers.questions import Question, about_a_date
from game.readers.source import ColumnUse, Source
from game.readers.times import number_of
from game.readers.training.efforts import REST, Effort
from game.readers.training.lap_tables import efforts_in, lap_blocks
from game.readers.training.passings import passings_in
from game.sport.athlete import Athlete, name_key
from game.sport.splits import SHORTEST_LAP
from game.sport.training import MOST_LAPS, Opening, Rep, length_words, opening_of
from game.support.errors import Unusable, UserError

LONGEST_NAME, LONGEST_LAP = 80, 600.0  # characters, and s
MOST_NAMED = 10  # rows in a remark
MOST_IN_A_SET = 300
MOST_REPS = 100_000  # in a sheet; a squad of twenty skates about 30,000 in a year


@dataclass
class TrainingSheet:
    reps: list[Rep] = field(default_factory=list)  # An athlete's name is empty if none is given.
    columns: list[ColumnUse] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # each says which row, and why
    remarks: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def lacks_names(self) -> bool:
        return any(not rep.who.name for rep in self.reps)

    def skated_by(self, who: Athlete, invented: bool) -> "TrainingSheet":
        """Gives the repetitions without a name to `who`."""
        reps = [r if r.who.name else replace(r, who=who, invented=invented) for r in self.reps]
        return replace(self, reps=reps)


def read_training(source: Source, day: datetime.date | None = None) -> TrainingSheet:
    """`day` is for laps without a date, which otherwise count as today's."""
    sheet, efforts, others = TrainingSheet(), list[Effort](), []
    for table in source.tables:
        if found := passings_in(table, source):
            efforts, sheet.columns = efforts + found[0], found[1]
            sheet.remarks = [f"A gap of over {REST:g} s between passings is taken as a rest."]
        else:
            others.append(table)
    if others:
        from_laps, columns = efforts_in(lap_blocks(replace(source, tables=others)), source.name)
        efforts, sheet.columns = efforts + from_laps, sheet.columns + columns
    if not efforts:
        raise UserError(
            f"{source.name}: no laps were found. Expected a header such as 'Date, Set, Rep, Name, "
            "Lap 1, Lap 2', passings under 'Name, Time of day', or a stopwatch's list of laps"
        )
    if len(efforts) > MOST_REPS:
        raise UserError(f"{source.name}: past the limit of {MOST_REPS:,} repetitions in a sheet")
    dates = [_written_date(effort) for effort in efforts]
    day_first = day_comes_first({*dates})
    day_first = source.answers.day_first if day_first is None else day_first
    if not (day or all(dates)):
        sheet.remarks.append("Laps without a date count as today's.")
    invented = says_invented(row for table in source.tables for row in table.rows[:30])
    odd: list[str] = []
    for effort, written in zip(efforts, dates, strict=True):
        try:
            date = read_date(written, day_first) if written else day or datetime.date.today()
            sheet.reps.append(_rep(effort, date, invented))
        except Unusable as fault:
            if isinstance(fault, AmbiguousDate) and not sheet.questions:
                sheet.questions.append(about_a_date(fault))
            sheet.skipped.append(effort.fault or f"row {effort.row}: {fault}")
        else:
            if sheet.reps[-1].odd_laps:
                odd.append(str(effort.row))
    sets = Counter((name_key(rep.who.name), rep.date, rep.set.casefold()) for rep in sheet.reps)
    if max(sets.values(), default=0) > MOST_IN_A_SET:
        raise UserError(
            f"{source.name}: past the limit of {MOST_IN_A_SET} repetitions of a set by one skater "
            "on one day. Are the dates missing?"
        )
    if odd:
        rows = ", ".join(odd[:MOST_NAMED]) + (" and more" if len(odd) > MOST_NAMED else "")
        sheet.remarks.append(
            f"A lap is far slower than the others in row {rows}. It is kept, but counts in no mean."
        )
    return sheet


def _written_date(effort: Effort) -> str:
    if written := effort.about.get("date"):
        return written
    return found.written if (found := date_in(effort.title[:1000])) else ""


def _is_flying(*texts: str) -> bool | None:
    """What the first of the texts to mention it says. A "flying start" is flying."""
    known = vocabulary("training word")
    for words in (known.within(text) for text in texts):
        if words & {"flying", "standing"}:
            return "flying" in words
    return None


def _rep(effort: Effort, date: datetime.date, invented: bool) -> Rep:
    if effort.fault:
        raise Unusable(effort.fault)
    laps = tuple(None if lap is None else round(lap, 3) for lap in effort.laps)
    if len(laps) > MOST_LAPS:
        raise Unusable(f"it has {len(laps)} laps, and the limit is {MOST_LAPS}")
    for n, lap in enumerate(laps, 1):
        if lap is not None and not SHORTEST_LAP <= lap <= LONGEST_LAP:
            raise Unusable(f"lap {n} takes {lap:g} s, which no lap does")
    about = {meaning: cell[:LONGEST_NAME] for meaning, cell in effort.about.items()}
    name = about.get("set", "")
    flying = _is_flying(about.get("start", ""), name)
    opening = opening_of(laps, flying)
    if flying is None and opening != Opening.FLYING and _is_flying(effort.title[:1000]):
        opening = Opening.FLYING
    facts = {fact: about.get(fact, "") for fact in ("id", "club", "nation")}
    who = Athlete.from_user_values(name=effort.name[:LONGEST_NAME], **facts)
    number = int(number_of(about.get("rep", "")) or 0) or None
    return Rep(who, date, name or length_words(len(laps), opening), number, opening, laps, invented)
