from game.sport.stopwatch import END, GUN, Stopwatch


def after(watch, *presses):
    for skater, time in presses:
        watch = watch.pressed(skater, time)
    return watch


def laps(watch):
    return [[run.laps for run in runs] for runs in watch.runs]


def test_flying_repetitions_begin_with_a_skaters_own_key_and_end_by_themselves():
    presses = (0, 1), (1, 2), (0, 10), (0, 10.2), (1, 11.5), (0, 19.1), (0, 100), (0, 109.3)
    assert laps(after(Stopwatch(2, True, 2), *presses)) == [[(9, 9.1), (9.3,)], [(9.5,)]]


def test_the_gun_starts_everybody_and_one_who_sat_out_has_no_repetition():
    presses = (0, 1), (GUN, 5), (0, 12), (END, 15), (0, 20), (GUN, 60), (0, 67.1), (1, 67.5)
    assert laps(after(Stopwatch(2, False, None), *presses)) == [[(7,), (7.1,)], [(7.5,)]]


def test_a_wrong_press_is_taken_back_even_after_others():
    watch = after(Stopwatch(2, True, None), (0, 0), (1, 0), (0, 5), (1, 9))
    assert laps(watch.taken_back(0).pressed(0, 9.4)) == [[(9.4,)], [(9,)]]
    assert watch.pressed(END, 10).taken_back() == watch
