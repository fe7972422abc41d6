"""Directives, and claims decided from Python."""

import pytest

import boxproof
from boxproof.errors import BoxproofError

CLAIM = "<!-- boxproof: claim -->\n"
POSITIVE = "<!-- boxproof: assume x > 0 -->\n"
SIZE = CLAIM + "$$|x| = x$$\n"


def test_an_assumption_holds_until_the_next_heading(verdicts):
    assert verdicts(f"# A\n{POSITIVE}{SIZE}# B\n{SIZE}") == ["proved", "refuted"]


def test_one_before_the_first_heading_holds_throughout(verdicts):
    assert verdicts(f"{POSITIVE}# A\n{SIZE}# B\n{SIZE}") == ["proved", "proved"]


def test_latex_directives(verdicts):
    claim = "% boxproof: claim\n\\[|x| = x\\]\n"
    text = f"\\section{{A}}\n% boxproof: assume x > 0\n{claim}\\section{{B}}\n{claim}"
    assert verdicts(text, "a.tex") == ["proved", "refuted"]


def test_ignore_skips_one_formula(verdicts):
    assert verdicts("<!-- boxproof: ignore -->\n$1 + 1 = 3$ and $1 + 1 = 2$") == ["proved"]


@pytest.mark.parametrize(("directive", "verdict"), [("random", "refuted"), ("independent", "proved")])
def test_random_variables(verdicts, directive, verdict):
    claim = r"$$\mathbb E[XY] = \mathbb E[X]\mathbb E[Y]$$"
    assert verdicts(f"<!-- boxproof: {directive} X, Y -->\n{CLAIM}{claim}") == [verdict]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("x/x = 1", "conditional"),
        ("1/3 = 0.33", "refuted"),
        (r"1/3 \approx 0.33", "proved"),
        (r"x = 2 \implies x^2 = 4", "proved"),
        (r"x^2 = 4 \\ \implies x = 2", "refuted"),
        (r"1 = 1 \quad 2", "unread"),
        (r"1 = 1 \pmod 2", "unread"),
        (r"\Pr(A \cup B) = \Pr(B \cup A)", "unproved"),
    ],
)
def test_a_claim_is_taken_whole_and_at_its_word(verdicts, claim, verdict):
    assert verdicts(f"Let $x = 2$.\n{CLAIM}$${claim}$$")[1:] == [verdict]


@pytest.mark.parametrize("directive", ["asume x > 0", "assume x", r"assume x > \oops", "random 2", "claim"])
def test_a_bad_directive_is_an_error_with_its_line(verdicts, directive):
    with pytest.raises(BoxproofError, match="note.md:2: "):
        verdicts(f"\n<!-- boxproof: {directive} -->")


def test_decide():
    assert boxproof.decide(r"\sqrt{x^2} = x", ["x > 0"]).verdict == "proved"
    assert boxproof.decide("x > 1", r"x \in \{1,100\}").counterexample.point == {"x": "1"}
    with pytest.raises(BoxproofError, match="nothing to decide"):
        boxproof.decide("x + 1")
