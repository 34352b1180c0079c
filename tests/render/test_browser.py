"""The page in headless Chromium."""

import pytest

from tests.browsing import chromium
from whydoku.explain.document import Item, Numbered
from whydoku.explain.outline import document_of
from whydoku.render import write

webdriver = pytest.importorskip("selenium.webdriver")


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def address(walked, tmp_path_factory):
    """A walkthrough's first five steps, the first with substeps."""
    document = document_of(walked("assassins-6x6"))
    first, *others = [block for block in document.blocks if isinstance(block, Numbered)][:5]
    blocks = [*document.blocks[:3], first._replace(items=[Item("A substep.")]), *others]
    path = tmp_path_factory.mktemp("page") / "page.html"
    write(document._replace(blocks=blocks), path)
    return path.as_uri()


@pytest.fixture
def page(browser, address):
    browser.get(address)
    yield browser
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_element("css selector", selector)


def shown(page):
    visible = "[...document.querySelectorAll('.number')].filter(number => number.offsetParent)"
    return page.execute_script(f"return {visible}.map(number => +number.textContent)")


def test_buttons_and_arrow_keys_step_through(page):
    keys = webdriver.Keys
    assert shown(page) == [1]
    find(page, ".next").click()
    assert shown(page) == [2]
    assert find(page, ".current figure svg").is_displayed()
    find(page, "body").send_keys(keys.RIGHT * 9, keys.LEFT)
    assert shown(page) == [4]
    find(page, ".previous").click()
    assert (shown(page), find(page, "output").text) == ([3], "3 / 5")
    find(page, ".all").click()
    assert shown(page) == [1, 2, 3, 4, 5]


def test_substeps_close_and_open(page):
    find(page, "summary").click()
    assert "A substep." not in find(page, ".current").text
    find(page, "summary").click()
    assert "A substep." in find(page, ".current").text


def test_printing_shows_every_step(page):
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    printed = shown(page)
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    assert printed == [1, 2, 3, 4, 5]


def test_it_fits_a_phone(page):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    width = page.execute_script("return document.documentElement.scrollWidth")
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert width <= 360


def test_it_reads_without_javascript(page):
    page.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    page.refresh()
    page.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert shown(page) == [1, 2, 3, 4, 5]
    assert not find(page, "nav").is_displayed()
