"""A marker's round by keyboard, with the tab closed half way."""

from playwright.sync_api import expect

from svmlib.course.grading.shared_marking import mark
from tests.grading.classroom import FULL, PS2, grade, make_course, marks_of, solved

ESSAY = r"So $C^2$ </script><script>window.ran = 1</script> $\text{<img src=x>}$"
MORE = "Also, a <img src=y> larger C narrows the street."
# What a busy Chromium does to about one tab in twenty, done to every tab.
SLOW_START = """
const [real, lost] = [Object.getOwnPropertyDescriptor(window, "localStorage").get, sessionStorage];
const query = navigator.locks.query.bind(navigator.locks);
let isReady = false, store;
navigator.locks.query = () => query().finally(() => (isReady = true));
Object.defineProperty(window, "localStorage", {
  get: () => (store ??= isReady ? real.call(window) : lost),
});
"""


def test_marks_typed_on_the_page_outlast_the_tab_and_reach_the_gradebook(browser, tmp_path):
    course = make_course(tmp_path)
    hand_in = solved().write("written", ESSAY).add(MORE, kind="markdown")
    grade(course, dict.fromkeys(("ada", "bo"), hand_in))
    mark(course, PS2, markers=["ana"])
    with browser.new_context(offline=True) as context:
        context.add_init_script(SLOW_START)
        for keys in ([*"13cWhy 2?", "Enter", "2"], ["q", "Enter"]):
            page = context.new_page()
            page.goto((course.reports(PS2) / "marking" / "ana.html").as_uri())
            expect(page.locator("#answer msup")).to_be_visible()
            expect(page.locator("#elsewhere")).to_have_text(MORE)
            assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
            for key in keys:
                page.keyboard.press(key)
            with page.expect_download() as download:
                page.keyboard.press("d")
            download.value.save_as(tmp_path / "ana.json")
            page.close()
    mark(course, PS2, [tmp_path / "ana.json"])
    rows = marks_of(course).values()
    assert sorted(row.final_score for row in rows) == [FULL + 1, FULL + 2]
    assert all(row.exercises[-1].comment.endswith("\n\nWhy 2?") for row in rows)
