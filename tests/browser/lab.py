"""Drives a real JupyterLab in Chromium, as a reader would."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 120_000
PANEL = "window.jupyterapp.shell.currentWidget"

expect.set_options(timeout=PATIENCE_MS / 2)


def copy_course(folder):
    for part in ("notebooks", "release", "docs"):
        if (ROOT / part).is_dir():
            shutil.copytree(ROOT / part, folder / part, dirs_exist_ok=True)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def serve(folder, command=None, env=None):
    """Run JupyterLab on loopback, by default through `svmcourse start`. Gives (url, token)."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url, token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    command = command or [sys.executable, "-m", "svmlib.course", "start", str(folder)]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        # Two servers that start kernels at one moment can choose the same ports for them.
        "--KernelManager.transport=ipc",
    ]
    is_classic = str(command[0]).endswith("jupyter-notebook")
    options += [f"--{'NotebookApp' if is_classic else 'IdentityProvider'}.token={token}"]
    options += [] if is_classic else ["--expose-app-in-browser"]
    sockets = tempfile.TemporaryDirectory()  # A socket's path must be short.
    env = {**(env or os.environ), "JUPYTER_RUNTIME_DIR": sockets.name}
    log = folder / ".server.log"
    with log.open("w") as out:
        server = subprocess.Popen([*command, *options], cwd=folder, env=env, stdout=out, stderr=out)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not answers(f"{url}/api"):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield url, token
    finally:
        server.terminate()
        server.wait(60)
        sockets.cleanup()


def answers(url):
    try:
        return urllib.request.urlopen(url, timeout=5).status == 200
    except OSError:
        return False


class Lab:
    """One browser tab on a running server."""

    def __init__(self, browser, folder, url, token, width=1280, height=900, scale=1, touch=False):
        self.folder, self.url, self.token = folder, url, token
        window = {"width": width, "height": height}
        self.page = browser.new_page(viewport=window, device_scale_factor=scale, has_touch=touch)
        self.page.set_default_timeout(PATIENCE_MS)
        self.is_emptied = False

    def open(self, path):
        """Open a notebook and wait for its kernel. Unless just emptied, the page is loaded anew."""
        if self.is_emptied:
            self.command("docmanager:open", path=path)
        else:
            workspace = secrets.token_hex(4)
            self.page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{path}?token={self.token}")
        self.is_emptied = False
        self.page.wait_for_function(
            f"""path => window.jupyterapp?.shell.currentWidget?.context?.path == path
                && {PANEL}.sessionContext.session?.kernel?.status == 'idle'""",
            arg=path,
        )
        return self

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, args],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def _index(self, cell_id):
        ids = self.page.evaluate(f"{PANEL}.content.widgets.map(cell => cell.model.id)")
        return ids.index(cell_id)

    def run(self, *cell_ids):
        for cell_id in cell_ids:
            self.page.evaluate(f"{PANEL}.content.activeCellIndex = {self._index(cell_id)}")
            self.command("notebook:run-cell")
        return self

    def write(self, cell_id, source):
        model = f"{PANEL}.content.widgets[{self._index(cell_id)}].model.sharedModel"
        self.page.evaluate(f"source => {model}.setSource(source)", source)
        return self

    def cell(self, cell_id):
        """The cell, scrolled into view."""
        cell = self.page.locator(".jp-Notebook .jp-Cell").nth(self._index(cell_id))
        cell.scroll_into_view_if_needed()
        return cell

    def explorer(self, cell_id):
        return Explorer(self.page, self.cell(cell_id).locator(".svm-explorer"))

    def answer(self, cell_id, answer):
        """Type or choose an answer and press Check. Gives the card."""
        card = self.cell(cell_id).locator(".svm-card")
        expect(card.get_by_role("button", name="Check", exact=True)).to_be_visible()
        if card.get_by_role("textbox").count():
            card.get_by_role("textbox").fill(answer)
        else:
            card.get_by_role("button", name=answer).click()
        card.get_by_role("button", name="Check", exact=True).click()
        return card

    def show(self, *sources):
        """Open a new notebook with a cell for each source, named "0", "1" and so on, and run it."""
        cells = [nbformat.v4.new_code_cell(each, id=str(at)) for at, each in enumerate(sources)]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        self.path = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / self.path
        )
        return self.open(self.path).run(*(cell.id for cell in cells))

    def empty(self):
        """Close every document unsaved, and end every kernel."""
        self.page.unroute_all()
        self.is_emptied = self.page.evaluate(
            """async () => {
                const app = window.jupyterapp;
                for (const widget of [...app?.shell.widgets('main') ?? []]) widget.dispose();
                await app?.serviceManager.sessions.shutdownAll();
                return Boolean(app) && !document.querySelector('.jp-Dialog');
            }"""
        )

    def close(self):
        self.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.close()


class ClassicNotebook(Lab):
    """One browser tab on Notebook 6."""

    def open(self, path):
        self.page.goto(f"{self.url}/notebooks/{path}?token={self.token}")
        self.page.wait_for_function(
            """window.Jupyter?.notebook?.kernel?.info_reply?.status
                && Jupyter.notebook.kernel.widget_manager"""
        )
        return self

    def _index(self, cell_id):
        return self.page.evaluate("Jupyter.notebook.get_cells().map(c => c.id)").index(cell_id)

    def run(self, *cell_ids):
        for index in map(self._index, cell_ids):
            self.page.evaluate(f"Jupyter.notebook.execute_cells([{index}])")
            self.page.wait_for_function(
                f"!Jupyter.notebook.get_cell({index}).element.is('.running')"
            )
        return self

    def write(self, cell_id, source):
        cell = f"Jupyter.notebook.get_cell({self._index(cell_id)})"
        self.page.evaluate(f"source => {cell}.set_text(source)", source)
        return self

    def cell(self, cell_id):
        cell = self.page.locator("#notebook-container > .cell").nth(self._index(cell_id))
        cell.scroll_into_view_if_needed()
        return cell

    def close(self):
        self.page.evaluate("new Promise(done => Jupyter.notebook.session.delete(done, done))")
        self.page.close()


class Explorer:
    """An explorer on the page. Places in its picture are fractions from the top left corner."""

    def __init__(self, page, box):
        self.page, self.box = page, box
        self.picture = box.locator(".svm-picture img")
        self.readout = box.locator(".svm-readout")
        expect(self.picture).to_be_visible()

    def figure(self, name):
        """The number of that name in the readout."""
        return self.readout.locator(f"dt:text-is('{name}') + dd")

    def slider(self, index=0):
        return self.box.locator("input[type=range]").nth(index)

    @contextmanager
    def redrawn(self):
        before = self.picture.get_attribute("src")
        yield
        expect(self.picture).not_to_have_attribute("src", before)

    def nudge(self, index=0, steps=1):
        """Move a slider with the arrow keys."""
        for _ in range(abs(steps)):
            self.slider(index).press("ArrowRight" if steps > 0 else "ArrowLeft")

    def press(self, name):
        self.box.get_by_role("button", name=name).click()

    def type(self, name, text):
        """Type a value in the box beside a slider."""
        box = self.box.get_by_role("textbox", name=f"{name}, typed", exact=True)
        box.fill(text)
        box.press("Enter")

    def prefetched(self):
        """Wait until the frames that the browser has asked for ahead have all come."""
        expect(self.box.locator(".svm-live")).to_have_attribute("data-awaited", "0")

    def settled(self):
        """Wait until the picture is the one for all that has been done."""
        expect(self.box.locator(".svm-live")).to_have_attribute("aria-busy", "false")

    def _on_page(self, place):
        self.picture.scroll_into_view_if_needed()
        box = self.picture.bounding_box()
        return box["x"] + place[0] * box["width"], box["y"] + place[1] * box["height"]

    def click(self, place, button="left"):
        self.page.mouse.click(*self._on_page(place), button=button)

    def drag(self, start, end, steps=8):
        self.page.mouse.move(*self._on_page(start), steps=3)  # A hand presses while still moving.
        self.page.mouse.down()
        self.page.mouse.move(*self._on_page(end), steps=steps)
        self.page.mouse.up()

    def tap(self, place):
        self.page.touchscreen.tap(*self._on_page(place))

    @contextmanager
    def finger(self, start, end, steps=8):
        """Drag a finger, which stays down until the block ends. The tab needs `touch=True`."""
        (x, y), (end_x, end_y) = self._on_page(start), self._on_page(end)
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            at = {"x": x + (end_x - x) * step / steps, "y": y + (end_y - y) * step / steps}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
        yield
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def swipe(self, start, end, steps=8):
        with self.finger(start, end, steps):
            pass


def place(twin, x, y, panel=0):
    """Where the point (x, y) lies in a picture, found from a twin explorer made in the test."""
    pixel = twin.canvas.axes[panel].transData.transform((x, y))
    across, upward = twin.canvas.figure.transFigure.inverted().transform(pixel)
    return across, 1 - upward
