"""A small site, built once in an instructor's course and once in what that publishes."""

import re
import shutil
import threading
from contextlib import chdir
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from svmlib import explore
from svmlib.course.cli import main
from svmlib.course.commands import site as command
from svmlib.course.course import Course
from svmlib.course.delivery import links, materials
from svmlib.course.delivery.site import WORKFLOW_PATH
from svmlib.course.delivery.site.conf import mathml
from svmlib.course.delivery.site.outputs import drawn_stops, render
from svmlib.quiz.question import QUESTIONS, load
from tests.browser.conftest import launched
from tests.delivery import course
from tests.delivery.course import PS2, RELEASED, ROOT, SOURCE, contents, leaks, write

browser = pytest.fixture(launched, scope="module")

REPO = "https://github.com/example/svm"
LESSON = "notebooks/02_small.ipynb"
PAGE = "notebooks/02_small.html"
PROSE = f"""# 2. A made-up lesson

A zeppelin costs $\\frac12 w^2$. Do [the assignment](../{RELEASED}), or see the
[glossary](../docs/reference.md#Glossary) and [the start](00_start.ipynb#8.-Where-you-are)."""
CODE = [
    "from svmlib import explore, plots, quiz\nprint('<b>' + 'plain')",
    "quiz.guess(\n    2, 'dots', 'One', 'Two'\n)",
    "with plots.picture('One dot.') as ax:\n    ax.plot(1, 1, 'o')",
    "explore.kernels('polynomial')",
    "explore.widest_street()",
    "quiz.ask(1, 'width')",
]


def write_lesson(path, prose, *code):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


def svmcourse(folder, *arguments):
    with chdir(folder):
        return main(list(map(str, arguments)))


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A course of the start page, one made-up lesson, and one that is dropped."""
    root = course.teach_a_term(course.checkout(tmp_path_factory.mktemp("instructor")))
    for path in materials.lessons(root)[1:]:
        path.unlink()
    write_lesson(root / LESSON, PROSE, *CODE)
    write_lesson(root / "notebooks/03_dropped.ipynb", "# A quagga")
    with (root / "nbgrader_config.py").open("a") as settings:
        settings.write("\nc.Course.dropped_lessons = [3]\n")
    return root


@pytest.fixture(scope="module")
def published(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    assert svmcourse(root, "publish", folder, "--assignments", "ps2", "--repo", REPO) == 0
    return folder


@pytest.fixture(scope="module")
def site(published, tmp_path_factory):
    """Built as the workflow does it, beside a file that `publish` did not write."""
    folder = tmp_path_factory.mktemp("www") / "svm"
    shutil.copy(ROOT / SOURCE, published / "release" / PS2 / "solved.ipynb")
    assert svmcourse(published, "site", folder) == 0
    return folder


@pytest.fixture(scope="module")
def address(site):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = partial(Quiet, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *_: None  # A page that is left drops its connections.
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/svm/"
        server.shutdown()


@pytest.fixture
def phone(browser, address):
    """The lesson on a phone. A script's error, or a request that leaves the site, fails a test."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(address), refuse)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("response", lambda reply: reply.status == 404 and faults.append(reply.url))
    page.goto(address + PAGE)
    yield page
    page.close()
    assert faults == []


def test_the_site_holds_no_solution_hidden_test_or_marking_guide(root, site):
    files, finder = contents(site), Course.find(root).leak_finder()
    assert {"searchindex.js", RELEASED, RELEASED.replace(".ipynb", ".html")} <= files.keys()
    assert [name for name, content in files.items() if finder.leak_in(content)] == []
    pages = {name: files[name].decode() for name in files if name.endswith(".html")}
    texts = {name: unescape(re.sub("<.*?>", "", page)).encode() for name, page in pages.items()}
    assert leaks(files | texts) == []
    assert finder.leak_in((root / SOURCE).read_bytes())

    # The index holds single words, which no search for phrases would find.
    def words(*paths):
        return set(re.findall("[a-z]+", " ".join(p.read_text("utf-8") for p in paths).lower()))

    given = words(*site.rglob("*.html"), *site.rglob("*.ipynb"), *root.glob("docs/reference.md"))
    private = words(*root.glob("source/*/*.ipynb")) - given
    assert len(private) > 100
    terms = re.search(r'"terms":(.*),"titles"', files["searchindex.js"].decode())[1]
    found = set(re.findall(r'"([a-z]+)"', terms))
    assert "zeppelin" in found and "quagga" not in found
    assert [term for term in found & private if not any(term[:-1] in w for w in given)] == []


def test_every_link_leads_somewhere_and_the_buttons_open_the_notebook(site):
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    for path, page in pages.items():
        for link in page.select("article a[href]:not([href^=http])"):
            name, _, anchor = link["href"].partition("#")
            target = (path.parent / name).resolve() if name else path
            assert target.is_file() and (not anchor or pages[target].find(id=anchor)), link
        assert not page.select(".xref"), path
    lesson = pages[site / PAGE]
    assert [link["href"] for link in lesson.select(".svm-notebook a")] == [
        *(links.colab_link(REPO, LESSON), links.binder_link(REPO, LESSON), "02_small.ipynb")
    ]
    assert [code.text.strip() for code in lesson.select(".highlight-python")] == [CODE[0], CODE[2]]
    assert lesson.select_one("details img")["alt"] == "One dot."
    assert lesson.select_one(".highlight-text").text.strip() == "<b>plain"
    assert (site / "thumbnails/02_small.webp").exists()


def test_the_readme_has_a_picture_of_each_lesson():
    pictures = re.findall(r'^\| <img src="(.*?)"', (ROOT / "README.md").read_text("utf-8"), re.M)
    assert pictures == [f"docs/images/{path.stem}.webp" for path in materials.lessons(ROOT)[1:]]
    assert all((ROOT / picture).is_file() for picture in pictures)


def test_no_page_asks_another_host_or_is_wider_than_a_phone(phone, site, address):
    for path in site.rglob("*.html"):
        phone.goto(address + path.relative_to(site).as_posix())
        phone.evaluate(
            """Promise.all([document.fonts.ready,
                ...[...document.images].map((each) => (each.loading = "eager", each.decode()))])"""
        )
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_slider_shows_the_kernel_s_frames_by_keyboard_and_touch(phone):
    explorer, still = phone.locator(".svm-explorer").all()
    slider, picture = explorer.get_by_role("slider"), explorer.get_by_role("img")
    live = explore.kernels("polynomial")

    def expect_frame(**values):
        for name, value in live.frame(**values).readout.figures.items():
            expect(explorer.locator(".svm-readout")).to_contain_text(f"{name}{value}")

    loaded = "performance.getEntriesByType('resource').filter(e => /pictures/.test(e.name)).length"
    assert phone.evaluate(loaded) <= 3
    first = picture.get_attribute("src")
    slider.press("Home")
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect_frame(degree=1)
    expect(picture).not_to_have_attribute("src", first)
    expect(picture).to_have_attribute("alt", live.about)
    slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 18})
    expect(slider).to_have_attribute("aria-valuetext", "6")
    expect_frame(degree=6)
    explorer.get_by_role("button", name="RBF").tap()
    expect(slider).to_be_disabled()
    expect_frame(kernel="rbf")

    expect(still.get_by_role("link")).to_have_attribute("href", links.colab_link(REPO, LESSON))
    expect(picture).to_have_css("filter", "none")
    phone.emulate_media(color_scheme="dark")
    expect(picture).not_to_have_css("filter", "none")


def test_a_question_folds_out_and_names_the_mistake(phone):
    card = phone.locator(".svm-question")
    solution = card.locator("details p").last
    expect(solution).to_be_hidden()
    card.get_by_text("Solution").tap()
    expect(solution.locator("math").first).to_be_visible()
    for typed, reply in [("2/7", "Right"), ("0,27", "close"), ("1,000", "Type"), ("", "")]:
        card.get_by_role("textbox").fill(typed)
        card.get_by_role("textbox").press("Enter")
        expect(card.locator(".svm-verdict:visible")).to_contain_text([reply] if reply else [])


def test_the_page_judges_every_question_as_the_notebook_does(phone):
    judge = """([html, entries]) => {
        document.body.innerHTML = html;
        const form = document.forms[0];
        setUpQuestion(form);
        return entries.map((entry) => {
            form.elements.answer.value = entry;
            form.requestSubmit();
            return form.querySelector(".svm-verdict:not([hidden])").innerHTML;
        });
    }"""
    for path in QUESTIONS.glob("*.toml"):
        for question in load(int(path.stem[:2])).values():
            keys = [question.answer, *(wrong.answer for wrong in question.wrong)]
            entries = question.choices or [
                f"{key + error:.4f}" for key in keys for error in (0, 0.004, -0.006, 0.1)
            ]
            shown = phone.evaluate(judge, [render("question.md", question=question), entries])
            for entry, reply in zip(entries, shown, strict=True):
                assert question.judge(entry).words in unescape(reply), (question.prompt, entry)


def test_search_finds_a_lesson(phone, address):
    phone.goto(address + "search.html?q=zeppelin")
    phone.locator("ul.search").get_by_role("link", name="A made-up lesson").click()
    assert phone.url.startswith(address + PAGE)


def test_every_formula_of_the_course_is_understood():
    notebooks = [*materials.lessons(ROOT), *ROOT.glob("release/*/*.ipynb")]
    cells = [cell for path in notebooks for cell in nbformat.read(path, 4).cells]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    texts += [p.read_text("utf-8") for p in (ROOT / "docs/reference.md", *QUESTIONS.glob("*"))]
    formulas = {each for text in texts for each in re.findall(r"\$\$?([^$]+)\$\$?", text)}
    assert len(formulas) > 500
    assert [each for each in formulas if re.search(r"\\|&(?!#x)", mathml(each, "block"))] == []


def test_a_second_slider_keeps_its_starting_value_and_round_ones():
    explorer = explore.saddle()
    stops = drawn_stops(list(explorer.controls.values()))
    w, alpha, rule = stops
    assert len(stops[w]) == len(w.options) and len(stops[rule]) == 2
    assert [alpha.options[index][1] for index in stops[alpha]] == [0, 0.5, 1, 2, 3, 4]


def test_a_rebuild_drops_what_is_not_public_and_keeps_other_files(root, site, tmp_path):
    """The instructor names no assignment, so the site has none."""
    shutil.copytree(root, tmp_path / "course")
    for lesson in (LESSON, "notebooks/00_start.ipynb"):
        (tmp_path / "course" / lesson).unlink()
    write_lesson(tmp_path / "course/notebooks/01_new.ipynb", "# New")
    folder = shutil.copytree(site, tmp_path / "site")
    write(folder / "notebooks/mine.html", "Mine")
    assert svmcourse(tmp_path / "course", "site", folder) == 0
    files = contents(folder)
    assert {name for name in files if name.startswith(("notebooks", "release", "thumb"))} == {
        *("notebooks/mine.html", "notebooks/01_new.html", "notebooks/01_new.ipynb")
    }
    assert not re.search(b"zeppelin|quagga|ps2_soft_margin/", files["searchindex.js"])
    assert files["notebooks/mine.html"] == b"Mine"

    write_lesson(tmp_path / "course/notebooks/01_new.ipynb", "# Broken", "1 / 0")
    assert svmcourse(tmp_path / "course", "site", folder) == 2
    assert contents(folder) == files


def test_bad_requests_are_refused_and_nothing_is_written(root, published, tmp_path, capsys):
    worked_in = shutil.copytree(published, tmp_path / "clone")
    shutil.copy(ROOT / SOURCE, worked_in / RELEASED)
    write(tmp_path / "thesis/index.html", "Mine")
    new, before = tmp_path / "new", contents(tmp_path)
    for folder, options, cause in [
        (worked_in, [new], RELEASED),
        (worked_in, [new, "--assignments", "ps1"], "publish"),
        (root, [new, "--assignments", "ps3"], "dropped"),
        (root, [tmp_path / "thesis", "--force"], "already holds index.html"),
        (root, [worked_in], "already holds"),
        (root, [root / "notebooks/site"], "outside notebooks/"),
        (tmp_path, [new], "nbgrader_config.py"),
    ]:
        assert svmcourse(folder, "site", *options) == 2
        assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "furo")
    assert main(["site", str(tmp_path)]) == 2
    assert '".[site]"' in capsys.readouterr().err


def test_the_workflow_is_valid_and_deploys_the_site(published):
    if not shutil.which("actionlint"):
        pytest.skip("install actionlint: https://github.com/rhysd/actionlint")
    course.run("actionlint", WORKFLOW_PATH, cwd=published)
    build, deploy = yaml.safe_load((published / WORKFLOW_PATH).read_bytes())["jobs"].values()
    *_, make, upload = build["steps"]
    assert make["run"] == f"svmcourse site {upload['with']['path']}"
    assert deploy["permissions"] == {"pages": "write", "id-token": "write"}
    assert deploy["needs"] == "build" and deploy["environment"]["name"] == "github-pages"
