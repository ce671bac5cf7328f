import os

import pytest
from hypothesis import settings

from datasets.staged import Stage
from tests.support import ROOT, SETLESS, jpeg, serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # The longest files go first, so that neither worker is left to finish one alone.
    items.sort(key=lambda item: item.path.name not in ("test_benchmark.py", "test_install.py"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SETVISION_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"nothing may skip here: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "bench").is_dir():
        pytest.skip("the real photos and crops in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def stage():
    return Stage()


@pytest.fixture(scope="session")
def setless_photo(stage, tmp_path_factory):
    path = tmp_path_factory.mktemp("photos") / "setless.jpg"
    path.write_bytes(jpeg(stage.photo(SETLESS)))
    return path


@pytest.fixture(scope="session")
def server():
    with serving() as (link, _):
        yield link
