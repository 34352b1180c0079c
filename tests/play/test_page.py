"""The board in headless Chromium, played as a person plays it."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

import whydoku
from tests.browsing import chromium, need
from tests.processes import python
from whydoku.grid import clock
from whydoku.play import coaching

ROOT = Path(__file__).parents[2]
SMALL = {"givens": "1...\n.4..\n..4.\n.3.1"}

_WAIT = """const [condition, done] = [new Function(`return ${arguments[0]}`), arguments[1]];
const poll = () => (condition() ? done() : setTimeout(poll, 20));
poll();"""
_IDLE = "!window.loading && working.hidden && board.ariaBusy !== 'true'"
_BY_HINTS = f"""const [most, done] = arguments;
document.body.style.display = "none"; // painting every hint without a GPU would take most of the time
(async () => {{
  for (let made = 0; made < most && help.dataset.status !== "solved"; made++) {{
    for (let click = 0; click < 5; click++) {{
      hint.click();
      while (!({_IDLE})) await new Promise((wake) => setTimeout(wake, 20));
    }}
  }}
  document.body.style.display = "";
}})().then(done);"""


class Player:
    def __init__(self, browser):
        self.browser = browser

    def wait(self, condition=_IDLE):
        self.browser.execute_async_script(_WAIT, condition)

    def open(self, address):
        self.browser.get(address)
        self.wait()
        return self

    def arrive(self, title):
        """Wait for another page."""
        WebDriverWait(self.browser, 60, 0.05).until(lambda browser: browser.title == title)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()
        self.wait()

    def at(self, cell):
        """A cell's centre in the window."""
        row, column = map(int, cell[1:].split("c"))
        point = f"new DOMPoint({column * 60 - 30}, {row * 60 - 30})"
        script = f"const p = {point}.matrixTransform(board.lastChild.getScreenCTM()); return [p.x, p.y]"
        return [round(part) for part in self.browser.execute_script(script)]

    def drag(self, *cells):
        actions = webdriver.ActionChains(self.browser, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*self.at(cells[0])).pointer_down()
        for cell in cells[1:]:
            pointer.move_to_location(*self.at(cell))
        pointer.pointer_up()
        actions.perform()
        self.wait()

    def type(self, keys, *held):
        actions = webdriver.ActionChains(self.browser)
        for key in held:
            actions.key_down(key)
        actions.send_keys(keys)
        for key in held:
            actions.key_up(key)
        actions.perform()
        self.wait()

    def follow_hints(self, most=150):
        self.browser.execute_async_script(_BY_HINTS, most)

    def written(self, kind="digit"):
        """The player's digits, or their centre or corner marks, as drawn."""
        script = f"""return [...board.querySelectorAll("[data-cell] > .{kind}")]
            .map((text) => [text.parentNode.dataset.cell, text.textContent])"""
        found = {}
        for cell, text in self.browser.execute_script(script):
            found[cell] = found.get(cell, "") + text
        return found

    def lit(self, light):
        return self.find(f"#board .{light}").get_attribute("data-cells").split()

    @property
    def status(self):
        return self.find("#help").get_attribute("data-status")

    @property
    def advice(self):
        return self.find("#advice").text

    @property
    def picture(self):
        return self.find("#board .ink").get_attribute("aria-label")


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        opened.set_script_timeout(400)
        opened.command_executor.client_config.timeout = 420  # Pyodide boots slowly on a busy machine
        opened.set_window_size(1280, 900)
        yield opened


@pytest.fixture
def player(browser):
    yield Player(browser)
    logged = browser.get_log("browser")
    browser.execute_script("localStorage.clear()")
    assert logged == []


@pytest.fixture
def play(player, serve):
    return lambda puzzle=None: player.open(serve(puzzle).address)


def answer_of(puzzle):
    """The digits that are not given."""
    puzzle = whydoku.load(puzzle)
    given = {term.cell for term in puzzle.givens if term.kind == "digit"}
    return {
        str(t.cell): str(d) for t, d in puzzle.stored.items() if t.kind == "digit" and t.cell not in given
    }


@pytest.mark.parametrize("name", ["assassins-6x6", "xv-nurikabe-6x6", "peaks"])
def test_hints_alone_finish_the_puzzle(play, name):
    player = play(name)
    player.follow_hints()
    assert player.status == "solved"
    assert player.written() == answer_of(name)


def test_a_hint_climbs_from_where_to_look_to_a_move_that_a_click_writes_in(play):
    player = play({"givens": "....\n..1.\n.1..\n...."})
    player.click("#hint")
    assert (player.advice, player.lit("look")) == ("Look at box 1.", ["r1c1", "r1c2", "r2c1", "r2c2"])
    player.drag("r1c2")
    player.type("1", Keys.SHIFT)  # a note does not end the hint
    player.click("#hint")
    assert "Hidden single" in player.advice
    player.type("h")
    assert "Look at" in player.picture
    assert "Settled" not in player.picture
    player.click("#hint")
    assert "Settled: r1c1 1" in player.picture
    webdriver.ActionChains(player.browser, duration=0).move_to_element(player.find(".move .place")).perform()
    assert player.lit("named") == ["r1c1"]
    player.click("#lesson")
    assert player.find("#reading-title").text == "Lesson: Hidden single"
    assert player.find("#reading .scene").is_displayed()
    player.type(Keys.ESCAPE)
    player.click("#hint")
    assert player.written() == {"r1c1": "1"}


def test_a_mistake_is_found_explained_and_rubbed_out(play):
    player = play(SMALL)
    player.drag("r1c2")
    player.type("2")
    player.type("1", Keys.SHIFT)
    player.drag("r1c3")
    player.type("2", Keys.SHIFT)
    player.click("#check")
    assert player.status == "right"  # a corner mark is only a note
    player.type("4")
    player.click("#check")
    assert (player.status, player.lit("wrong")) == ("mistake", ["r1c3"])
    assert player.advice.startswith("r1c3 and r3c3 are both 4")
    player.click("#refute")
    assert "r1c3 is not 4" in player.advice
    player.click("#rub")
    assert player.written() == {"r1c2": "2"}


def test_a_reload_keeps_the_marks_the_lifted_fog_and_the_undo(play):
    player = play("assassins-6x6")
    start = player.picture
    player.follow_hints(4)
    before = player.written(), player.picture
    player.browser.refresh()
    player.wait()
    assert (player.written(), player.picture) == before
    assert before[0]
    assert before[1] != start
    player.type("zzzz", Keys.CONTROL)
    assert (player.written(), player.picture) == ({}, start)
    player.type("yyyy", Keys.CONTROL)
    assert (player.written(), player.picture) == before


def test_a_drag_selects_and_keys_mark_all_of_it(play):
    player = play(SMALL)
    player.drag("r1c1", "r1c2", "r1c3")
    player.type("32", Keys.CONTROL)
    assert player.written("centre") == {"r1c2": "23", "r1c3": "23"}
    player.type(Keys.DOWN + "x14")
    assert (player.lit("selected"), player.written("corner")) == (["r2c3"], {"r2c3": "14"})
    player.type("v5" + Keys.DELETE + Keys.DELETE)
    assert player.written("corner") == {}


def test_without_digits_a_drag_shades_as_one_move(play):
    player = play({"rules": ["nurikabe"], "islands": "1 . .\n. . .\n. . 1"})
    player.drag("r1c2", "r1c3", "r2c3")
    player.click("#undo")
    assert player.browser.find_elements("css selector", "[data-cell]") == []
    player.drag("r1c2", "r1c3", "r2c3", "r2c2", "r2c1", "r3c1", "r3c2")
    assert player.status != "solved"  # it has pools
    player.click("#check")
    assert player.status == "none"


def test_why_and_the_guide_start_from_the_players_grid(play):
    player = play(SMALL)
    player.click("#why")
    player.drag("r4c3")
    assert player.advice.startswith("r4c3 is 2.")
    player.click("#hint")
    written = player.written()
    player.click("#guide")
    player.click("#write")
    assert written.items() < player.written().items()
    assert player.status == "solved"


def test_long_work_shows_progress_and_stop_ends_it(play, monkeypatch):
    ended = Event()

    def endless(puzzle, facts, choice, report):
        report(0.5)
        try:
            while not ended.wait(0.01):
                clock.check()
        finally:
            ended.set()

    monkeypatch.setattr(coaching, "guide", endless)
    player = play(SMALL)
    player.find("#guide").click()
    player.wait("progress.value === 0.5")
    player.click("#stop")
    assert ended.wait(60)
    player.click("#hint")
    assert player.status == "hint"


def test_with_no_puzzle_it_takes_a_file_a_grid_or_an_example(play, tmp_path):
    player = play()
    player.find("#text").send_keys("no puzzle")
    player.click("#open-text")
    player.wait("trouble.textContent !== 'Reading…'")
    assert "grid" in player.find("#trouble").text
    title = "<b>Bold</b> & <img src=x>"
    (tmp_path / "own.json").write_text(json.dumps(SMALL | {"title": title}))
    player.find("#file").send_keys(str(tmp_path / "own.json"))
    player.arrive(title)
    assert player.find("h1").text == title
    player.click("#open")
    player.wait("shelf.open")
    player.find("[href='?example=killer-6x6']").click()
    player.arrive(whydoku.load("killer-6x6").title)
    assert player.picture.startswith("A 6 by 6 grid")


def test_a_phone_fits_the_grid_and_the_keypad_and_takes_a_touch(play, browser):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        player = play("xv-nurikabe")
        x, y = player.at("r2c3")
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        room = "return [document.documentElement.scrollWidth, tools.getBoundingClientRect().bottom]"
        width, bottom = browser.execute_script(room)
        player.click("[data-number='0']")
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert (width, bottom <= 700) == (360, True)
    assert player.written() == {"r2c3": "0"}


def test_the_static_site_gives_a_hint_and_finds_a_mistake_with_no_server_of_ours(player, run, tmp_path):
    need((ROOT / ".runtime").is_dir(), "`make runtime`")
    # The first move then takes the counting techniques' solver, and one name is known only to the plug-in.
    only = "counting-sums,naked-single,hidden-single,low-digit-count"
    flags = ["--only", only, "--plugin", str(ROOT / "examples/plugins/low_digits.py")]
    site = ["-o", str(tmp_path / "site"), "--runtime", str(ROOT / ".runtime")]
    python("-m", "whydoku", "play", "killer-6x6", *flags, *site)
    files = run(ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)))
    player.open(f"http://127.0.0.1:{files.server_port}/site/")
    player.follow_hints(1)
    cell, digit = player.written().popitem()
    assert digit == answer_of("killer-6x6")[cell]
    player.drag(cell)
    player.type(str(int(digit) % 6 + 1))
    player.click("#check")  # this takes the SAT solver
    assert (player.status, player.lit("wrong")) == ("mistake", [cell])
