from dataclasses import replace

import numpy as np
import pytest

from game.coaching.review import Review
from game.reports.review import write_report


@pytest.fixture
def review_pdf(tmp_path):
    """Writes the first seat's report, of a review that costs no simulation."""

    def write(replay, names=(), notes=(), moments=()):
        entries = list(replay.header.entries)
        for seat, name in enumerate(names):
            entries[seat] = entries[seat].model_copy(update={"name": name})
        changes = {"entries": tuple(entries), "notes": tuple(notes)}
        replay = replace(replay, header=replay.header.model_copy(update=changes))
        times, chances = np.array([0, replay.duration]), np.full((2, len(entries)), 0.2)
        review = Review(0, times, chances, list(moments), "place 2", [], "How it was found.")
        write_report(replay, review, tmp_path / "review.pdf", overwrite=True)
        return tmp_path / "review.pdf"

    return write
