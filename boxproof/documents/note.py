"""A note as its formulas and their links, each with the directives in force."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..errors import BoxproofError
from ..latex import LatexError, read_list, spelling
from ..latex.tokens import Macro, Token, tokenize
from ..terms import Sym, Term
from ..terms.tree import is_statement, op
from .chains import Chain, chains
from .scanner import Segment, macro_at, scan
from .sources import Source

_PROSE = 250
_MAY_CLAIM = re.compile(
    r"[=<>≤≥≠≈∈]|\\(?:[lgn]eq?|[lg]t|approx|in|sim|boxed|fbox|propto|equiv|[lg]eq[qs]|coloneqq|triangleq|doteq)"
)


@dataclass(eq=False)
class Formula:
    segment: Segment
    hypotheses: tuple[Term, ...]
    """What the directives assume here."""
    is_claim: bool = False
    tokens: list[Token] = field(default_factory=list)
    chains: list[Chain] = field(default_factory=list)
    error: str = ""
    before: str = ""
    """The prose since the last formula, or its end."""
    after: str = ""

    def excerpt(self, tokens: list[Token]) -> str:
        """The source of some tokens, on one line and without the marks of layout."""
        if not tokens:
            return ""
        text = self.segment.text[min(t.start for t in tokens) : max(t.end for t in tokens)]
        return " ".join((text if r"\begin" in text else re.sub(r"\\\\|(?<!\\)&", " ", text)).split())


@dataclass(eq=False)
class Link:
    """One relation sign of a chain, with the sides that it joins."""

    formula: Formula
    chain: Chain
    index: int
    number: int
    """Its place among all the links of the note."""

    @property
    def sign(self) -> Token:
        return self.chain.signs[self.index]

    @property
    def relation(self) -> str:
        return spelling.RELATION_SIGNS.get(self.sign.text, self.sign.text)

    @property
    def sides(self) -> tuple[list[Token], list[Token]]:
        return self.chain.sides[self.index], self.chain.sides[self.index + 1]

    @property
    def is_lone(self) -> bool:
        return len(self.chain.signs) == 1

    @cached_property
    def text(self) -> str:
        left, right = map(self.formula.excerpt, self.sides)
        return f"{left} {self.sign.text} {right}".strip()

    @property
    def box(self) -> int:
        """The offset of the box that holds the sign or part of the right side, or -1."""
        left = self.sides[0] if self.index == 0 else []
        return max(token.box for token in (*left, self.sign, *self.sides[1]))


class Note:
    def __init__(self, source: Source, macros: Mapping[str, Macro] | None = None) -> None:
        self.source = source
        self.macros = dict(macros or {})
        self.formulas: list[Formula] = []
        self.links: list[Link] = []

    def read(self) -> Iterator[None]:
        """Fill in the formulas and links. It yields now and then, to show that a long note is progressing."""
        everywhere: list[Term] = []
        in_section = everywhere
        pending, end = "", 0
        for count, segment in enumerate(scan(self.source)):
            if count % 500 == 0:
                yield
            if segment.kind == "heading":
                in_section = []
            elif segment.kind == "directive":
                word, hypotheses = self._directive(segment)
                in_section += hypotheses
                pending = word if word in ("claim", "ignore") else pending
            elif segment.kind == "macro":
                self._without_macros(segment.text)
            elif pending == "ignore":
                pending = ""
            else:
                formula = Formula(segment, tuple(dict.fromkeys((*everywhere, *in_section))), pending == "claim")
                self._add(formula, end)
                pending = ""
                end = segment.outer[1] if formula.chains and any(chain.signs for chain in formula.chains) else end

    def _add(self, formula: Formula, previous_end: int) -> None:
        segment, text = formula.segment, self.source.text
        start, end = segment.outer
        formula.before, formula.after = text[max(previous_end, start - _PROSE) : start], text[end : end + _PROSE]
        self.formulas.append(formula)
        try:
            if segment.kind == "unclosed":
                raise LatexError(f"{segment.text} is never closed")
            formula.tokens = tokenize(self._without_macros(segment.text), self.macros)
            formula.chains = chains(formula.tokens)
        except LatexError as error:
            if segment.kind != "inline" or formula.is_claim or _MAY_CLAIM.search(segment.text):
                formula.error = str(error)
        for chain in formula.chains:
            for index, sign in enumerate(chain.signs):
                if sign.text not in (r"\to", r"\mapsto", r"\leftarrow"):
                    self.links.append(Link(formula, chain, index, len(self.links)))

    def _without_macros(self, text: str) -> str:
        """Learn the macros that a formula defines, and blank them out."""
        end = 0
        for match in re.finditer(r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\b", text):
            if match.start() >= end and (found := macro_at(text, match.start())):
                self.macros[found.name], end = Macro(found.arity, found.body), found.end
                text = text[: match.start()] + " " * (end - match.start()) + text[end:]
        return text

    def _directive(self, segment: Segment) -> tuple[str, list[Term]]:
        word, rest = [*segment.text.split(None, 1), "", ""][:2]
        try:
            return word.lower(), hypotheses_of(word.lower(), rest.strip().strip("$"), self.macros)
        except BoxproofError as error:
            place = self.source.locate(segment.start)
            raise BoxproofError(f"{place.file}:{place.line}: cannot read this directive: {error}") from None


def hypotheses_of(directive: str, text: str, macros: Mapping[str, Macro] | None = None) -> list[Term]:
    if directive in ("claim", "ignore") and not text:
        return []
    if directive not in ("assume", "random", "independent"):
        raise BoxproofError("the directives are assume RELATION, random X, independent X, ignore and claim")
    terms = read_list(text, macros=macros)
    if directive == "assume":
        if not all(map(is_statement, terms)):
            raise BoxproofError("assume needs relations, such as n > 0")
        return terms
    if not all(isinstance(term, Sym) for term in terms):
        raise BoxproofError(f"{directive} needs letters, such as X, Y")
    return [op(directive, *terms)]
