"""Names: letters and words with their accents, subscripts and marks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..terms import Num, Op, Sym, Term, latex
from ..terms.tree import heads, is_op
from . import spelling
from .cursor import split
from .notation import Notation
from .tokens import LatexError, Token, source

if TYPE_CHECKING:
    from .parser import Parser

MAX_SUBSCRIPTS = 6
IMAGINARY = frozenset(map(Sym, ("i", r"\mathrm{i}", r"\mathrm{j}")))

# Superscripts that belong to a name, as in z^* or x^+.
MARKS = frozenset({"*", "+", "-", "**", r"\prime", r"\dagger", r"\star"})
# Subscripts that would lose their meaning as arithmetic: X_{(n)} is not X_n, nor is p_{01} the same as p_1.
_LABEL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\\\{.*\\\}|\+.+|(?:.*[^\d.])?0\d.*")
_VECTOR = re.compile(r"\\vec\{|\\mathbf\{\\?[a-z]")


def starts_name(text: str) -> bool:
    letter = len(text) == 1 and text.isascii() and text.isalpha()
    return letter or text in spelling.GREEK or text in spelling.ACCENTS or is_word(text)


def is_word(text: str) -> bool:
    return text.startswith((r"\mathrm{", r"\text{"))


def is_unit(term: Term) -> bool:
    """A word, or a power of one, as might follow a number."""
    base = term.args[0] if is_op(term, "pow") else term
    return isinstance(base, Sym) and is_word(base.name) and not base.sub and base not in IMAGINARY


def is_vector(term: Term) -> bool:
    """A small bold letter, a letter under an arrow, or a sum or multiple of one."""
    if is_op(term, "add", "neg", "mul"):
        return "transpose" not in heads(term) and any(map(is_vector, term.args))
    return isinstance(term, Sym) and bool(_VECTOR.search(term.name))


def name(parser: Parser) -> Sym:
    """The name that starts here. An ordinary exponent after it is left for the caller."""
    stem, subscripts = _stem(parser)
    while True:
        if parser.skip("'"):
            stem += "'"
        elif parser.skip("_"):
            subscripts += subscripts_of(parser, parser.group())
            if parser.peek().isdigit() and not parser.gap() and parser.peek(-1).isdigit():
                parser.fail("a subscript of several digits needs braces")
        elif parser.peek() != "^":
            return Sym(stem, subscripts)
        else:
            start = parser.position
            parser.take()
            script = parser.group()
            if _is_mark(parser, stem, source(script)):
                if parser.peek(-1) in ("+", "-") and parser.peek().isalnum():
                    parser.fail("an exponent with a sign needs braces")
                stem = f"{stem}^{{{source(script)}}}"
                subscripts += letters(script)
                continue
            if parser.skip("_"):  # x^2_i is x_i^2
                end = parser.position - 1
                subscripts += subscripts_of(parser, parser.group())
                tokens = parser.tokens
                parser.tokens = [*tokens[:end], *tokens[parser.position :]]
            parser.position = start
            return Sym(stem, subscripts)


def letters(tokens: Sequence[Token]) -> tuple[Term, ...]:
    """Every letter in some text that was not understood, since the text may depend on any of them."""
    found = [token.text for token in tokens if token.text.isalpha() or token.text in spelling.GREEK]
    found += [letter for token in tokens if is_word(token.text) for letter in _letters_in_words(token.text)]
    return tuple(map(Sym, dict.fromkeys(found)))


def _letters_in_words(text: str) -> list[str]:
    """Those between dollar signs, and the usual indices where they stand alone, as in "cost of i"."""
    inline = "".join(re.findall(r"\$([^$]*)\$", text))
    indices = re.findall(r"(?<![a-zA-Z.$])[ijk](?![a-zA-Z.$])", text) if text.startswith(r"\text{") else []
    return [*re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", inline), *indices]


def _stem(parser: Parser) -> tuple[str, tuple[Term, ...]]:
    text = parser.take()
    if text in spelling.ACCENTS:
        inside = parser.group()
        if text in (r"\mathbb", r"\mathcal", r"\mathbf") and all(token.text.isalnum() for token in inside):
            return f"{text}{{{source(inside)}}}", ()
        if not any(starts_name(token.text) for token in inside):
            parser.decline(f"{text} is understood only on a name")
        inner = parser.inner(inside)
        inner.limit(parser.depth)
        if starts_name(inner.peek()):
            base = name(inner)
            if not inner.peek():
                return f"{text}{{{base.name}}}", base.sub
        return f"{text}{{{source(inside)}}}", letters(inside)
    if not starts_name(text):
        parser.position -= 1
        parser.decline(f"expected a letter but found {text}")
    return text, tuple(map(Sym, _letters_in_words(text)))


def _is_mark(parser: Parser, stem: str, script: str) -> bool:
    if script in MARKS or (stem == r"\chi" and script == "2"):
        return True
    labelled = re.fullmatch(r"\((?:\w{1,3}|\w[-+]\d|\\[a-z]+ ?)\)|\\(?:mathrm|text)\{(?!T\})[^{}]+\}", script)
    return bool(labelled) and parser.notation.informal and stem != "e"


def subscripts_of(parser: Parser, tokens: Sequence[Token]) -> tuple[Term, ...]:
    """Indices where the subscript reads as such: x_{ij} has two. Anything else is a label."""
    inner = parser.inner(tokens)
    inner.notation = Notation(frozenset({"e", r"\pi"}))
    inner.ambiguities, inner.applied, inner.parts = set(), {}, {}
    try:
        if _LABEL.fullmatch(text := source(tokens)) or text.count("_") > MAX_SUBSCRIPTS:
            inner.fail("a label")
        parts = [inner.part(piece) for piece in split(tokens, ",")]
    except LatexError:
        if not tokens:
            raise
        label = Sym(source(tokens))
        return (Op("phrase", (label, *letters(tokens))),) if letters(tokens) else (label,)
    first = parts[0]
    if len(parts) == 1 and is_op(first, "mul") and all(_is_short(part) for part in first.args) and not first.style:
        return first.args
    return tuple(parts)


def _is_short(term: Term) -> bool:
    return isinstance(term, Num | Sym) and len(latex(term)) == 1
