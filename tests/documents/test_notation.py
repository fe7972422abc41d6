"""Notation that is guessed at or not computed with: what it may establish, and that it never raises an alarm."""

import pytest

import boxproof


@pytest.mark.parametrize(
    ("formula", "condition"),
    [
        (r"\|x\|^2 + \|x\|^2 = 2\|x\|^2", r"\|x\| \text{ is one number}"),
        (r"2(A \otimes B) = (A \otimes B) + (A \otimes B)", r"A\otimes B \text{ is one number}"),
        (r"\size + 1 = 1 + \size", r"\size \text{ is one number}"),
        (r"2 \cdot `r d$n` = 2 `r d$n`", r"`r d$n` \text{ is one number}"),
        (r"\E[2X] = 2\E X", r"\E \text{ means } \mathbb{E}"),
        ("P(Z > 1.5) = 0.0668", r"Z \text{ is standard normal}"),
        (r"P(-1 < Z \le 1) = 1 - \Pr(|Z| > 1)", r"Z \text{ is standard normal}"),
        (r"\Delta x\,t = x\Delta t", r"\Delta \text{ is a factor}"),
        (r"y\,dx = x\,dy", r"d \text{ is a factor}"),
        (r"\$5 + \$3 = \$8", r"\$ \text{ is left out}"),
        (r"1^2 + 2^2 + \dots + 10^2 = 385", r"\text{the dots stand for } \sum_{k=1}^{10} k^2"),
        (r"6 \cdot 5 \cdot 4 \cdot \ldots \cdot 2 = 720", r"\text{the dots stand for } \prod_{k=2}^6 k"),
        (r"x_1 + \dots + x_n = \sum_{i=1}^n x_i", r"\text{the dots stand for } \sum_{k=1}^n x_k"),
        (r"\sum (x_i - \bar x)^2 = \sum x_i^2 - n\bar x^2", r"\#(i) = n"),
        (
            r"\int x e^x\,dx = xe^x - \int e^x\,dx",
            r"\text{the sides are antiderivatives, so their derivatives are compared}",
        ),
        # Each of these is false as it may be meant.
        (r"\frac{\Sigma xy}{\Sigma x} = y", r"\Sigma \text{ is a factor}"),
        (r"\Sigma (x + 1) = \Sigma x + \Sigma", r"\Sigma \text{ is a factor}"),
        (r"\frac{\Pi x_i^2}{\Pi x_i} = x_i", r"\Pi \text{ is a factor}"),
        (r"\frac{d}{dx}(xy) = y", r"y \text{ does not depend on } x"),
        (r"\int_0^1 f\,dx = f", r"f \text{ does not depend on } x"),
        (r"\sum_{i=1}^3 X = 3X", r"X \text{ does not depend on } i"),
        (r"\lim_{n\to\infty} \frac{S}{n} = 0", r"S \text{ does not depend on } n"),
        ("O(n) - O(n) = 0", r"O(n) \text{ is one number}"),
        ("N(0, 1) + N(0, 1) = 2N(0, 1)", r"N(0, 1) \text{ is one number}"),
        (r"2\frac12 = 1", r"\text{a whole number before a fraction is a factor}"),
        ("|x + iy|^2 = (x + iy)^2", r"\text{the letters are real}"),
        (r"2x = (x + x) \quad (1 + y)", r"(1 + y) \text{ is left out}"),
        ("1 + 1 = 2, 500", r"500 \text{ is left out}"),
    ],
)
def test_what_is_taken_on_trust_is_a_condition(found, formula, condition):
    (finding,) = found(f"${formula}$")
    assert finding.verdict == "conditional"
    assert condition in finding.conditions


@pytest.mark.parametrize(
    "formula",
    [
        r"2\max_x f(x) + g = 2(\max_x f(x) + g)",
        r"2 + (\nabla) f g = 2 + g (\nabla) f",
        r"1 + \frac{\partial}{\partial x^T} f g = 1 + g \frac{\partial}{\partial x^T} f",
        r"1 + {\max_i} a b = 1 + a {\max_i} b",
        r"2(\|x\| + 1) = 2\|x\| + 1",
        r"2(\size + 1) = 2\size + 1",
        r"\sum_{i=1}^n \|x_i\| = n\|x_i\|",
        r"\sum x y = x \sum y",
        r"1 + 2 + \dots + 64 = 2080",
        r"1 + 3 + \dots + 9 = 43",
        r"7 + 8 + \dots + 12 = 57",
        r"x_1 + x_3 + \dots + x_9 = x_1 + \sum_{k=3}^9 x_k",
        r"x + x^3 + \dots + x^n = x + \sum_{k=3}^n x^k",
        r"1 + dy/dx = 1 + y/x",
        r"1 + 1 \propto 2",
        r"1 + \left. a \right| b = 1 + ab",
        "P(Z > 1.5) = 0.5",
        "P(1 < Z < -1) = -0.68",
        "P(|Z| < -1) = -0.68",
    ],
)
def test_nothing_is_decided_on_account_of_an_opaque_part(found, formula):
    assert [finding.verdict for finding in found(f"${formula}$")] in (["unproved"], ["given"])


def test_a_lone_link_that_could_not_be_tried_is_not_passed_as_a_premise(verdicts):
    assert verdicts(r"$1 + 3 + \dots + 9 = 24$, $y = \max_x f(x)$") == ["unproved", "given"]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (r"a \rel b = b \rel a", r"the macro \rel is not defined"),
        (r"y = \nabla \f{x}", r"the macro \f is not defined"),
        (r"\sqrt 25 = 5", "a root of several digits needs braces"),
        ("y = 2(x + 1", "( is never closed"),
        (r"3 + \phantom{2} + 2 = 7", "a blank stands between two signs"),
        (r"3 + \rule{1cm}{1pt} + 2 = 7", "a blank stands between two signs"),
    ],
)
def test_unread(found, formula, reason):
    assert [(finding.verdict, finding.reason) for finding in found(f"${formula}$")] == [("unread", reason)]


@pytest.mark.parametrize(
    "text",
    [
        r"\newcommand{\pow}[2][2]{#2^{#1}} $\pow{3} + \pow[3]{2} = 17$",
        r"\DeclarePairedDelimiter\size{\lvert}{\rvert} $\size*{-2} + \size[\big]{-3} = 5$",
        r"\let\oldsqrt\sqrt \renewcommand{\sqrt}[1]{\oldsqrt{#1\,}} $\sqrt{9} = 3$",
        r"\def\E{2} $\E + 1 = 3$",
        r"\def\sq{\ensuremath{^2}} $3\sq = 9$",
        r"$\begin{aligned}[t] 2 + \mbox{$3$} = {} & 5 \end{aligned}$",
        r"$2x{}^2 - x^2 = x x$",
        r"$1 + P(X = 1 \left| Y = 2 \right.) = P(X = 1 \mid Y = 2) + 1$",
        r"$\sin 30° + 2² = 4.5$",
        r"$\int_{x=0}^1 \frac{2x\,dx}{1 + x^2} = \ln 2$",
        r"$\int_1^2 2x\,dx = x^2 \Big|_1^2$",
    ],
)
def test_read_in_full(verdicts, text):
    assert verdicts(text, "a.tex") == ["proved"]


@pytest.mark.parametrize(
    ("figures", "conditions"),
    [(r"0.3(1 - 0.3)/20", ("p = 0.3", "n = 20")), (r"0.3(1 - 0.4)/20", ()), (r"0.3(1 + 0.3)/20", ())],
)
def test_figures_in_the_place_of_letters_must_fit_the_formula(found, figures, conditions):
    link = found(f"$v = p(1 - p)/n = {figures}$")[1]
    assert (link.is_established, link.conditions) == (bool(conditions), conditions)


def test_an_alias_keeps_the_old_meaning(found):
    (finding,) = found(r"\let\oldphi\phi \let\phi\varphi $\oldphi - \phi = 0$", "a.tex")
    assert finding.reading == r"\phi - \varphi = 0"


def test_a_chapter_borrows_the_macros_that_the_others_agree_on(write):
    write(
        {
            "a.md": r"$\def\two{2} \def\n{1} \def\pi{3}$",
            "b.md": r"$\def\n{2}$",
            "c.md": r"$\two + 1 = 3$, $2\n = 2$, $2\pi > 6.2$",
        }
    )
    borrowed, disputed, own = boxproof.check(".")
    assert (borrowed.verdict, borrowed.conditions) == ("conditional", (r"\two \text{ means } 2",))
    assert (disputed.verdict, own.verdict) == ("unread", "proved")


def test_a_box_that_is_paired_through_a_guess_is_conditional(verdicts):
    box = r"$$\boxed{@(\hat p) = \frac{p(1 - p)}{n}}$$"
    assert verdicts(box.replace("@", r"\operatorname{Var}"), against="statistics") == ["proved"]
    assert verdicts(box.replace("@", r"\var"), against="statistics") == ["conditional"]


def test_a_claim_takes_no_guess(verdicts):
    assert verdicts(r"<!-- boxproof: claim --> $\abs{-2} = 2$") == ["unread"]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("E[X^2] = E[X]^2", "refuted"),
        ("Var(2X) = 4Var(X)", "proved"),
        ("Var[2X] = 2Var[X]", "refuted"),
        ("Cov(X, Y) = E[XY]", "proved"),
        (r"P(X > 0) \le 1", "proved"),
        ("V(2X) = 2V(X)", "unread"),
        ("E XY = X E Y", "unread"),
    ],
)
def test_among_random_variables_plain_letters_spell_moments(verdicts, claim, verdict):
    directives = "<!-- boxproof: assume E[Y] = 0 --> <!-- boxproof: random X, Y --> <!-- boxproof: claim -->"
    assert verdicts(f"{directives} ${claim}$") == [verdict]


def test_a_variance_does_not_vanish_for_want_of_a_random_letter(verdicts):
    text = r"$D = a - b$, $A = 1 - a$. $$\operatorname{Var}(D) + 1 = \operatorname{Cov}(A, B) + 1 + a b - b a$$"
    assert verdicts(text)[-1] == "given"


def test_roots_are_not_named_the_wrong_way_round(verdicts):
    text = r"$$x^2 - 2ax + b = 0$$ so $$x_\pm = a @ \sqrt{a^2 - b}$$"
    assert [verdicts(text.replace("@", sign))[-1] for sign in (r"\pm", r"\mp")] == ["conditional", "given"]


@pytest.mark.parametrize(
    "formula",
    [r"\frac{d}{dx}(ax) = a", r"1 + 1 = 2 \quad (3)", r"1 + 1 = 2 \quad \text{by counting}", "2[3] + [1 + 1] = 8"],
)
def test_plain_readings_need_no_condition(verdicts, formula):
    assert verdicts(f"${formula}$") == ["proved"]


@pytest.mark.parametrize(
    "formula",
    [
        r"\vec a \times \vec b = \vec a \cdot \vec b",
        r"(\vec a \cdot \vec b) \vec c = \vec a (\vec b \cdot \vec c)",
        r"\{x\} + \{y\} = \{x + y\}",
        "[2.5] = 2.5",
        "sqrt(4x) = 4sqrt(x)",
        r"2\text{ m} + 3\text{ cm} = 3\text{ m} + 2\text{ cm}",
    ],
)
def test_other_operations_are_not_taken_for_those_of_numbers(found, formula):
    assert [finding.verdict for finding in found(f"${formula}$")] in (["unproved"], ["given"])


@pytest.mark.parametrize(
    "claim",
    [
        "sin(2x) = 2sin(x)",
        "x ln(a + b) = x ln(a) + x ln(b)",
        "Var(X + Y) = Var(X) + Var(Y)",
        "E[X^2] = E[X]^2",
        r"\mathbf a \times \mathbf b = \mathbf b \times \mathbf a",
    ],
)
def test_a_claim_does_not_multiply_out_a_function(verdicts, claim):
    assert verdicts(f"<!-- boxproof: claim --> ${claim}$") == ["unread"]


@pytest.mark.parametrize("formula", [r"\log @", r"@ \log n", r"\begin{aligned} @ \\ - 1 \end{aligned}"])
def test_a_box_does_not_vouch_for_the_part_of_its_link_outside_it(verdicts, formula):
    text = "$$" + formula.replace("@", r"\boxed{p_L = \alpha^{1/n}}") + "$$"
    assert verdicts(text, against="statistics") == ["unproved"]
