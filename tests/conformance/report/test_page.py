import shutil

import pytest

from blockproof.conformance.engine.result import KeptExchange, Result, Sent
from blockproof.conformance.report.files import write_report
from blockproof.conformance.report.summary import About, Conclusion
from blockproof.reference.rules import Finding
from tests.conformance.report.samples import caught, finding, passes, result

OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
ALTERED = Finding("a.signature", "must", "messages[1]", "cut", "Keep it.", "", "abcdef", "abXef")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    page, path, trouble = browser.new_page(), tmp_path / "report.html", []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request))

    def show(results, **fields):
        write_report("html", path, Conclusion(results, **fields))
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


CONTRAST = """(node) => {
  const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const style = getComputedStyle(node);
  const light = (...colours) => {
    for (paint.fillStyle of colours) paint.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const under = getComputedStyle(node.closest(".card")).backgroundColor;
  const pair = [light(style.color), light(under, style.backgroundColor)];
  return Math.max(...pair) / Math.min(...pair);
}"""  # noqa: E501


def failure(id="thinking/replay[a]", **fields):
    return Result(**{"id": id, "dialect": "a", "outcome": "failed", "findings": [ALTERED]} | fields)


def test_a_bug_opens_to_the_difference_the_answer_the_fix_and_the_generated_case(show):
    page = show([failure(provider_answer="Acme answers 400", example="Case(turns=[])")])
    assert page.inner_text(".headline") == "1 fault"
    page.click(".bug summary")
    assert page.locator("mark").all_inner_texts() == ["cd", "X"]
    body = page.inner_text(".body")
    assert all(text in body for text in ("Acme answers 400", "Keep it.", "Case(turns=[])"))


def test_a_bug_in_reading_shows_the_reply(show):
    page = show([caught("error_event_ignored")])
    page.click(".bug summary")
    assert "event: error" in page.inner_text(".body")
    assert "an error event" in page.locator(".at").first.inner_text()


def test_the_address_holds_the_view_through_reload_back_and_forward(show):
    def view():
        opened = page.locator(".result[open]").count()
        return page.input_value("[name=family]"), page.inner_text("#count"), opened

    page = show([failure("a/x[a]"), failure("b/y[a]")])
    page.select_option("[name=family]", "b")
    page.click("#results summary")
    page.reload()
    assert view() == ("b", "1 of 2 shown", 1)
    page.go_back()
    page.go_back()
    assert view() == ("", "2 of 2 shown", 0)
    page.go_forward()
    assert view() == ("b", "1 of 2 shown", 0)


def test_it_says_what_ran_and_what_was_not_tested(show):
    gaps = passes(60, outcome="unsupported", lacks="tools")
    page = show([*gaps, result("plain/text")], about=[About(command="run it", filter="-k plain")])
    assert page.inner_text("header .badge") == "Passed, on part of the cases"
    assert all(
        text in page.inner_text(".about") for text in ("run it", "-k plain", About().version)
    )
    assert page.inner_text("td .unsupported").split() == ["60/61", "untested"]
    assert "unsupported tools (60)" in page.inner_text("main")


def test_clients_are_counted_apart_and_the_chips_follow_the_filters(show):
    page = show([failure(client="one"), failure(client="two"), failure("a/b[a]", client="two")])
    assert page.locator(".bug").count() == 2
    page.select_option("[name=client]", "two")
    assert (page.locator(".bug").count(), page.inner_text(".chips").split()) == (1, ["failed", "2"])


def test_search_is_the_first_stop_of_the_keyboard_and_covers_the_fix(show):
    page = show([failure(), result("a/b", finding("content.order")), result("c/d")])
    page.keyboard.press("Tab")
    page.keyboard.type("keep it")
    assert (page.locator(".bug").count(), page.inner_text("#count")) == (1, "1 of 3 shown")
    page.focus("[data-target=anthropic] [data-family=a]")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert "c/d" in page.inner_text("#results")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_cell_has_enough_contrast(show, scheme):
    outcomes = ["failed", "known", "warned", "passed", "unsupported"]
    page = show([failure(f"{each}/x[a]", outcome=each) for each in outcomes])
    page.emulate_media(color_scheme=scheme)
    assert min(cell.evaluate(CONTRAST) for cell in page.locator("td button").all()) >= 4.5


def test_twenty_thousand_results_stay_small_and_are_not_all_built(show, tmp_path):
    def one(n):
        sent = Sent(line="POST /", body=f"{n} " + "x" * 2000)
        own = {"findings": [finding("a.odd", f"message {n}")], "client": f"c{n % 4}"}
        id = f"f{n % 10}/some-long-name-of-case-{n}[a]"
        return failure(id, exchanges=[KeptExchange(request=sent)], rerun=f"run -k {id}", **own)

    page = show([one(n) for n in range(20_000)])
    assert (tmp_path / "report.html").stat().st_size < 5_000_000
    assert page.locator(".result").count() == 25
    page.click("#results .more")
    assert page.locator(".result").count() == 50
    page.click("[data-of=c0] [data-family=f2]")
    assert page.inner_text("#count") == "1000 of 20000 shown"
    page.fill("[name=search]", "case-9992[")
    assert page.inner_text("#count") == "1 of 20000 shown"
    page.uncheck("[value=failed]")
    assert "No result matches" in page.inner_text("#results")


def test_hostile_text_stays_text_and_fits_a_phone(show):
    text = "</script></title><img src=x onerror=alert(1)>\"'<!--" + "w" * 200
    findings = [Finding(text, "must", text, text, text, text, text, text[::-1])]
    names = ["dialect", "client", "reason", "rerun", "traceback", "model", "host", "example"]
    sent = Sent(line=text, headers={text: text}, body=text)
    exchanges = [KeptExchange(given=text, request=sent, reply=sent, decoded=text)]
    results = [failure(text, findings=findings, exchanges=exchanges, **dict.fromkeys(names, text))]
    page = show(results, about=[About(command=text, filter=text)], problems=[text])
    page.set_viewport_size({"width": 360, "height": 700})
    page.click(".bug summary")
    assert text in page.inner_text(".body")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
