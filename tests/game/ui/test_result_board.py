"""The board after a player's race."""

import pytest

from benchmarks.key_player import holder, skate
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.ui import routes


def brakes_in_the_second_lap(skaters, seat, to_go, track):
    return {"brake"} if 370 < to_go < 378 else holder(skaters, seat, to_go, track)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_player_is_shown_their_mistake_and_retries_from_before_it(window, config, by_mouse):
    race = LiveRace(Lineup(500, 2, 1, difficulty="medium"), config)
    replay = skate(race, brakes_in_the_second_lap)
    window.app.push(board := routes.race_ended(window.app, replay, None, lambda _: None, False))
    window.wait(15, rate=1)
    board.result.job.wait()
    window.wait(1)
    moments = board.result.review.moments
    index = next(n for n, moment in enumerate(moments) if "you braked" in moment.to_a_player)
    assert "The agent would stay off the brake" in moments[index].to_a_player
    if by_mouse:
        window.click(board.result.buttons[index].center)
    else:
        window.keys(str(index + 1))
    retry = window.screen.race
    assert retry.is_played
    assert "stay off the brake" in window.screen.briefing()
    assert 378 < 500 - retry.races.skaters["progress"][0, 0] < 450
