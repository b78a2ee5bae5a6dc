"""Every kind of endless loop stops, in any thread, and the function that holds it is named."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmlib import time_limit
from svmlib.time_limit import OutOfTime, run_within

HELPERS = """
import time
def quick(): return sum(n for n in range(50))
def endless():
    while True: quick()
def stubborn():
    while True:
        try:
            while True: pass
        except: pass
"""
LOOPS = {
    "while True: pass": "f",
    "while True: quick()": "f",
    "while True: time.sleep(0.02)": "f",
    "quick(); endless()": "endless",
    "[endless() for _ in range(3)]": "endless",
    "stubborn()": "stubborn",
    "while True:\n  try: endless()\n  except Exception: pass": "endless",
    "while True:\n  try: stubborn()\n  except: continue": "stubborn",
    "while True:\n  try: time.sleep(0.02)\n  except BaseException as e: last = e": "f",
    "try: endless()\n except: return 0": "endless",
}


def function(body):
    exec(f"{HELPERS}\ndef f():\n {body}", namespace := {})
    return namespace["f"]


def stopped(seconds, f):
    tracer = sys.gettrace()
    with pytest.raises(OutOfTime) as caught:
        run_within(seconds, f)
    assert sys.gettrace() is tracer
    return caught.value


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("body", LOOPS)
def test_a_loop_stops_in_any_thread(body):
    assert stopped(0.3, function(body)).function == LOOPS[body]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(stopped, 0.3, function(body)).result().function == LOOPS[body]


@pytest.mark.parametrize(
    "body", ["time.sleep(9999)", "while True:\n  try: time.sleep(9999)\n  except: pass"]
)
def test_a_long_sleep_stops(body):
    assert stopped(0.05, function(body)).function == "f"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_loop_that_eats_memory_stops_whatever_time_is_left(monkeypatch):
    monkeypatch.setattr(time_limit, "MAX_GROWTH_BYTES", 30 * 2**20)
    greedy = function("kept = []\n for _ in range(100_000): kept.append([0] * 1000)")
    assert "memory" in str(stopped(9999, greedy))


def test_values_and_errors_pass_through():
    assert [run_within(60, abs, -n) for n in range(5000)] == list(range(5000))
    with pytest.raises(ZeroDivisionError):
        run_within(60, divmod, 1, 0)


def test_the_outer_of_two_limits_is_not_taken_for_the_inner():
    def outer():
        with pytest.raises(OutOfTime):
            run_within(9999, function("endless()"))

    stopped(0.05, outer)


def test_a_slow_import_is_not_counted(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(1.5)")
    monkeypatch.syspath_prepend(tmp_path)
    assert run_within(1, function("import slow_to_import; return 7")) == 7


def test_a_known_loop_gets_little_time_until_something_is_redefined(monkeypatch):
    monkeypatch.setattr(time_limit, "PROOF_SECONDS", 0)
    f = function("while quick(): pass\n time.sleep(0.5); return 7")
    stopped(0.1, f)
    stopped(9999, f)
    f.__globals__["quick"] = lambda: 0
    assert run_within(9999, f) == 7
