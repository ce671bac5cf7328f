import pytest

from tests.browser import chromium


@pytest.fixture
def browse():
    with chromium() as open_page:
        yield open_page
