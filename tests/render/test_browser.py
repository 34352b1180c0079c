"""The page in headless Chromium."""

import pytest

from tests.browsing import chromium
from whydoku.explain.document import Document, Heading, Item, Numbered, Paragraph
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
    browser.get("about:blank")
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
    assert not find(page, ".steps > nav").is_displayed()


def test_reload_back_and_links_keep_the_step(page, address):
    find(page, ".next").click()
    find(page, ".next").click()
    assert page.current_url == f"{address}#step-3"
    page.refresh()
    assert shown(page) == [3]
    page.back()
    assert shown(page) == [2]
    page.get(f"{address}#step-5")
    assert shown(page) == [5]


def test_with_all_shown_next_goes_on_from_where_the_reader_has_scrolled(page):
    find(page, ".all").click()
    page.execute_script("document.getElementById('step-4').scrollIntoView()")
    find(page, ".next").click()
    find(page, ".all").click()
    assert shown(page) == [5]


def test_a_screen_reader_hears_the_step(page):
    find(page, ".next").click()
    assert find(page, ".current .words p").text in find(page, ".spoken").get_attribute("textContent")


def test_a_dark_screen_gets_a_dark_page(page):
    ground = "return getComputedStyle(document.body).backgroundColor"
    scheme = [{"name": "prefers-color-scheme", "value": "dark"}]
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": scheme})
    dark = page.execute_script(ground)
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    assert (dark, page.execute_script(ground)) == ("rgb(22, 24, 29)", "rgb(255, 255, 255)")


@pytest.fixture
def lesson(browser, tmp_path):
    filler = [Paragraph("Words.")] * 60
    blocks = [Heading("Tutorial"), *(Numbered(n, "Idea", "Because.") for n in (1, 2))]
    blocks += [Heading("Solution", role="ending"), Paragraph("Solved."), Heading("Exercises"), *filler]
    blocks += [Heading(f"Exercise {n}", 2, "exercise") for n in (1, 2)] + [Heading("Answers", role="answers")]
    for n in (1, 2):
        blocks += [Heading(f"Answer {n}", 2, "answer"), Paragraph(f"Secret {n}.")]
    write(Document("Lesson", blocks), tmp_path / "lesson.html")
    browser.get((tmp_path / "lesson.html").as_uri())
    return browser


def test_the_ending_waits_for_the_last_step(lesson):
    assert "Solved." not in find(lesson, "main").text
    find(lesson, ".next").click()
    assert "Solved." in find(lesson, "main").text


def test_each_exercise_shows_its_own_answer(lesson):
    assert "Secret" not in find(lesson, "main").text
    lesson.find_elements("css selector", ".solution > summary")[1].click()
    assert [f"Secret {n}." in find(lesson, "main").text for n in (1, 2)] == [False, True]


def test_arrow_keys_leave_a_stepper_that_is_off_screen(lesson):
    find(lesson, '.contents a[href="#exercises"]').click()
    find(lesson, "body").send_keys(webdriver.Keys.RIGHT)
    assert (shown(lesson), lesson.current_url.split("#")[1]) == ([1], "exercises")
