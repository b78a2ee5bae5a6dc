"""The line that a check points to when no named mistake fits. The wrong answers are made up."""

import gc
import re
from dataclasses import replace

import pytest

from svmlib.checks import examine, exercises, localisation
from svmlib.checks.answers import Answer, Notebook
from svmlib.checks.trials import Candidate
from svmlib.checks.wording import wrapped
from tests.assignments.course import answer, run, session

MARK = "  # here"


@pytest.fixture(autouse=True)
def _untimed(monkeypatch):
    monkeypatch.setattr(localisation, "CPU_SECONDS", 60)
    monkeypatch.setattr(localisation, "MAX_SECONDS", 60)


@pytest.fixture(autouse=True)
def _the_search_does_not_crash(monkeypatch):
    """`locate` answers a crash of its own with no line, which several tests here expect."""
    search, crashes = localisation._Searcher.locate, []

    def watched(searcher):
        try:
            return search(searcher)
        except Exception as error:
            crashes.append(error)
            raise

    monkeypatch.setattr(localisation._Searcher, "locate", watched)
    yield
    assert not crashes


def student(name, body, scratch=""):
    assignment = exercises()[name].assignment
    return run(scratch, session(assignment, **{name: answer(assignment, name, body)}))


def located(name, namespace):
    exercise = exercises()[name]
    candidate = Candidate(exercise, Notebook(namespace), Answer(name, exercise.may_call))
    return candidate.locate(localisation.FULL_BUDGET)


def unnamed(name):
    return replace(exercises()[name], fingerprints={})


ONE_EDIT = [
    ("hinge", "sign", "score = decision(w, b, x)\nreturn max(0, 1 + y * score)  # here"),
    (
        "poly_kernel",
        "name",
        "dot = np.dot(x, z)\ninner = r * dot + gamma  # here\nreturn inner**degree",
    ),
    (
        "decision",
        "index",
        "total = b\nfor i in range(1, len(w)):  # here\n    total += w[i] * x[i]\nreturn total",
    ),
    (
        "tube_loss",
        "brackets",
        "error = y - decision(w, b, x)\nreturn max(0, abs(error - epsilon))  # here",
    ),
    (
        "gram",
        "indentation",
        "rows = []\nfor x in xs:\n    row = [kernel(x, z) for z in zs]\n"
        "rows.append(row)  # here\nreturn rows",
    ),
    (
        "gram",
        "position",
        "rows = []\nrow = []  # here\nfor x in xs:\n    for z in zs:\n"
        "        row.append(kernel(x, z))\n    rows.append(row)\nreturn rows",
    ),
    (
        "kernel_decision",
        "order",
        "bumps = [rbf(xi, gamma, x) for xi in xs]  # here\n"
        "return np.sum(np.array(alphas) * ys * bumps) + b",
    ),
    (
        "rest_labels",
        "number",
        "other = -2  # here\nreturn [1 if label == chosen else other for label in labels]",
    ),
    (
        "predict_ovr",
        "function",
        "scores = [decision(w, b, x) for w, b in zip(ws, bs)]\nreturn np.argmin(scores)  # here",
    ),
    (
        "margin_width",
        "update",
        "total, i = 0, 0\nwhile i < len(w):\n    total = w[i] ** 2  # here\n    i += 1\n"
        "return 2 / total**0.5",
    ),
]


@pytest.mark.parametrize(("name", "kind", "body"), ONE_EDIT)
def test_the_faulty_line_and_the_kind_of_slip_are_found(name, kind, body):
    location = located(name, student(name, body))
    assert location.evidence == "one-edit"
    assert kind in [each.kind for each in location.suspects if each.place.text.endswith(MARK)]


def test_the_message_quotes_the_line_and_holds_no_mended_code():
    text = examine(unnamed("hinge"), student("hinge", ONE_EDIT[0][2])).text
    assert "at line 4: return max(0, 1 + y * score)" in text
    assert "1 - y" not in text


def test_every_line_that_could_be_mended_is_listed():
    body = "total = np.dot(w, w)\nunused = 0\nreturn 2 / total"
    suspects = located("margin_width", student("margin_width", body)).suspects
    assert {suspect.place.number for suspect in suspects} == {3, 5}


def test_two_slips_are_found_together():
    body = "same = kernel(x, x) - kernel(z, z)\ncross = kernel(x, z)\nreturn same + 2 * cross"
    location = located("lifted_gap", student("lifted_gap", body))
    assert location.evidence == "two-edits"
    assert {3, 5} <= {suspect.place.number for suspect in location.suspects}


def test_a_slip_in_the_students_own_helper_is_found_there():
    scratch = "def gap(x, z):\n    return sum((a + c) ** 2 for a, c in zip(x, z))"
    namespace = student("rbf", "return math.exp(-gamma * gap(x, z))", scratch)
    assert "Look at line 2 of gap:" in examine(unnamed("rbf"), namespace).text


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("hinge", "size = len(w) * 7.3\nreturn math.sin(size) + x[0]"),
        ("predict", "total = sum(x)\nreturn 1 if total > 2.5 else -1"),
        (
            "support_vectors",
            "gaps = [y * distance(w, b, x) for x, y in zip(xs, ys)]\n"
            "return [i for i, gap in enumerate(gaps) if gap == max(gaps)]",
        ),
    ],
)
def test_another_method_altogether_gets_no_line(name, body):
    assert not located(name, student(name, body)).suspects


def test_no_call_begins_after_the_deadline(monkeypatch):
    """Each call of the student's code takes a second, on a clock that nothing else moves."""
    calls = []
    namespace = student("hinge", f"tick(y)\n{ONE_EDIT[0][2]}")
    namespace["tick"] = calls.append
    monkeypatch.setattr(localisation.time, "process_time", lambda: len(calls))
    monkeypatch.setattr(localisation, "CPU_SECONDS", 2.5)
    assert not located("hinge", namespace).suspects
    assert len(calls) == 3 and gc.isenabled()


def test_edited_code_leaves_the_notebook_as_it_was(capsys):
    body = "seen.append(y)\nprint(y)\nreturn max(0, 1 + y * decision(w, b, x))"
    namespace = student("hinge", body, "seen = []")
    before = dict(namespace)
    assert located("hinge", namespace).suspects
    assert (namespace, namespace["seen"], capsys.readouterr().out) == (before, [], "")


def test_an_edit_that_makes_a_huge_power_is_dropped():
    body = "inner = gamma * sum(a * c for a, c in zip(x, z)) + r\nreturn degree ** pow(inner, 2)"
    assert located("poly_kernel", student("poly_kernel", body)).evidence != "one-edit"


def test_code_that_writes_a_file_is_not_run_again(tmp_path):
    body = f"open({str(tmp_path / 'log')!r}, 'a').close()\nreturn max(0, 1 + y * decision(w, b, x))"
    assert not located("hinge", student("hinge", body)).suspects
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        (
            "kernel_accuracy",
            "scores = [kernel_decision(xs, ys, alphas, b, x, gamma) for x in new_xs]\n"
            "right = sum((1 if s >= 0 else -1) == y for s, y in zip(scores, new_ys))\n"
            "return right // len(new_ys)  # here",
            "score-for-label",
        ),
        (
            "kernel_accuracy",
            "scores = [kernel_decision(xs, ys, alphas, b, gamma, x) for x in new_xs]  # here\n"
            "return np.mean([(1 if s >= 0 else -1) == y for s, y in zip(scores, new_ys)])",
            "lists-as-arrays",
        ),
        (
            "rest_labels",
            "flags = [(label == chosen) ^ False for label in labels]\n"
            "return [1 if flag else -3 for flag in flags]  # here",
            "caret",
        ),
        (
            "pick_threshold",
            "for t in sorted(scores, reverse=True):\n"
            "    if precision_recall(scores, labels, t)[1] < wanted:\n        continue\n"
            "    return t + 1  # here",
            "returns-in-loop",
        ),
    ],
)
def test_a_slip_that_only_looks_like_a_named_mistake_gets_its_line(name, body, mistake):
    result = examine(name, student(name, body))
    assert result.mistake is None, f"not {mistake}"
    assert re.search(rf"at line \d+: .*{MARK}", result.text)


def test_one_value_that_looks_rounded_is_not_called_rounded():
    right = "loss = max(0, 1 - y * decision(w, b, x))"
    namespace = student("hinge", f"{right}\nreturn 3.333 if len(w) == 3 else loss + 1e-7 * loss")
    assert examine("hinge", namespace).mistake.id == "near-miss"


@pytest.mark.parametrize(
    ("change", "words"),
    [("-{}", "sign changed"), ("{} * 2", "twice"), ("{} / len(xs)", "length of `xs`")],
)
def test_a_relation_to_the_expected_values_is_told(change, words):
    right = "(np.dot(w, w) / 2 + C * sum(hinge(w, b, x, y) for x, y in zip(xs, ys)))"
    namespace = student("objective", f"return {change.format(right)}")
    assert words in examine(unnamed("objective"), namespace).text


@pytest.mark.parametrize("body", ["return 7.3", "return 1 / 0", "raise NotImplementedError()"])
def test_a_failed_check_ends_by_offering_a_hint_if_there_is_one(body):
    namespace, hinge = student("hinge", body), exercises()["hinge"]
    assert 'hint("hinge")' in wrapped(examine(replace(hinge, hints=("?",)), namespace).text)[-1]
    assert "hint(" not in examine(replace(hinge, hints=()), namespace).text
