import pytest

from svmlib import fast, problems


@pytest.fixture(scope="session")
def switch_off_fast():
    """A function that leaves the solver alone, with a plain matrix of kernel values."""

    def plain_table(kernel, points, rows):
        chosen = points if rows is None else points[rows]
        return kernel(chosen, chosen)

    def switch_off(patch):
        patch.setattr(problems, "table", plain_table)
        patch.setattr(problems, "suits_a_batch", lambda sizes: False)
        patch.setattr(fast, "guess", lambda dual, kernel, points, start: start)

    return switch_off


@pytest.fixture(scope="module", params=["with fast", "solver alone"])
def with_and_without_fast(request, switch_off_fast):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "solver alone":
            switch_off_fast(patch)
        yield
