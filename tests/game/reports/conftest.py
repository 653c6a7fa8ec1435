from dataclasses import replace

import pytest

from game.coaching.review import review_without_advice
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
        review = replace(review_without_advice(replay, 0), moments=list(moments), searched=True)
        write_report(replay, review, tmp_path / "review.pdf", overwrite=True)
        return tmp_path / "review.pdf"

    return write
