from datetime import UTC, datetime, timedelta
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from annotator.kits.timer import LAPSE_SECONDS, Timer

START = datetime(2025, 3, 3, 9, tzinfo=UTC)
gaps = st.lists(st.integers(0, 100), max_size=30)


def at(seconds):
    return START + timedelta(seconds=seconds)


def after(beats, budget=7200):
    timer = Timer(budget)
    for second in beats:
        timer = timer.beaten(at(second))
    return timer


@given(gaps, st.integers(1, 600), st.integers(0, 100))
def test_time_used_is_the_seconds_within_reach_of_a_heartbeat(gaps, budget, wait):
    beats = list(accumulate(gaps))
    now = max(beats, default=0) + wait
    worked = sum(any(0 <= second - beat < LAPSE_SECONDS for beat in beats) for second in range(now))
    assert after(beats, budget).used_at(at(now)) == min(worked, budget)


@given(st.lists(st.tuples(st.integers(0, 10), st.integers(0, 15)), min_size=1, max_size=30))
def test_heartbeats_of_other_tabs_add_nothing_even_when_they_arrive_late(steps):
    beats = list(accumulate(gap for gap, _ in steps))
    mixed = [b for beat, (_, lag) in zip(beats, steps, strict=True) for b in (beat, beat - lag)]
    assert after(mixed) == after(beats)


@given(st.lists(st.tuples(st.sampled_from(["beaten", "stopped"]), st.integers(-5000, 5000))))
def test_time_is_never_given_back_or_overdrawn_whatever_the_hosts_clock_does(steps):
    timer = Timer(100)
    for action, second in steps:
        following = getattr(timer, action)(at(second))
        assert timer.used <= following.used <= min(timer.used + LAPSE_SECONDS, 100)
        timer = following


def test_a_stopped_clock_stands_still():
    assert after([0, 10]).stopped(at(15)).beaten(at(9000)).used_at(at(9005)) == 20


def test_the_clock_goes_on_after_the_servers_own_was_set_back_an_hour():
    assert after([0, 10, -3590, -3580]).used == 20
