"""Hints, endless loops, the summary, and answers that the task allows or that cannot work."""

import re
import sys
from dataclasses import replace

import psutil
import pytest

from svmlib import DataError, progress, time_limit
from svmlib.checks import CheckFailed, calling, examine, exercises, hint, hints
from svmlib.explore.assignments import guard
from svmlib.explore.assignments.ps3 import solve_six_points
from svmlib.overview import Overview
from tests.assignments.course import ROOT, answer, cells, outcome, run, session

PS2, PS3, PS6, PS8 = "ps2_soft_margin", "ps3_dual", "ps6_multiclass", "ps8_in_practice"
BLANK = "raise NotImplementedError()"


def student(assignment=PS2, **bodies):
    return session(assignment, **{n: answer(assignment, n, body) for n, body in bodies.items()})


def summary(namespace):
    return run(f"table = summary({PS2!r})", namespace)["table"]


@pytest.fixture
def change(monkeypatch):
    def change(name, **fields):
        monkeypatch.setitem(exercises(), name, replace(exercises()[name], **fields))

    return change


@pytest.fixture
def ask(change, capsys):
    steps = [(f"step of example {index}",) for index in range(len(exercises()["hinge"].examples))]
    change("hinge", hints=("First <idea>.", "Use `max`."), worked=tuple(steps))
    hints._asked.clear()

    def ask(namespace, call='hint("hinge")'):
        run(call, namespace | {"hint": hint})
        return capsys.readouterr().out

    return ask


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(calling, "EXAMPLE_SECONDS", 0.5)
    monkeypatch.setattr(guard, "CALL_SECONDS", 0.5)
    monkeypatch.setattr(time_limit, "PROOF_SECONDS", 0.4)


def test_each_call_adds_one_hint_to_the_earlier_ones(ask):
    shown = [re.findall(r"Hint (\d) of 3", ask({})) for _ in range(4)]
    assert shown == [["1"], ["1", "2"], ["1", "2", "3"], ["1", "2", "3"]]


def test_the_last_hint_works_through_the_example_that_fails_now(ask):
    expected = [example.expected for example in exercises()["hinge"].examples]
    for value in (0, 7):
        first = next(index for index, each in enumerate(expected) if each != value)
        text = ask(student(hinge=f"return {value}"), "hint(hinge, 3)")
        assert re.findall(r"step of example (\d)", text) == [str(first)]
        assert f"returned {value}" in text


def test_a_blank_function_gets_the_first_example(ask):
    text = ask(student(hinge=BLANK), "hint(hinge, 3)")
    assert "step of example 0" in text
    assert "returned" not in text


def test_hints_and_values_stay_text_in_a_page(ask):
    page = hints.hints_for(exercises()["hinge"], student(hinge="return '<img>'"), 3)._repr_html_()
    assert "<img>" not in page
    assert "<idea>" not in page
    assert "<code>max</code>" in page


def test_a_hint_in_a_hand_in_runs_nothing(ask, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert ask(student(), "hint(hinge, 3)") == ""


@pytest.mark.parametrize(("before", "after"), [("", hint), ("hint = 5", 5)])
def test_a_check_supplies_hint_if_the_name_is_free(before, after):
    namespace = run(f"from svmlib.checks import check\n{before}", {})
    with pytest.raises(CheckFailed):
        run("check('hinge')", namespace)
    assert namespace["hint"] == after


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "try: print('x' * 999)\n    except: pass",
        "import time; time.sleep(99)",
        "decision(w, b, x)",
    ],
)
def test_only_the_function_that_loops_is_blamed(short_limits, body):
    namespace = student(hinge=f"while True:\n    {body}")
    named = {r.exercise: r.mistake and r.mistake.id for r in summary(namespace).results}
    assert named["hinge"] == "never-finishes"
    assert named["objective"] == "helper-first"
    assert list(named.values()).count("never-finishes") == 1


def test_a_loop_does_not_blame_the_right_helper_that_it_calls(short_limits):
    result = examine("objective", student(objective="while True:\n    hinge(w, b, xs[0], 1)"))
    assert result.mistake.id == "never-finishes"
    assert "Then hinge" not in result.text


def test_the_finale_names_the_loop_that_a_check_found_without_waiting_again(
    short_limits, monkeypatch
):
    namespace = student(slopes="while True: pass")
    examine("slopes", namespace)
    monkeypatch.setattr(guard, "CALL_SECONDS", 9999)
    with pytest.raises(DataError, match="Your slopes "):
        guard.guarded(namespace["train"])([[1.0]], [1], 1, 5, 0.1)


def test_the_graders_limits_decide_under_grading(monkeypatch):
    monkeypatch.setattr(calling, "EXAMPLE_SECONDS", 0.01)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    slow = "import time; time.sleep(0.05)\nreturn max(0, 1 - y * decision(w, b, x))"
    assert examine("hinge", student(hinge=slow)).passed


@pytest.mark.parametrize("is_allowed", [False, True])
def test_an_exercise_may_allow_a_changed_input(change, is_allowed):
    change("hinge", may_change_input=is_allowed)
    body = "loss = max(0, 1 - y * decision(w, b, x))\nw.clear()\nreturn loss"
    assert examine("hinge", student(hinge=body)).passed == is_allowed


@pytest.mark.parametrize(
    ("assignment", "name", "wrap"),
    [
        (PS8, "split_and_scale", "tuple(map(pd.DataFrame, value))"),
        (PS6, "confusion", "pd.DataFrame(value)"),
        (PS3, "dual_w", "pd.Series(value)"),
    ],
)
def test_pandas_results_count_as_their_values(assignment, name, wrap):
    source = cells(assignment)[name].replace(f"def {name}", "def inner")
    source += (
        f"\nimport pandas as pd\ndef {name}(*inputs):\n value = inner(*inputs)\n return {wrap}"
    )
    assert outcome(assignment, name, session(assignment, **{name: source})).passed


@pytest.mark.parametrize(
    ("scaler", "options", "passes"),
    [
        ("StandardScaler()", "scoring='balanced accuracy'", False),
        ("StandardScaler()", "scoring='neg_log_loss'", False),
        ("StandardScaler()", "scoring=['f1', 'recall']", False),
        ("StandardScaler()", "n_jobs=0", False),
        ("StandardScaler()", "scoring=['f1', 'recall'], refit='f1'", True),
        ("MinMaxScaler()", "scoring='balanced_accuracy', n_jobs=-1", True),
        ("MinMaxScaler((-1, 1), clip=True)", "scoring='roc_auc'", True),
    ],
)
def test_a_search_passes_only_if_it_can_be_fitted(scaler, options, passes):
    body = (
        "from sklearn.preprocessing import MinMaxScaler\n"
        "grid = {'svc__C': Cs, 'svc__gamma': gammas}\n"
        f"return GridSearchCV(make_pipeline({scaler}, SVC()), grid, cv=folds, {options})"
    )
    namespace = student(PS8, svm_search=body)
    assert examine("svm_search", namespace).passed == passes
    assert outcome(PS8, "svm_search", namespace).passed == passes


@pytest.mark.parametrize("blank", ["pair_update", "pair_limits", "dual_w", "dual_bias"])
def test_the_solver_cell_names_a_blank_function(blank, capsys):
    found = student(PS3, **{blank: BLANK})
    solve_six_points(found["pair_update"], found["dual_w"], found["dual_bias"])
    assert f"needs your {blank}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("session_name", "files", "copied_since", "named"),
    [
        ("ps2 (restored).ipynb", ["ps2.ipynb", "ps2 (restored).ipynb"], False, True),
        ("ps2.ipynb", ["renamed.ipynb"], False, False),
        ("ps2.ipynb", ["ps2.ipynb", "saved as.ipynb"], True, False),
        ("", ["ps2.ipynb"], False, False),
    ],
)
def test_the_summary_names_this_file_or_none(
    tmp_path, monkeypatch, session_name, files, copied_since, named
):
    for name in files:
        (tmp_path / name).touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / session_name))
    monkeypatch.setattr(psutil.Process, "create_time", lambda _: 0 if copied_since else sys.maxsize)
    table = summary(student())
    assert table.hand_in == (session_name if named else "")
    assert (session_name if named else "this notebook") in table.closing()


def test_challenges_are_listed_apart_and_not_counted(change):
    change("train", is_challenge=True)
    table = summary(student(train=BLANK))
    assert "train" in [name for name, *_ in table.rows(challenges=True)]
    assert table.closing().startswith("4 of 4 ")
    for text in (repr(table), table._repr_html_()):
        assert text.index("slopes") < text.index("Optional") < text.index("train")

    ticks = frozenset(progress.check_key(name) for name, *_ in table.rows())
    stage = Overview(ROOT, ticks).rows[1][1]
    assert (stage.ticked, stage.total, set(stage.challenges)) == (4, 4, {False})
