"""Notes without directives: silence on correct work, and one precise finding for a slip."""

import re
from pathlib import Path

import pytest


def notes(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(line.replace("¶", "\n"), id=f"{name}:{n}") for n, line in enumerate(lines, 1) if n > 1]


@pytest.mark.parametrize("text", notes("correct.txt"))
def test_correct_notes_raise_no_alarm(found, text):
    findings = found(text)
    assert findings
    assert [finding for finding in findings if finding.fails or "internal error" in finding.reason] == []


@pytest.mark.parametrize("text", notes("errata.txt"))
def test_a_slip_is_refuted_on_its_line_and_its_correction_is_not(found, verdicts, text):
    wrong, right = (re.sub("«(.*)¦(.*)»", choice, text) for choice in (r"\1", r"\2"))
    assert {finding.line for finding in found(wrong) if finding.fails} == {text[: text.index("«")].count("\n") + 1}
    assert "refuted" not in verdicts(right)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$y = 2x$, then $y = 3x$", ["given", "given"]),
        ("$$y = x(x + 1) = x^2 + x$$", ["given", "proved"]),
        ("$q = 1 - p$ and $$v = p - p^2 = pq$$", ["given", "given", "conditional"]),
        ("$2/3 = 0.67$", ["conditional"]),
        (r"$2/3 \approx 0.67$", ["proved"]),
        ("$5/4 = 1$", ["refuted"]),
        (r"$\log 100 = 2$", ["conditional"]),
        ("$$y = x + 1 = x^5 - 7x + z$$", ["given", "unproved"]),
        ("$$y = 2 + 2 = 2 + 3 = 4$$", ["given", "refuted", "unproved"]),
        ("$$2x + 1 < y$$ so $$2x < y - 1$$", ["given", "conditional"]),
        ("$$2x + 1 < y$$ so $$2x > y - 1$$", ["given", "refuted"]),
        ("Take $z = 2$. $$y = (z^2 + 1)^2 = 4z^2 + 2z^2 + 1$$", ["given", "given", "refuted"]),
    ],
)
def test_rules(verdicts, text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "$X_{(n)} - X_n = 0$",
        "$x(0) = x0$",
        r"$\frac{d L(\hat\mu)}{d\mu} = 0$",
        "$(a + b)^T = a^T + b^T$",
        r"$\int_0^1 1\,dF(x) = x$",
        "$p_{01} - p_1 = 0$",
        "$1/2 + 1/2 = 1,5$",
        "$1 : 2 = 2 : 5$",
        r"$0.999\ldots < 1$",
        r"$1 + 2 + 3 \ldots = 6$",
        "$5 = 5 % 3 + 1$",
        r"$\operatorname{sd} 2x = 2\operatorname{sd} x$",
        r"$\sum_{i=1}^2 \text{cost i} = 2\text{cost i}$",
        "For matrices $A$ and $B$, $$C = AB = BA$$",
    ],
)
def test_no_proof_comes_from_reading_a_part_of_the_text(verdicts, text):
    found = verdicts(text)
    assert found
    assert not {"proved", "conditional"} & set(found)


def test_a_refutation_shows_the_repair(found):
    slip = found("$$y = (x + 1)^2 = x^2 - 2x + 1$$")[1]
    value = int(slip.counterexample["x"])
    assert slip.sides == (str((value + 1) ** 2), str((value - 1) ** 2))
    assert (slip.reason, slip.repair) == ("a sign is wrong", "(x + 1)^2 = x^2 + 2x + 1")
