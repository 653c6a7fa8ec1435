"""Scores the answers in each row of a squad's sheet, and adds an athlete's own to their profile."""

import datetime
import math
from dataclasses import dataclass
from typing import Any

from game.athletes.anxiety.classifier import Classifier
from game.athletes.anxiety.scores import Scores, format_score, scores_of
from game.athletes.anxiety.squad import Squad
from game.athletes.profile import Profile, own_mentions
from game.athletes.records import QuestionnaireEntry, parse_day
from game.sport.athlete import Athlete
from game.support.errors import UserError


@dataclass(frozen=True)
class AssessedRow:
    row: int  # the row's number in the file
    name: str
    who: Athlete | None
    date: str  # as written in the file
    answers: dict[str, float]
    scores: Scores
    problems: list[str]
    predicted_class: str | None  # the class that a trained classifier gave it
    invented: bool

    def entry(self, day: str) -> QuestionnaireEntry:
        """Return the row as an entry for a profile. `day`, if given, overrides the row's date."""
        return QuestionnaireEntry(
            date=parse_day(day or self.date),
            dated=bool(day or self.date),
            answers=self.answers,
            factors=self.scores.factors,
            pressure=self.scores.pressure,
            invented=self.invented,
        )

    @property
    def cells(self) -> list[str]:
        scores = (*self.scores.factors.values(), self.scores.pressure)
        numbers = map(format_score, scores)
        sources = " and ".join(self.scores.sources) or "–"
        return [self.name, *numbers, sources, self.predicted_class or ""]

    @property
    def words(self) -> str:
        left_out = f"Left out: {'; '.join(self.problems)}. " if self.problems else ""
        return left_out + self.scores.suggestion

    @property
    def as_dict(self) -> dict[str, Any]:
        more = {"class": self.predicted_class, "problems": self.problems}
        return {"name": self.name} | self.scores.as_dict | more


def with_answers(profile: Profile, rows: list[AssessedRow], day: str, source: str) -> Profile:
    """Add the athlete's own rows to the profile. A row without a name counts if it is alone."""
    if named := [row.who for row in rows if row.who]:
        own = own_mentions(profile, named, f"{source}: the answers are")
        rows = [row for row in rows if row.who in own]
    elif len(rows) > 1:
        raise UserError(f"{source}: no row has a name; choose {profile.name}'s with --row")
    by_day: dict[datetime.date, AssessedRow] = {}
    for row in rows:
        entry = row.entry(day)
        other = by_day.setdefault(entry.date, row)
        if other.answers != row.answers:
            raise UserError(
                f"{source}: which of rows {other.row} and {row.row} is {profile.who.label}? Both "
                "have that name and are of one day. Choose with --row."
            )
        profile = profile.adding(entry)
    return profile


def assess_squad(squad: Squad, model: Classifier | None = None) -> list[AssessedRow]:
    answers = squad.answers()
    classes = model.classify(squad) if model else [None] * len(squad.rows)
    rows = []
    for n, scores in enumerate(scores_of(squad.questionnaire, answers.values)):
        pairs = zip(answers.names, answers.values[n].tolist(), strict=True)
        given = {question: answer for question, answer in pairs if not math.isnan(answer)}
        about = squad.rows[n].number, squad.name(n), squad.who(n), squad.date(n)
        problems = answers.problems.get(n, [])
        rows.append(AssessedRow(*about, given, scores, problems, classes[n], squad.invented))
    return rows
