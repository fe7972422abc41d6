"""The reader gives a formula its usual meaning, or refuses it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boxproof.latex import LatexError, Notation, read, read_list
from boxproof.latex.parser import Parser
from boxproof.latex.tidying import tokenize
from boxproof.latex.tokens import Macro
from boxproof.terms import Num, Op, Sym, latex
from boxproof.terms.tree import plain, symbols

INFORMAL = Notation(informal=True)
a, b, d, j, p, t, x = map(Sym, "abdjptx")


def op(head, *args):
    return Op(head, args)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (r"\frac34", op("div", Num(3), Num(4))),
        (r"\binom80", op("binom", Num(8), Num(0))),
        ("0.50", Num(50, 2)),
        ("p(1-p)", op("mul", p, op("add", Num(1), op("neg", p)))),
        ("-x^2", op("neg", op("pow", x, Num(2)))),
        ("a/b/x", op("div", op("div", a, b), x)),
        ("|a|b|x|", op("mul", op("abs", a), b, op("abs", x))),
        ("a < b < x", op("and", op("<", a, b), op("<", b, x))),
        (r"\sum_{j=a}^b j + x", op("add", op("sum", j, j, a, b), x)),
        (r"\int_a^b d \, dj", op("integral", d, j, a, b)),
        (r"\int_a^b \pm x\,dx", op("integral", op("pm", x), x, a, b)),
        (r"\int_a^b dx\, x^2", op("integral", op("pow", x, Num(2)), x, a, b)),
        (r"\lim_{t \to p^+} t", op("limit_above", t, t, p)),
        (r"\lim_{t \to p_+} t", op("limit", t, t, Sym("p", (Sym("+"),)))),
    ],
)
def test_tree(text, tree):
    assert plain(read(text)) == tree


@pytest.mark.parametrize(
    "spellings",
    [
        ("12480", "12,480", "12{,}480", r"12\,480"),
        (r"\hat p", r"\widehat{p}"),
        ("x_i^2", "x^2_i", "{x}_{i}^{2}"),
        (r"a \le b", r"a \leq b.", "a ≤ b", r"a \overset{(3)}{\le} b \tag{4}", r"\boxed{a \le b}"),
        ("a + b", r"\left(a + b\right)", r"\underbrace{a}_{n} + b", "a % a comment\n + b"),
        (r"\binom ab", r"{a \choose b}"),
        (r"\sin(2x)\cos(x)", r"\sin 2x \cos x"),
        (r"\int_0^1 \frac1a x\,dx", r"\int_0^1 \frac{dx}{a} x", r"\int_0^1{\frac1a x\,dx}"),
        (r"\binom42 \binom31", r"{4 \choose 2}{3 \choose 1}"),
    ],
)
def test_spellings_agree(spellings):
    assert len({plain(read(text)) for text in spellings}) == 1


@pytest.mark.parametrize(
    "names",
    [("X_{(n)}", "X_n", "X_{[n]}"), ("p_{01}", "p_1"), ("N", "n"), (r"\hat x", r"\bar x", "x", "x'", "x^*")],
)
def test_names_differ(names):
    assert len({read(text) for text in names}) == len(names)


@pytest.mark.parametrize("body", [r"\mathrm{x_i}", r"\text{cost of i}", r"\overline{x_i y}"])
def test_a_name_shows_the_index_inside_it(body):
    assert Sym("i") in read(body).sub


@pytest.mark.parametrize(
    "text",
    [
        *("a/bc", "x^23", "x^-1", "x_12", "2 3", "2{3}", "{1/2}^2", "2{a+b}", "3!!", "1e-3", "10 % 3", "5 = 5 % 3 + 1"),
        *(r"2\phantom{x}3", r"\frac{1}{2", "(a]", r"\cancel{x}", r"a \star b", r"0.\overline{3}", r"1 = 1 \pmod 2"),
        *(r"\operatorname{sgn}(x + y)", r"\operatorname{sd} 2x", r"\int_0^1 a d h\,dx", r"a \overset{+c}{=} b", ""),
        pytest.param("(" * 5000 + "x" + ")" * 5000, id="deep brackets"),
        pytest.param("x_{" * 3000 + "x" + "}" * 3000, id="deep subscripts"),
        pytest.param("7" * 50_000, id="long number"),
    ],
)
def test_refused(text):
    with pytest.raises(LatexError):
        read(text)


def test_notes_are_read_more_freely():
    assert plain(read("a/bx", INFORMAL)) == op("div", a, op("mul", b, x))
    assert plain(read("2.5e-3", INFORMAL)) == plain(read(r"2.5 \times 10^{-3}"))
    assert read("E(x)", INFORMAL) == op("E", x)


def test_lists():
    assert read_list("a, b > 0") == [read("a > 0"), read("b > 0")]
    assert read_list("a < 1,000") == [op("<", a, Num(1000))]
    assert read_list(r"a \in \{1,100\}") == [op("in", a, op("set", Num(1), Num(100)))]


def test_macros():
    macros = {r"\n": Macro(0, "10"), r"\over": Macro(2, r"\frac{#2}{#1}"), r"\loop": Macro(0, r"\loop\loop")}
    assert Parser(tokenize(r"\frac\n2", macros), Notation()).whole() == op("div", Num(10), Num(2))
    assert Parser(tokenize(r"\over{a}b", macros), Notation()).whole() == op("div", b, a)
    with pytest.raises(LatexError, match="does not stop"):
        tokenize(r"\loop", macros)


PIECES = re.findall(
    r"\S+",
    r"""+ - = < ( ) [ ] { } ^ _ , . ! ' | / & \\ \frac \sqrt \binom \int_0^1 \sum_{i=1}^n dx \, \quad \left( \right)
    \sin \log \min \hat \text \boxed \cdot \pm \mid \Pr \mathbb{E} \begin{cases} \end{cases} \dots 0 1 2""",
)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.none() | st.none(), max_size=9), st.sampled_from([Notation(), INFORMAL]))
def test_any_text_is_refused_or_keeps_all_its_letters(pieces, notation):
    letters = iter("ABCGHJKLM")
    text = " ".join(piece or next(letters) for piece in pieces)
    try:
        term = read(text, notation)
    except LatexError:
        return
    assert set(re.findall("[ABCGHJKLM]", text)) <= set(latex(term))


@pytest.mark.parametrize(("opening", "closing"), [("2(", ")"), (r"\int_0^1 ", r" \, dx")])
def test_deep_nesting_is_printed(opening, closing):
    term = read(opening * 25 + "a + b" + closing * 25)
    assert symbols(read(latex(term))) == [a, b]


def test_a_bound_letter_is_not_free():
    assert symbols(read(r"\int_a^b x t\,dx")) == [t, a, b]


def test_an_old_font_switch_names_what_the_command_would():
    assert read(r"\ensuremath{{\rm SE}}^2 + {\bf x}_{\rm max}") == read(r"\mathrm{SE}^2 + \mathbf{x}_\mathrm{max}")
