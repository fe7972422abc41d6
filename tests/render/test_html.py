import pytest
from playwright.sync_api import sync_playwright

from boxproof.render.folder import rendered


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def on_a_phone(browser, tmp_path):
    def show(collection):
        path = tmp_path / "index.html"
        path.write_bytes(rendered(collection, "html")["index.html"])
        page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.goto(path.as_uri())
        assert problems == []
        assert page.locator(".maths").count() == page.locator(".maths .katex").count() > 0
        assert page.locator(".katex-error, .katex [style*='#cc0000']").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    return show


def test_the_shipped_notes(on_a_phone, statistics):
    page = on_a_phone(statistics)
    assert page.locator(".box").count() == len(statistics.results)
    assert page.locator("nav a").count() == len(statistics.topics)
    assert page.locator("figure").count() >= 3
    assert page.locator("[id='wilson.twelve_of_sixteen'] .basis a[href='#wilson.roots']").count() == 1
    assert page.evaluate("[...document.links].every(link => document.getElementById(link.hash.slice(1)))")


def test_prose_stays_text(on_a_phone, awkward):
    page = on_a_phone(awkward)
    assert page.evaluate("window.hacked") is None
    assert page.locator("main img, main script, main i").count() == 0
    text = page.inner_text("main")
    assert "<script>window.hacked = 1</script> at $5 and $10" in text
    assert "50% of a_b & <img src=x> {#} ^~\\" in text


def test_katex_accepts_the_markdowns_formulas(on_a_phone, awkward, statistics):
    page = on_a_phone(awkward)
    texts = [text.decode() for topics in (awkward, statistics) for text in rendered(topics, "md").values()]
    formulas = [formula for text in texts for formula in text.split("\n$$\n")[1::2]]
    script = "all => all.map(formula => katex.renderToString(formula, {displayMode: true})).length"
    assert page.evaluate(script, formulas) > len(statistics.results)
