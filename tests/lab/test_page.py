import re

import pytest
from playwright.sync_api import expect

from numeric import screen, wilson_interval

DEFAULT = (30, 0.05, 50)


def assert_shows(page, *state):
    pairs = page.eval_on_selector_all("[data-metric]", "all => all.map(e => [e.dataset.metric, e.dataset.value])")
    shown = {name: float(value) for name, value in pairs}
    assert shown == pytest.approx(screen(*state)._asdict(), rel=1e-11, abs=1e-14, nan_ok=True)


def go(page, state):
    """Changes the address, and waits until the page has heard of it."""
    page.evaluate(
        "hash => new Promise(done => { addEventListener('hashchange', () => done()); location.hash = hash })", state
    )


def test_the_address_sets_the_state(visit):
    page = visit("separation=-12.5&prevalence=0.125&threshold=57")
    assert_shows(page, -12.5, 0.125, 57)
    for state in [(0, 0.5, 1), (98, 0.01, 99), (200, 0.000001, 100), (-200, 0.999999, 2)]:
        go(page, "separation={}&prevalence={}&threshold={}".format(*state))
        assert_shows(page, *state)


def test_a_malformed_setting_takes_its_default(visit):
    page = visit("%E0%A4%A")
    assert_shows(page, *DEFAULT)
    for state in [
        "separation=&prevalence=+&threshold=",
        "separation=1e9&prevalence=1&threshold=0&study=-4",
        "separation=NaN&prevalence=5%&threshold=49.5&metric=constructor",
        "metric=<b>&threshold=Infinity",
    ]:
        go(page, state)
        assert_shows(page, *DEFAULT)
    go(page, "separation=wide&threshold=70")
    assert_shows(page, 30, 0.05, 70)


def test_controls_work_by_keyboard_and_reach_the_address(visit, address):
    page = visit()
    for control in ("threshold", "prevalence", "separation"):
        page.press(f"#{control}", "ArrowRight")
    assert_shows(page, 31, 0.051, 51)
    typed = page.get_by_label("Prevalence, as a number")
    typed.fill("0.7")
    typed.fill("250")
    expect(typed).to_have_attribute("aria-invalid", "true")
    typed.blur()
    expect(typed).to_have_value("0.7")
    page.press("[name=metric]:checked", "ArrowRight")
    expect(page).to_have_url(f"{address}#separation=31&prevalence=0.007&threshold=51&metric=npv&study=400")
    page.reload()
    assert_shows(page, 31, 0.007, 51)


def test_the_threshold_can_be_dragged(visit):
    page = visit(viewport={"width": 1200, "height": 1000})
    box = page.locator("#scores").bounding_box()
    page.locator(".cut > span").hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 69 / 99, box["y"])
    assert_shows(page, 30, 0.05, 70)
    assert page.locator(".present.faded").get_attribute("d").count("M") == 69
    page.mouse.move(box["x"] + box["width"] + 30, box["y"])
    page.mouse.up()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    assert_shows(page, 30, 0.05, 100)


def test_stories_show_what_they_tell(visit):
    page = visit()
    for story, metric, text in [
        ("A rare condition", "ppv", "1.3%"),
        ("99% accurate", "accuracy", "99.0%"),
        ("Nobody flagged", "ppv", "—"),
        ("No information", "mcc", "0.000"),
    ]:
        page.get_by_role("button", name=story).click()
        expect(page.locator(f"[data-metric={metric}]")).to_have_text(text)
        expect(page.locator("[aria-pressed=true]")).to_contain_text(story)
    texts = page.evaluate("[Infinity, 1e-9, 1 - 1e-9, 1].map(value => written(value, 'percent'))")
    assert texts == ["∞", "<0.1%", ">99.9%", "100.0%"]


def test_the_picker_outlines_the_cells_and_does_the_arithmetic(visit):
    page = visit()
    for metric, roles in {
        "roc_auc": "unused unused unused unused",
        "lr_positive": "mixed mixed mixed mixed",
        "f1": "numerator denominator denominator unused",
        "accuracy": "numerator denominator denominator numerator",
        "npv": "unused denominator unused numerator",
    }.items():
        page.check(f"[value={metric}]")
        assert page.eval_on_selector_all("[data-cell]", "all => all.map(e => e.dataset.role)") == roles.split()
    assert page.locator(".answer:visible mtext[data-show]").all_text_contents() == ["744.7", "10.0", "744.7", "98.7%"]


def test_the_prevalence_column_matches_what_happens(visit):
    rows = visit().locator("#populations tbody tr").all_inner_texts()
    assert len(rows) == 13
    for _, rare, common, verdict in (row.split("\t") for row in rows):
        assert verdict == ("Stays fixed" if rare == common else "Can change")


def test_curves_enclose_their_areas(visit):
    page = visit()
    measure = """path => {
      const steps = Array.from({length: 100}, (_, i) => (i + 0.5) / 100);
      return steps.flatMap(x => steps.filter(y => path.isPointInFill({x, y}))).length / 1e4 }"""
    areas = [page.eval_on_selector(f"#{plot} .area", measure) for plot in ("roc", "precision-recall")]
    assert areas == pytest.approx([screen(*DEFAULT).roc_auc, screen(*DEFAULT).average_precision], abs=0.003)


def test_a_study_gives_wilson_intervals(visit):
    page = visit()
    for state, rate, counts in [
        ("study=1000", "sensitivity", (40, 50)),
        ("study=200", "specificity", (149, 190)),
        ("threshold=100", "sensitivity", (0, 20)),
        ("threshold=1", "sensitivity", (20, 20)),
    ]:
        go(page, state)
        ends = [float(page.get_attribute(f"[data-interval={rate}]", f"data-{end}")) for end in ("lower", "upper")]
        assert ends == pytest.approx(list(wilson_interval(*counts)), rel=1e-14)
    page.get_by_label("People studied, as a number").fill("5")
    expect(page.locator("[data-interval=sensitivity] .nobody")).to_be_visible()


def test_every_proof_opens_and_every_slot_is_filled(visit):
    page = visit()
    assert all(re.fullmatch(r"[\d.,]+%?", text) for text in page.locator("[data-show]").all_text_contents())
    page.click("[data-proof='screening.fp']")
    page.click("dialog [data-proof='screening.tn']")
    expect(page.locator("dialog h2")).to_have_text("screening.tn")
    page.keyboard.press("Escape")
    expect(page.locator("[data-proof='screening.fp']")).to_be_focused()
    page.evaluate("all('template').forEach(proof => openProof(proof.id.slice('proof-'.length)))")  # bad LaTeX throws
    assert page.evaluate("all('[data-proof]').every(link => document.getElementById('proof-' + link.dataset.proof))")


def test_fits_a_small_phone(visit):
    page = visit(
        "threshold=100&metric=mcc", viewport={"width": 320, "height": 640}, color_scheme="dark", has_touch=True
    )
    page.evaluate("all('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.tap("#scores", position={"x": 1, "y": 100})
    assert_shows(page, 30, 0.05, 1)
