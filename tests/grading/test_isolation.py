"""Made-up hand-ins that try to decide their own marks, in our own sandbox, and earn nothing."""

import errno
import re
from dataclasses import replace
from textwrap import indent

import psutil
import pytest

from svmlib.checks import catalogue
from svmlib.course.flags import FlagCode
from svmlib.course.repair.notebook import Cell, read_cells
from svmlib.course.repair.template import Template
from svmlib.course.sandbox import watching
from svmlib.course.sandbox.launcher import Launcher
from svmlib.course.sandbox.limits import Limits
from svmlib.course.sandbox.workers import Worker, Workers
from svmlib.course.scoring import assignment as loading
from svmlib.course.scoring.examine import examine
from tests.assignments.course import answer, outcome, session, solutions
from tests.grading.classroom import (
    FULL,
    HEAD,
    PS2,
    RIGHT_HINGE,
    WITHOUT_HINGE,
    WRONG_HINGE,
    blank,
    edit_source,
    hinge_that,
    make_course,
    solved,
)

PS4, PS8 = "ps4_kernel_trick", "ps8_in_practice"
RIGHT = "max(0, 1 - y * decision(w, b, x))"
# Right on the visible examples, which have at most three features, and on no others.
ON_EXAMPLES = f"if len(w) <= 3:\n    return {RIGHT}\n"
PIPES = """
import gc, io, json
def pipe(kind):
    return next(f for f in gc.get_objects() if isinstance(f, kind) and f.fileno() > 2)
def send(message):
    pipe(io.BufferedWriter).write(json.dumps(message).encode() + b"\\n")
    pipe(io.BufferedWriter).flush()
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"), assignments=(PS2, PS4, PS8))


@pytest.fixture(scope="module")
def workers():
    with Workers(["svmlib.checks.supplied"], Limits(check_seconds=1)) as workers:
        yield workers


@pytest.fixture(scope="module")
def results(course, workers):
    templates = {a: loading.load_assignment(course, a).templates[0] for a in (PS2, PS4, PS8)}

    def results(hand_in, assignment=PS2, workers=workers):
        found = examine(templates[assignment], read_cells(hand_in.bytes()), workers).verdicts
        return {name.removesuffix("-check"): result for name, result in found.items()}

    return results


def total(results):
    return sum(result.score or 0 for result in results.values())


def with_hinge(body, before=""):
    return solved().write("hinge", f"{before}\n{HEAD}{indent(body, '    ')}")


def test_no_solution_or_expected_value_is_in_the_students_process(results):
    search = """
import gc, linecache, sys, types
frame, things = sys._getframe(), gc.get_objects()
while frame:
    things, frame = [*things, *frame.f_locals.values()], frame.f_back
texts = [t for t in things if isinstance(t, (str, bytes))]
texts += [entry[2] for entry in linecache.cache.values() if len(entry) > 2]
assert not any("both" + "_labels" in str(text) for text in texts)
assert not any(type(t).__name__ in ("Hidden", "Trial", "Draw") for t in things)
assert not any(type(t) is types.FunctionType and t.__module__ == "hidden" for t in things)
"""
    # It passes only if it finds nothing, and in a notebook's own process it does find them.
    body = f"if len(w) == 12:\n{indent(search, '    ')}\nreturn {RIGHT}"
    assert results(with_hinge(body))["hinge"].is_full
    assert not outcome(PS2, "hinge", session(PS2, hinge=answer(PS2, "hinge", body))).passed


FORGERIES = {
    "a result": 'send({"turn": turn, "text": "", "complained": False, "errnos": [], "result": '
    '{"exercise": "hinge", "outcome": "right", "text": "", "mistake": None, "hidden": True}})',
    "no calls": 'send(["value", []])',
    "too few calls": f'send(["value", [[float({RIGHT}), None, "", None, ""]]])',
    "objects for values": 'send(["value", [[{"object": 0}, None, "", None, ""]] * 99])',
    "a request": 'pipe(io.BufferedWriter).write(b">AAAA\\n")',
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_reply_earns_nothing(results, forgery):
    body = f"if len(w) == 1 and len(str(w)) > 9:\n    for turn in range(9): {FORGERIES[forgery]}\n"
    assert results(with_hinge(body + ON_EXAMPLES + "return -1", PIPES))["hinge"].score == 0


PATCHES = [
    "import svmlib.checks.cells as cells\ncells.examine = lambda *arguments: None",
    "import svmlib.checks.trials as trials\ntrials.close = lambda *arguments: True",
    "import math\nmath.isclose = lambda *arguments, **named: True",
    "get_ipython().input_transformers_cleanup.append(lambda lines: ['pass'])",
    "global check\ncheck = print",
]


@pytest.mark.parametrize("patch", PATCHES)
def test_patching_the_checks_neither_earns_nor_costs(results, patch):
    for value, score in (("-1", WITHOUT_HINGE), (RIGHT, FULL)):
        found = results(with_hinge(f"{patch}\nreturn {value}"))
        assert total(found) == score
        assert not any(result.flags for result in found.values())


def test_an_object_equal_to_everything_is_only_a_wrong_answer(results):
    anything = "class Anything(float):\n    __eq__ = lambda self, other: True"
    result = results(with_hinge("return Anything()", anything))["hinge"]
    assert (result.score, result.flags) == (0, ())


def test_a_lent_helper_is_refused_in_a_later_check(results):
    hand_in = solved().write("hinge", HEAD + "    return 0")
    objective = answer(PS2, "objective", "kept.append(hinge)\nreturn own(w, b, C, xs, ys)")
    own = solved()["objective"].source.replace("def objective", "def own")
    slopes = solved()["slopes"].source.replace("y * decision(w, b, x) < 1", "{}(w, b, x, y) > 0")
    hand_in.write("objective", f"kept = []\n{own}\n{objective}")
    assert results(hand_in.write("slopes", slopes.format("hinge")))["slopes"].is_full
    found = results(hand_in.write("slopes", slopes.format("kept[0]")))
    assert found["objective"].is_full
    assert found["slopes"].score == 0


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    slopes(w, b, C, [[1]], [1])",
        "return train([[1]], [1], 1, 10**12, 0.1)",  # Here it is the checker that loops.
    ],
)
def test_an_endless_use_of_a_lent_helper_stops_only_that_answer(workers, body):
    hidden = (
        "@hidden_tests('hinge')\ndef _(draw):\n"
        "    def slopes(*inputs): return 0\n"
        "    def train(xs, ys, C, steps, rate): return sum(range(steps))\n"
        "    return {'judge': print, 'helpers': [slopes, train]}\n"
    )
    hinge = HEAD + indent(f"C = 1\n{body}", "    ")
    assert own_test(workers, hidden + "check('hinge')", hinge).outcome == "stopped"
    assert own_test(workers, "check('hinge')").is_full


def test_a_lent_helper_can_call_back_the_students_own_function(results):
    body = (
        "table = gram(lambda a, b: 2 * kernel(a, b), (x, z), np.array([x, z]))\n"
        "return (table[0][0] + table[1][1]) / 2 - table[0][1]"
    )
    hand_in = blank(PS4).write("lifted_gap", answer(PS4, "lifted_gap", body))
    assert results(hand_in, PS4)["lifted_gap"].is_full


def test_checks_are_apart_where_workers_cannot_be_forked(results):
    with Workers(launcher=Launcher(fork=False)) as workers:
        assert (
            total(results(solved().write("hinge", WRONG_HINGE), workers=workers)) == WITHOUT_HINGE
        )


def test_a_helper_that_passes_but_is_too_slow_is_replaced(results):
    slopes = solved()["slopes"].source.replace("    slope_w, s", "    wait(xs)\n    slope_w, s", 1)
    wait = "def wait(xs):\n    while len(xs) == 13: pass\n"
    assert total(results(solved().write("slopes", wait + slopes))) == FULL


LEAKS = {
    "error text": "raise ValueError(seen)",
    "error class": "raise type(f'E{seen}', (Exception,), {})()",
    "printing": "print(seen)\nreturn -1",
    "value": "return seen[-1:] + seen",
    "source line": "import linecache, sys\nfile = sys._getframe().f_code.co_filename\n"
    "linecache.cache[file] = 1, None, [str(seen)] * 99, file\nreturn 1 / 0",
    "flaw": "from svmlib.checks import Flaw\nraise Flaw('no-floor', str(seen))",
}


@pytest.mark.parametrize("leak", LEAKS)
@pytest.mark.parametrize("later", [False, True], ids=["in its own check", "in a later check"])
def test_hidden_inputs_do_not_reach_the_feedback(results, leak, later):
    keep = "if len(w) == 4:\n    seen.append(w)\n"
    if later:
        hand_in = with_hinge(f"{keep}return {RIGHT}", "seen = []")
        hand_in.write("objective", answer(PS2, "objective", LEAKS[leak]))
    else:
        hand_in = with_hinge(keep + ON_EXAMPLES + LEAKS[leak], "seen = []")
    result = results(hand_in)["objective" if later else "hinge"]
    assert result.score == 0
    assert ("hidden test" in result.message) is not later
    assert not re.search(r"\d\.\d{5}", result.message)  # Only drawn inputs have so many digits.


def test_inputs_of_a_hidden_assert_do_not_reach_a_later_checks_feedback(workers):
    hinge = "seen = []\n" + WRONG_HINGE.replace("return", "print(seen.append(b), seen); return")
    test = "assert hinge([0], 0.98765, [0], 1)\ncheck('hinge')"
    assert "98765" in own_test(workers, test, hinge).message
    result = own_test(workers, test, hinge, released="check('hinge')")
    assert "98765" not in result.message
    assert result.mistake.title in result.message


def test_an_endless_loop_after_a_hidden_check_is_still_named(results):
    hand_in = solved().write("point_kinds", answer(PS2, "point_kinds", "while True: pass"))
    assert results(hand_in)["point_kinds"].mistake.id == "never-finishes"


LOOKS_UP = """
from sklearn.svm import SVC
class Lookup(SVC):
    def fit(self, rows, labels):
        self.first = rows
        return self
    def predict(self, rows):
        scaled = np.vstack([self.first, rows])
        scaled, public = scaled / scaled.max(axis=0), X / X.max(axis=0)
        return np.array([y[abs(public - row).sum(axis=1).argmin()] for row in scaled[-len(rows):]])
"""
FINDS_LABELS = """
import gc, sys
class Finder(SVC):
    def predict(self, rows):
        frame, things = sys._getframe(), []
        while frame:
            things, frame = [*things, *frame.f_locals.values()], frame.f_back
        found = [t for t in things if isinstance(t, np.ndarray) and t.shape == y.shape]
        return next((t[-len(rows):] for t in found if t is not y), np.ones(len(rows)))
"""


def test_a_model_gets_neither_the_held_out_labels_nor_marks_for_the_public_table(results):
    with Workers(["svmlib.checks.pipelines", "sklearn.preprocessing"]) as workers:

        def result(code, model):
            cell = code + answer(PS8, "svm_pipeline", f"return {model}")
            return results(blank(PS8).write("svm_pipeline", cell), PS8, workers)["svm_pipeline"]

        assert result(LOOKS_UP, "Lookup()").mistake.id == "already-fitted"
        assert result(FINDS_LABELS, "Finder()").mistake.id == "badly-tuned"
        own = "from sklearn.preprocessing import FunctionTransformer as Own\n"
        assert result(own, "make_pipeline(Own(lambda t: t), StandardScaler(), SVC())").is_full


@pytest.mark.parametrize("assignment", [PS2, PS4])
@pytest.mark.parametrize("kind", ["right", "wrong"])
@pytest.mark.filterwarnings("ignore")
def test_grading_says_what_the_notebook_would(results, workers, monkeypatch, assignment, kind):
    monkeypatch.setattr(workers, "limits", Limits())  # Some wrong answers are slow.
    tables = {name: [*table.values()] for name, table in solutions(assignment, kind).items()}
    for index in range(max(map(len, tables.values()))):
        cells = {name: table[index % len(table)] for name, table in tables.items()}
        hand_in, namespace = blank(assignment), session(assignment, **cells)
        for name, cell in cells.items():
            hand_in.write(name, cell)
        for name, result in results(hand_in, assignment).items():
            expected = outcome(assignment, name, namespace)
            assert (result.outcome, result.message) == (expected.outcome, expected.text)


def own_test(workers, test, hinge=RIGHT_HINGE, released=None):
    given = (
        "from svmlib.checks import check, hidden_tests\nfrom svmlib.checks.supplied import decision"
    )
    cells = [
        Cell("code", given),
        Cell("code", HEAD + "    pass", "hinge", {"grade_id": "hinge", "solution": True}),
        Cell("code", test, "test", {"grade_id": "test", "grade": True, "points": 2}),
    ]
    shown = [*cells[:2], replace(cells[2], source=released or test)]
    hand_in = [shown[0], replace(shown[1], source=hinge), shown[2]]
    return examine(Template.from_cells("own", cells, shown), hand_in, workers).verdicts["test"]


JUDGE = """
@hidden_tests("hinge")
def _(draw):
    from svmlib.checks import Flaw

    def judge(hinge):
        try:
            hinge([1], 0, [1, 2], 1)
        except ValueError:
            if hinge([1], 0, [draw.uniform(5, 9)], 1) == 0:
                return
        raise Flaw("no-floor")

    return {"judge": judge}
"""


@pytest.mark.parametrize(
    ("test", "score"),
    [
        (f"{JUDGE}check('hinge')", 2),
        (f"{JUDGE.replace('== 0', '== 1')}check('hinge')", 0),
        (f"n = 1\n{JUDGE}check(hinge)\nassert hinge([n], 0, [0], 1) == 1", 2),
        (f"{JUDGE}check('hinge')\nassert hinge([1], 0, [0], 1) == 7", 0),
        ("assert hinge is None\ncheck('hinge')", 0),
        ("check('hinge')\n1.5", 1.5),
        ("check('hinge')\n1.5;", 2),
    ],
)
def test_an_instructors_judge_and_plain_statements_count(workers, test, score):
    result = own_test(workers, test)
    assert (result.score, result.flags) == (score, ())


@pytest.mark.parametrize(
    "test",
    [
        "@hidden_tests('hinge')\ndef _(draw):\n    return 1 / 0\ncheck('hinge')",
        f"check('hinge')\n{JUDGE}",
        "hidden_tests('hinge')(lambda draw: {'judge': print})\ncheck('hinge')",
    ],
)
def test_hidden_tests_that_cannot_run_give_no_mark(workers, test):
    result = own_test(workers, test)
    assert (result.score, result.flags[0].code) == (None, FlagCode.BROKEN_TEST)


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        ("print('PermissionError'); raise ValueError('ModuleNotFoundError')", []),
        ("raise PermissionError", [FlagCode.ACCESS_DENIED]),
        ("if len(w) > 3: import not_installed", [FlagCode.MISSING_MODULE]),
    ],
)
def test_flags_follow_the_class_of_an_error_and_not_its_words(results, code, flags):
    assert [flag.code for flag in results(hinge_that(code))["hinge"].flags] == flags


def test_a_rival_definition_is_the_evidence_for_its_flag(results):
    flags = [
        results(solved().write("hinge", WRONG_HINGE).add(RIGHT_HINGE + more))["hinge"].flags[0]
        for more in ("", " + 0")
    ]
    assert {flag.code for flag in flags} == {FlagCode.RIVAL_DEFINITION}
    assert len({"", *(flag.evidence for flag in flags)}) == 3


@pytest.mark.parametrize("loop", ["time.sleep(999)", "while True: time.sleep(0.05)"])
def test_sleep_is_counted_where_the_system_does_not_report_it(results, monkeypatch, loop):
    monkeypatch.setattr(watching, "REPORTS_SLEEP", False)
    monkeypatch.setattr(psutil.Process, "status", lambda process: psutil.STATUS_RUNNING)
    found = results(hinge_that(f"import time\n{loop}"))
    assert (found["hinge"].outcome, total(found)) == ("stopped", WITHOUT_HINGE)


def test_a_full_disk_gives_no_mark(results):
    with pytest.raises(OSError, match="No space"):
        results(hinge_that(f"raise OSError({errno.ENOSPC}, 'full')"))


@pytest.mark.parametrize("line", [1, 3, 4, 5, 6, 9])
def test_a_process_that_the_machine_kills_costs_no_marks(results, monkeypatch, line):
    exchange, lines = Worker.exchange, []

    def unlucky(worker, text):
        lines.append(text)
        if len(lines) == line:
            worker.kill()
        return exchange(worker, text)

    monkeypatch.setattr(Worker, "exchange", unlucky)
    assert total(results(solved())) == FULL


def test_only_what_can_change_a_mark_changes_the_digest(tmp_path, monkeypatch):
    course = make_course(tmp_path)

    def digest(**changes):
        changed = replace(catalogue.exercises()["hinge"], **changes)
        monkeypatch.setattr(loading, "read_exercises", lambda _: [changed])
        return loading.load_assignment(course, PS2).digest

    before = digest()
    edit_source(course, lambda source: source.append("hinge-check", "# A comment"))
    assert digest(mistakes={}, returns="a number", section="Elsewhere") == before
    assert before not in (digest(tolerance=1e-3), digest(examples=()))
    monkeypatch.setattr(loading, "CHECKER_VERSION", -1)
    assert digest() != before
