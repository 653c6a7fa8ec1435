import datetime

import pytest

from game.meets.career import LEVELS, YOU, new_career
from game.meets.career_folder import CareerFolder
from game.meets.folder import MEET_FILE
from game.meets.training import Condition, times_alone
from game.sport.result import Result
from game.support.documents import save_document
from game.support.errors import UserError

DAY = datetime.date(2027, 1, 2)


def decided(meet, order):
    """In every race the skaters finish by `order`, a key."""
    while waiting := meet.waiting():
        skaters = meet.race_at(waiting[0]).skaters
        rows = [
            Result(lane=skaters.index(skater) + 1, name="", place=place, time=50.0 + place)
            for place, skater in enumerate(sorted(skaters, key=order), 1)
        ]
        meet = meet.after(waiting[0], rows, [0.5] * len(skaters))
    return meet


def after_meets(career, config, count, order):
    for _ in range(count):
        career = career.with_training("corners")
        career = career.after(decided(career.next_meet(DAY, config), order))
    return career


def test_enough_points_move_you_up_with_the_best_of_the_others(config):
    first = new_career("Sam Test", 1, config)
    once = after_meets(first, config, 1, int)
    companion = once.rivals[1][-1]
    assert (once.level, once.points()["Sam Test"], once.distance()) == (1, 0, 1000)
    assert companion.who in [rival.who for rival in first.rivals[0]]
    twice = after_meets(once, config, 1, int)
    assert (twice.level, twice.points()["Sam Test"], twice.medals()) == (1, 100, {"gold": 2})
    assert (twice.best_time(500), twice.record(1000).name, twice.record(500)) == (
        51,
        "Sam Test",
        None,
    )
    assert twice.head_to_head(companion.who.name) == (2, 0)


def test_last_places_take_long_and_the_top_has_no_end(config):
    career = new_career("Sam Test", 1, config)
    assert after_meets(career, config, 3, lambda skater: -skater).level == 0
    champion = after_meets(career, config, 8, int)
    assert (champion.level, champion.points()["Sam Test"]) == (len(LEVELS) - 1, 300)


def test_rivals_have_names_of_their_own_and_every_way_of_racing(config):
    rivals = new_career("Ada Velwick", 7, config).rivals
    surnames = ["Velwick", *(rival.who.name.split()[1] for field in rivals for rival in field)]
    assert len(set(surnames)) == len(surnames)
    assert all(len({rival.style for rival in field}) == 4 for field in rivals)
    with pytest.raises(UserError, match="up to 40"):
        new_career("x" * 41, 7, config)


def test_training_for_one_distance_costs_at_the_other(config):
    def trained(focus):
        condition = Condition(strength=0.9)
        for _ in range(3):
            condition = condition.trained(focus, 0.8)
        return condition

    states = (
        trained("starts"),
        trained("endurance"),
        trained("endurance").model_copy(update={"load": 0}),
    )
    bodies = [state.body(config.body()) for state in states]
    sprint, long = (times_alone(bodies, distance, config.conditions) for distance in (500, 1500))
    assert sprint[0] < sprint[1] - 0.3
    assert long[2] < long[1] < long[0] - 0.5


def test_a_meet_counts_once_however_the_career_was_left(config, tmp_path):
    CareerFolder.begin(new_career("Sam Test", 1, config), tmp_path).train("starts")
    folder = CareerFolder(tmp_path)
    folder.train("endurance")
    assert folder.career.condition.emphasis == {"starts": 1}
    meet = folder.open_meet(config)
    folder.count_finished_meet()
    assert folder.career.trained
    save_document(decided(meet.meet, int), meet.path / MEET_FILE, overwrite=True)
    for _ in range(2):
        CareerFolder(tmp_path).count_finished_meet()
    assert [past.showings[YOU].rank for past in CareerFolder(tmp_path).career.past] == [1]
