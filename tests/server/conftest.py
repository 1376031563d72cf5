import pytest
from serving import chromium, served, watched

from antecede.server.limits import Limits
from antecede.server.shelf import Shelf


@pytest.fixture(scope="session")
def shelf():
    return Shelf(threads=1)


@pytest.fixture(scope="session")
def client(shelf):
    with served(shelf, Limits(max_bytes=200_000, hosts=("coref.test",))) as client:
        yield client


# Not for the whole session, since Playwright keeps an event loop running in the tests' thread.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, client):
    with watched(browser, client.url) as page:
        page.goto(client.url)
        page.wait_for_selector("main[aria-busy=false]")
        yield page
