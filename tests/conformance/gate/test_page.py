import shutil

import pytest

from blockproof.conformance.engine.result import Result
from blockproof.conformance.report.files import write_report
from blockproof.conformance.report.summary import Conclusion
from blockproof.reference.rules import Finding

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

    def show(results):
        write_report("html", path, Conclusion(results))
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


def failure(id="thinking/replay[a]", **fields):
    return Result(**{"id": id, "dialect": "a", "outcome": "failed", "findings": [ALTERED]} | fields)


def test_a_failure_opens_to_the_difference_the_answer_and_the_fix(show):
    page = show([failure(provider_answer="Acme answers 400")])
    body = page.locator(".body").inner_text()
    assert page.locator("mark").all_inner_texts() == ["cd", "X"]
    assert "Acme answers 400" in body
    assert "Keep it." in body


def test_ten_thousand_results_are_filtered_without_building_them_all(show):
    page = show([failure(f"f{n % 10}/c{n}[a]", client=f"c{n % 4}") for n in range(10_000)])
    page.wait_for_selector(".body")
    assert page.locator(".result").count() == 50
    page.click(".more")
    assert page.locator(".result").count() == 100
    page.click("[data-client=c0][data-family=f2]")
    assert page.inner_text("#count") == "500 of 10000 shown"
    page.fill("[name=search]", "c9992[")
    assert page.inner_text("#count") == "1 of 10000 shown"
    page.uncheck("[value=failed]")
    assert "No result matches" in page.inner_text("main")


def test_hostile_text_stays_text_and_fits_a_phone(show):
    text = "</script></title><img src=x onerror=alert(1)>\"'<!--" + "w" * 200
    findings = [Finding(text, "must", text, text, text, text, text, text[::-1])]
    fields = dict.fromkeys(["dialect", "client", "reason", "request", "rerun"], text)
    page = show([failure(text, findings=findings, **fields)])
    page.set_viewport_size({"width": 360, "height": 700})
    assert text in page.locator(".body").inner_text()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
