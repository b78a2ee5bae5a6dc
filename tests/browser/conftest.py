import pytest

from svmlib.progress import FILE_NAME
from tests.browser.lab import CHROMIUM, Lab, chromium, copy_course, serve


def launched():
    if not CHROMIUM:
        pytest.skip("install Chromium, or set CHROMIUM to the path of a browser like it")
    with chromium() as running:
        yield running


# Playwright keeps an event loop running in this thread, which other tests must not find there.
browser = pytest.fixture(launched, scope="package")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    with serve(folder) as (url, token):
        yield folder, url, token


@pytest.fixture(scope="package")
def tab(browser, server):
    """Loading JupyterLab takes longer than most tests do, so they take turns in one tab."""
    return Lab(browser, *server)


@pytest.fixture
def lab(tab, server):
    """A student's JupyterLab with nothing open, which serves a scratch copy of the course."""
    copy_course(server[0])
    (server[0] / FILE_NAME).unlink(missing_ok=True)
    yield tab
    tab.empty()
