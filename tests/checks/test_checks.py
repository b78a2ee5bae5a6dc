"""What a check says and reports, on the exercises of the soft-margin assignment."""

import subprocess
import sys

import pytest

from svmlib.checks import CheckFailed, Outcome, examine
from svmlib.checks.wording import wrapped
from tests.assignments.course import answer, cells, outcome, run, session

PS2 = "ps2_soft_margin"
RIGHT = "max(0, 1 - y * decision(w, b, x))"


def student(scratch="", **bodies):
    answers = {name: answer(PS2, name, body) for name, body in bodies.items()}
    return run(scratch, session(PS2, **answers))


def test_a_wrong_answer_is_shown_the_input_both_values_and_its_mistake():
    assert examine("hinge", student(hinge="return 1 - y * decision(w, b, x)")).text == (
        "hinge: not yet (4 of 6 examples pass)\n"
        "  hinge(w=[1, 1], b=-3, x=[3, 3], y=1) returned -2; expected 0.\n"
        "  No floor at zero. This point is safely beyond its edge, so it costs nothing."
        " A loss is never negative.\n"
        "  Revisit “The hinge loss” in lesson 2.\n"
        '  For a hint, run hint("hinge") in a new cell.'
    )


def test_long_values_are_lined_up_and_broken_between_words():
    text = examine("train", student(train="return [1 / 3] * 9, 0")).text
    assert wrapped(text)[1:6] == [
        "  train(xs=[[2], [-1]], ys=[1, -1], C=1, steps=1, rate=0.1)",
        "    returned ([0.333333, 0.333333, 0.333333, 0.333333, 0.333333,",
        "             0.333333, 0.333333, 0.333333, 0.333333], 0)",
        "    expected ([0.3], 0)",
        "  Revisit “Subgradient descent” in lesson 2.",
    ]


def test_a_crash_shows_the_students_line_and_prints_but_no_traceback():
    namespace = student(hinge="print('got', y)\nreturn np.dot(w, x[1:])")
    with pytest.raises(CheckFailed) as failure:
        run("check(hinge)", namespace)
    shown = "\n".join(failure.value._render_traceback_())
    assert failure.value.result.outcome is Outcome.CRASHED
    assert "Line 4: return np.dot(w, x[1:])" in shown
    assert "It printed: got 1" in shown
    assert "svmlib" not in shown


@pytest.mark.parametrize(
    ("mistake", "body", "scratch"),
    [
        ("no-return", RIGHT, ""),
        ("prints", f"print({RIGHT})", ""),
        ("not-a-number", "return math.nan", ""),
        ("wrong-shape", f"return [{RIGHT}]", ""),
        ("wrong-shape", f"return str({RIGHT})", ""),
        ("wrong-shape", "return (v for v in w)", ""),
        ("unknown-name", "return max(0, 1 - y * score)", ""),
        ("uses-global", "return max(0, 1 - y * decision(W, b, x))", "W = np.ones(2)"),
        ("shadowed-builtin", f"return {RIGHT}", "max = 3"),
        ("signature", "", "def hinge(score, y): return 0"),
        ("caret", "return square(b)", "def square(v): return v ^ 2"),
        ("changes-input", f"loss = {RIGHT}\nx.append(1)\nreturn loss", ""),
        ("whole-number-array", "w = np.array(w)\nw *= 0.5", ""),
        ("whole-number-array", f"loss = np.zeros_like(w)\nloss[0] = {RIGHT}\nreturn loss[0]", ""),
        ("half-power", f"return ({RIGHT} ** 2) ** 1 / 2", ""),
        ("missing-times", "return max(0, 1 - y(decision(w, b, x)))", ""),
        ("not-called", "return max(0, 1 - y * decision)", ""),
        ("np-max", f"return np.{RIGHT}", ""),
        ("not-set-yet", f"total += {RIGHT}", ""),
        ("keeps-state", f"seen.append({RIGHT})\nreturn sum(seen)", "seen = []"),
        ("near-miss", f"return {RIGHT} * 3.1416 / math.pi", ""),
        ("never-finishes", "raise KeyboardInterrupt", ""),
        (
            "borrowed",
            "return max(0, 1 - y * mine(w, x, b))",
            "from svmlib import Linear\nk = Linear()\nmine = lambda w, x, b: k(w, x) + b",
        ),
        (
            "borrowed",
            "return loss([y], [decision(w, b, x)], labels=[-1, 1])",
            "from sklearn.metrics import hinge_loss as loss",
        ),
    ],
)
def test_general_mistakes_are_named(mistake, body, scratch):
    result = examine("hinge", student(scratch, hinge=body))
    assert not result.passed
    assert result.mistake.id == mistake


@pytest.mark.parametrize(
    "body",
    [
        f"from fractions import Fraction\nreturn Fraction({RIGHT})",
        f"return np.array({RIGHT})",
        f"from svmlib.checks.supplied import decision\nimport sklearn\nreturn {RIGHT}",
        f"x[0] = np.float64(x[0])\nreturn {RIGHT}",
        f"print('x' * 10**6)\nreturn {RIGHT}",
    ],
)
def test_unusual_right_answers_pass(body):
    assert outcome(PS2, "hinge", student(hinge=body)).passed


def test_a_crash_in_a_right_helper_shows_the_line_that_called_it():
    text = examine("objective", student(objective="return sum(hinge(w, x, b, 1) for x in xs)")).text
    assert "It got w as a list of 2, b as a list of 2, x as a number." in text
    assert "Line 3: return sum(hinge(w, x, b, 1) for x in xs)\n  Then hinge, line " in text


def test_one_value_that_agrees_by_chance_names_no_mistake():
    body = "return math.exp(-gamma * sum(a * a - b * b for a, b in zip(x, z)))"
    namespace = session("ps5_rbf_gamma", rbf=answer("ps5_rbf_gamma", "rbf", body))
    result = examine("rbf", namespace)
    assert (result.outcome, result.mistake) == (Outcome.WRONG, None)


def test_two_mistakes_together_are_named_by_the_one_that_shows_first():
    body = "return math.exp(-gamma * math.dist(x[:2], z[:2]))"
    namespace = session("ps5_rbf_gamma", rbf=answer("ps5_rbf_gamma", "rbf", body))
    assert examine("rbf", namespace).mistake.id == "not-squared"


def test_an_unknown_mistake_gets_no_name():
    result = examine("hinge", student(hinge="return 7.3 * b"))
    assert (result.outcome, result.mistake) == (Outcome.WRONG, None)


@pytest.mark.parametrize("base", ["object", "float", "list"])
def test_an_object_equal_to_everything_fails(base):
    scratch = f"class Any({base}):\n    __eq__ = lambda self, other: True"
    assert not outcome(PS2, "hinge", student(scratch, hinge="return Any()")).passed


def test_a_students_own_check_does_not_replace_ours():
    scratch = "def check(*arguments): pass"
    assert not outcome(PS2, "hinge", student(scratch, hinge="return 0")).passed
    assert outcome(PS2, "hinge", student(scratch)).passed


@pytest.mark.parametrize("hinge", ["return 0", "return 1 / 0", "raise NotImplementedError()"])
def test_a_broken_helper_is_pointed_to_and_charged_once(hinge):
    namespace = student(hinge=hinge)
    waiting = outcome(PS2, "objective", namespace, "release").mistake
    assert waiting.id == "helper-first" and "`hinge`" in waiting.message
    assert outcome(PS2, "objective", namespace).passed
    assert not outcome(PS2, "hinge", namespace).passed


@pytest.mark.parametrize(
    ("scratch", "more"),
    [
        ("h = hinge", ""),
        ("", ", h=hinge"),
        ("", ", *, h=hinge"),
        ("h = lambda *point, loss=hinge: loss(*point)", ""),
    ],
)
def test_a_helper_under_another_name_is_charged_once_and_handed_back(scratch, more):
    total = "np.dot(w, w) / 2 + C * sum(h(w, b, x, y) for x, y in zip(xs, ys))"
    cell = f"{scratch}\ndef objective(w, b, C, xs, ys{more}): return {total}"
    namespace = student(cell, hinge="return 0")
    assert outcome(PS2, "objective", namespace).passed
    assert outcome(PS2, "objective", namespace, "release").mistake.id == "helper-first"


@pytest.mark.parametrize(
    ("parameters", "arguments"),
    [
        ("w, b, x, y, margin=1", "w, b, x, y, 1"),
        ("w, b, point, label", "w, b, label=y, point=x"),
        ("x, y, w, b", "x, y, w, b"),
    ],
)
def test_a_wrong_helper_with_parameters_of_its_own_is_charged_once(parameters, arguments):
    objective = f"return np.dot(w, w) / 2 + C * sum(hinge({arguments}) for x, y in zip(xs, ys))"
    namespace = student(f"def hinge({parameters}): return 0", objective=objective)
    assert outcome(PS2, "objective", namespace).passed


@pytest.mark.parametrize("allowance", [1e-4, 1e-6, 1e-9, 1e-12])
@pytest.mark.parametrize(
    ("assignment", "name", "exact", "loose"),
    [
        ("ps1_margin", "predict", ">= 0", ">= -{}"),
        (PS2, "point_kinds", ">= 1:", ">= 1 - {}:"),
        (PS2, "point_kinds", ">= 0", ">= -{}"),
        (PS2, "slopes", "< 1:", "< 1 - {}:"),
        ("ps3_dual", "dual_bias", "0 < alpha < C", "{0} < alpha < C - {0}"),
    ],
)
def test_an_allowance_that_the_task_forbids_fails_an_example(
    assignment, name, exact, loose, allowance
):
    cell = cells(assignment)[name].replace(exact, loose.format(allowance))
    assert not examine(name, session(assignment, **{name: cell})).passed


@pytest.mark.parametrize("small", [1e-3, 1e-8])
def test_training_that_stops_early_is_told_so(small):
    step = "b -= rate * slope_b"
    stop = f"{step}\n        if max(map(abs, [*slope_w, slope_b])) < {small}: break"
    namespace = session(PS2, train=cells(PS2)["train"].replace(step, stop))
    assert examine("train", namespace).mistake.id == "stops-early"


def test_a_wrong_helper_that_returns_arrays_is_charged_once():
    train = (
        "w, b = np.zeros(len(xs[0])), 0\n"
        "for _ in range(steps):\n"
        "    slope_w, slope_b = slopes(w, b, C, xs, ys)\n"
        "    w, b = w - rate * slope_w, b - rate * slope_b\n"
        "return w, b"
    )
    assert outcome(PS2, "train", student(slopes="return np.array(w), 0", train=train)).passed
    assert not outcome(PS2, "train", student(train=train)).passed, "the right slopes gives a list"


@pytest.mark.parametrize(
    ("assignment", "helper", "name", "body"),
    [
        ("ps1_margin", "decision", "predict", "(decision(w, b, x) >= 0).astype(int) * 2 - 1"),
        ("ps5_rbf_gamma", "rbf", "rbf_gram", "rbf(np.array(xs)[:, None], np.array(zs), gamma)"),
    ],
)
def test_a_wrong_helper_in_numpy_style_is_charged_once(assignment, helper, name, body):
    bodies = {helper: "return np.float64(0)", name: f"return {body}"}
    cells = {each: answer(assignment, each, text) for each, text in bodies.items()}
    assert outcome(assignment, name, session(assignment, **cells)).passed


def test_a_wrong_helper_that_takes_a_whole_table_is_charged_once():
    objective = "return np.dot(w, w) / 2 + C * hinge(w, b, xs, ys).sum()"
    unfloored = "return 1 - np.array(y) * (np.array(x) @ w + b)"
    assert outcome(PS2, "objective", student(hinge=unfloored, objective=objective)).passed
    assert not outcome(PS2, "objective", student(objective=objective)).passed


def test_an_answer_that_is_only_an_alias_is_not_swapped_for_a_right_one():
    namespace = session("ps3_dual", dual_w="def dual_w(*_): pass", dual_sums="dual_sums = dual_w")
    assert not outcome("ps3_dual", "dual_sums", namespace).passed


def test_a_missing_or_endless_helper_is_charged_once():
    assert outcome(PS2, "objective", student(hinge="while True: pass")).passed
    namespace = student("del hinge")
    assert outcome(PS2, "objective", namespace).passed
    assert "hinge" not in namespace


def test_a_helper_that_can_do_more_than_ours_is_not_replaced():
    namespace = student(
        hinge="return np.maximum(0, 1 - np.array(y) * (np.array(x) @ w + b))",
        objective="return np.dot(w, w) / 2 + C * hinge(w, b, xs, ys).sum()",
    )
    assert outcome(PS2, "objective", namespace).passed


def test_of_two_answers_that_call_each_other_the_first_does_not_pass():
    namespace = student(hinge="return objective(w, b, 1, [x], [y]) - np.dot(w, w) / 2")
    assert outcome(PS2, "objective", namespace).passed
    assert not outcome(PS2, "hinge", namespace).passed


def test_with_two_mistakes_marking_names_the_functions_own():
    halfless = "return np.dot(w, w) + C * sum(hinge(w, b, x, y) for x, y in zip(xs, ys))"
    result = outcome(PS2, "objective", student(hinge="return 0", objective=halfless))
    assert result.mistake.id == "no-half"


@pytest.mark.parametrize("slip", ["print(w, x); return -1", "raise ValueError(w)"])
def test_a_hidden_failure_tells_the_kind_of_input_and_no_values(slip, capsys):
    result = outcome(PS2, "hinge", student(hinge=f"if len(w) > 3:\n    {slip}\nreturn {RIGHT}"))
    assert result.text.startswith("hinge: all 6 examples pass, but a hidden test does not")
    assert "on points with many features" in result.text
    assert "[" not in result.text
    assert capsys.readouterr() == ("", "")


def test_an_interrupt_stops_the_check_at_once():
    namespace = student("calls = []", objective="calls.append(hinge)\nraise KeyboardInterrupt")
    assert outcome(PS2, "objective", namespace).outcome is Outcome.CRASHED
    assert len(namespace["calls"]) == 1


def test_the_summary_lists_every_function_and_what_to_hand_in():
    namespace = student(slopes="print(w)", point_kinds="raise NotImplementedError()")
    shown = run(f"shown = summary('{PS2}')", namespace)["shown"]
    assert shown.rows() == [
        ("hinge", "✓ passes", ""),
        ("point_kinds", "– not attempted", ""),
        ("objective", "✓ passes", ""),
        ("slopes", "✗ not yet", "Prints instead of returning"),
        ("train", "✗ not yet", "Waits for an earlier function"),
    ]
    for text in (repr(shown), shown._repr_html_()):
        assert "2 of 5 functions pass" in text
        assert "hand in this notebook" in text


def test_a_misspelt_exercise_is_an_error_that_lists_the_real_ones():
    with pytest.raises(ValueError, match="'hing'.*hinge"):
        examine("hing", {})


def test_importing_checks_loads_nothing_heavy():
    code = "import sys, svmlib.checks; svmlib.checks.exercises(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"IPython", "ipywidgets", "matplotlib", "nbgrader", "sklearn"} & set(loaded)
