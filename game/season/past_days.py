"""What the season knew on the eve of a race that was reviewed, kept for the next review.

It shares the table of `learned`, so any change to an earlier race drops it.
"""

import io
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from pydantic import BaseModel

from game.season.forecast import Learning, LearningState
from game.season.learned import DAYS_KEPT, PAST_METHOD, keeping
from game.season.race_chances import RaceChances
from game.season.races import SeasonRace
from game.season.tables import Database, decoding
from game.support.errors import UserError

Row = tuple[str, str, bytes]  # the day, the state and the fields


class _State(BaseModel):
    learning: LearningState
    races: int
    with_splits: int
    weights: list[list[float]]


@dataclass
class Past:
    """All that was known after so many races."""

    day: str = ""  # of the last of them
    races: int = 0
    learning: Learning = field(default_factory=Learning)
    in_race: RaceChances = field(default_factory=RaceChances)

    def learn(self, entered: SeasonRace) -> None:
        self.in_race.learn(entered.race, self.learning.learn(entered))
        self.day, self.races = str(entered.day), self.races + 1

    def packed(self) -> Row:
        """Only at the end of a day."""
        learning, fields = self.learning.state()
        np.save(content := io.BytesIO(), fields, allow_pickle=False)
        state = _State(
            learning=learning,
            races=self.races,
            with_splits=self.in_race.count,
            weights=self.in_race.weights().tolist(),
        )
        return self.day, state.model_dump_json(), content.getvalue()


def past_before(database: Database, invented: bool, day: str) -> Past:
    """The latest that is kept from before that day, or else a blank one."""
    query = """SELECT day, state, fields FROM learned
        WHERE invented = ? AND method = ? AND day < ? ORDER BY day DESC LIMIT 1"""
    for own_day, text, fields in database.execute(query, (invented, PAST_METHOD, day)):
        with decoding():
            state = _State.model_validate_json(text)
            arrays = np.load(io.BytesIO(fields), allow_pickle=False)
            in_race = RaceChances(state.with_splits, np.array(state.weights))
            return Past(own_day, state.races, Learning.resumed(state.learning, arrays), in_race)
    return Past()


def keep_past(row: Row, invented: bool, revision: str) -> None:
    with suppress(UserError), keeping(revision) as database:
        database.execute(
            "INSERT INTO learned VALUES (?, ?, ?, ?, ?)", (invented, PAST_METHOD, *row)
        )
        database.execute(
            """DELETE FROM learned WHERE invented = ?1 AND method = ?2 AND rowid NOT IN
            (SELECT rowid FROM learned WHERE invented = ?1 AND method = ?2
            ORDER BY rowid DESC LIMIT ?3)""",
            (invented, PAST_METHOD, DAYS_KEPT),
        )
