"""A solve lets other threads run, reports progress, and keeps its best when it is stopped."""

import math
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import gridwright as gw


def endless(**options):
    """Nothing but a stop ends this, short of a limit that only bounds a hang."""
    return gw.farm(size=(60, 60), reach="knight", **{"time_limit": 60, "threads": 1} | options)


def stop(_):
    raise StopIteration


def test_progress_is_told_and_may_end_the_run():
    states = []

    def progress(state):
        states.append(state)
        if len(states) == 2:
            raise StopIteration
        return True

    answer = endless(progress=progress)
    assert (answer.status, answer.stop, len(states)) == ("feasible", "interrupted", 2)
    assert states[1].objective <= answer.objective < answer.bound <= states[1].bound
    assert states[0].seconds <= states[1].seconds <= answer.seconds


def test_an_exception_in_progress_is_raised():
    with pytest.raises(ZeroDivisionError):
        endless(progress=lambda _: 1 / 0)


def test_ctrl_c_keeps_the_best_and_other_threads_run_meanwhile():
    """With no callback, the other thread can run only while the solve has let go of the GIL."""
    known = len(os.listdir("/proc/self/task"))  # noqa: PTH208

    def press_ctrl_c_once_it_solves():
        while len(os.listdir("/proc/self/task")) < known + 2:  # noqa: PTH208
            pass
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c_once_it_solves, daemon=True).start()
    answer = endless()
    assert answer.stop == "interrupted"
    assert (answer.array == "X").sum() == answer.objective > 0


def test_ctrl_c_as_the_run_ends_keeps_the_answer_and_shows():
    def press_ctrl_c(_):
        raise KeyboardInterrupt

    answer = gw.arrange(size=(1, 1), preset="kings", progress=press_ctrl_c)
    assert (answer.grid, answer.status, answer.stop) == (["K"], "optimal", "interrupted")


def test_a_checked_answer_is_kept_if_the_search_does_worse():
    best = endless(work_limit=3e8)
    answer = endless(work_limit=1, check=best)
    assert answer.objective == best.objective > endless(work_limit=1).objective


def test_solves_run_side_by_side():
    meeting = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(endless, progress=lambda _: stop(meeting.wait())) for _ in range(2)]
    assert [run.result().stop for run in runs] == ["interrupted"] * 2


def test_limits_hold():
    assert endless(time_limit=0.05).stop == "time-limit"
    assert endless(time_limit=math.inf, progress=stop).settings["time_limit"] == 0
    with pytest.warns(gw.InputWarning, match="`work_limit`"):
        assert endless(work_limit=1e6, threads=2).stop == "work-limit"
