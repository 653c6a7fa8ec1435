"""A squad's sheet, assessed row by row."""

import datetime
from dataclasses import dataclass
from typing import Any

from game.athletes.anxiety.classifier import Classifier
from game.athletes.anxiety.scores import Scores, score_words, scores_of
from game.athletes.anxiety.squad import Squad
from game.athletes.kept import QuestionnaireEntry, day_of
from game.athletes.profile import Profile
from game.athletes.whose import own_mentions
from game.sport.athlete import Athlete
from game.support.errors import UserError


@dataclass(frozen=True)
class Assessed:
    row: int  # its number in the file
    name: str
    who: Athlete | None
    date: str  # as written
    answers: dict[str, float]
    scores: Scores
    problems: list[str]
    classed: str | None  # by a trained network
    invented: bool

    def entry(self, day: str) -> QuestionnaireEntry:
        """For a profile; `day` goes before the row's own date."""
        return QuestionnaireEntry(
            date=day_of(day or self.date),
            dated=bool(day or self.date),
            answers=self.answers,
            factors=self.scores.factors,
            pressure=self.scores.pressure,
            invented=self.invented,
        )

    @property
    def cells(self) -> list[str]:
        scores = (*self.scores.factors.values(), self.scores.pressure)
        numbers = map(score_words, scores)
        return [self.name, *numbers, " and ".join(self.scores.sources) or "–", self.classed or ""]

    @property
    def words(self) -> str:
        left_out = f"Left out: {'; '.join(self.problems)}. " if self.problems else ""
        return left_out + self.scores.suggestion

    @property
    def figures(self) -> dict[str, Any]:
        more = {"class": self.classed, "problems": self.problems}
        return {"name": self.name} | self.scores.figures | more


def with_answers(profile: Profile, rows: list[Assessed], day: str, source: str) -> Profile:
    """With the athlete's own of `rows`. One row alone may be kept though it names nobody."""
    if named := [row.who for row in rows if row.who]:
        own = own_mentions(profile, named, f"{source}: the answers are")
        rows = [row for row in rows if row.who in own]
    elif len(rows) > 1:
        raise UserError(f"{source}: no row has a name; choose {profile.name}'s with --row")
    by_day: dict[datetime.date, Assessed] = {}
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


def assess_squad(squad: Squad, model: Classifier | None = None) -> list[Assessed]:
    answers = squad.answers()
    classes = model.classify(squad) if model else [None] * len(squad.rows)
    return [
        Assessed(
            squad.rows[n].number,
            squad.name(n),
            squad.who(n),
            squad.date(n),
            {
                key: a
                for key, a in zip(answers.names, answers.values[n].tolist(), strict=True)
                if a >= 0
            },
            scores,
            answers.problems.get(n, []),
            classes[n],
            squad.invented,
        )
        for n, scores in enumerate(scores_of(squad.questionnaire, answers.values))
    ]
