"""A note as its formulas and their links, each with the directives in force."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

from ..errors import BoxproofError
from ..latex import LatexError, spelling
from ..latex.tidying import tokenize
from ..latex.tokens import Macro, Token
from ..terms import Term
from .chains import Chain, chains
from .directives import hypotheses_of
from .macros import as_condition, definitions
from .scanner import MAX_FORMULA, Segment, scan
from .sources import Source

MAX_CONTINUED = 100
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
    guesses: tuple[str, ...] = ()
    """What was taken for the macros in it that the note does not define, as conditions."""
    before: str = ""
    """The prose since the last statement, or its end."""
    lead: str = ""
    """The text before it, formulas and all."""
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
    continues: Formula | None = None
    """The formula that holds the left side, if this one opens with the sign."""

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
    def tokens(self) -> list[Token]:
        return [*self.sides[0], self.sign, *self.sides[1]]

    @property
    def is_lone(self) -> bool:
        return len(self.chain.signs) == 1

    @property
    def cites_a_reason(self) -> bool:
        """Whether a note stands above or below the sign."""
        return self.formula.segment.text.startswith(spelling.DECORATIONS, self.sign.start)

    @cached_property
    def text(self) -> str:
        left, right = (self.continues or self.formula).excerpt(self.sides[0]), self.formula.excerpt(self.sides[1])
        return f"{left} {self.sign.text} {right}".strip()

    @property
    def box(self) -> int:
        """The offset of the box that holds the sign or part of the right side, or -1."""
        left = self.sides[0] if self.index == 0 else []
        return max(token.box for token in (*left, self.sign, *self.sides[1]))


class Note:
    def __init__(
        self, source: Source, macros: Mapping[str, Macro] | None = None, guesses: Mapping[str, Macro] | None = None
    ) -> None:
        self.source = source
        self.macros = dict(macros or {})
        self.meanings = {**(guesses or {}), **self.macros}
        self.formulas: list[Formula] = []
        self.links: list[Link] = []
        self.text = ""
        """The stretch of the source that holds these formulas."""
        self.is_finished = False
        self._unread, self._start = self._directed(), 0

    def read(self, characters: float = math.inf) -> Iterator[None]:
        """Fill in the formulas and links, of the whole note or of its next stretch of about so many characters.

        It yields now and then, to show that a long note is progressing.
        """
        self.formulas, self.links = [], []
        last_statement = self._start
        for count, formula in enumerate(self._unread):
            if count % 500 == 0:
                yield
            self._add(formula, last_statement)
            end = formula.segment.outer[1]
            last_statement = end if any(chain.signs for chain in formula.chains) else last_statement
            if end - self._start > characters:
                break
        else:
            end, self.is_finished = len(self.source.text), True
        self.text, self._start = self.source.text[self._start : end], end

    def _directed(self) -> Iterator[Formula]:
        """Each formula with the directives in force. Macros are learnt on the way."""
        everywhere: list[Term] = []
        in_section = everywhere
        pending: dict[str, Segment] = {}
        for segment in scan(self.source):
            if segment.kind == "heading":
                in_section = []
            elif segment.kind == "directive":
                word, hypotheses = self._directive(segment)
                in_section += hypotheses
                pending[word] = segment
            elif segment.kind == "macro":
                self._without_macros(segment.text)
            else:
                if "ignore" not in pending:
                    yield Formula(segment, tuple(dict.fromkeys((*everywhere, *in_section))), "claim" in pending)
                pending = {}
        if "claim" in pending:
            self._refuse(pending["claim"], "no formula follows this claim")

    def _add(self, formula: Formula, previous_end: int) -> None:
        segment, text = formula.segment, self.source.text
        start, end = segment.outer
        formula.before, formula.after = text[max(previous_end, start - _PROSE) : start], text[end : end + _PROSE]
        formula.lead = text[max(start - _PROSE, 0) : start]
        self.formulas.append(formula)
        try:
            if segment.kind == "unclosed":
                raise LatexError(f"{segment.text} is never closed")
            if len(segment.text) > MAX_FORMULA:
                raise LatexError(f"the formula has more than {MAX_FORMULA:,} characters")
            body, used = self._without_macros(segment.text), set[str]()
            formula.tokens = tokenize(body, self.macros if formula.is_claim else self.meanings, used)
            guessed = sorted(used - self.macros.keys())
            formula.guesses = tuple(as_condition(name, self.meanings[name].body) for name in guessed)
            formula.chains = chains(formula.tokens)
        except LatexError as error:
            if segment.kind != "inline" or formula.is_claim or _MAY_CLAIM.search(segment.text):
                formula.error = str(error)
        for chain in formula.chains:
            last = self._continued(formula) if chain is formula.chains[0] and not chain.sides[0] else None
            first, whole = (len(last.chain.signs), self._joined(last, chain)) if last else (0, chain)
            for index, sign in enumerate(chain.signs, first):
                if sign.text not in (r"\to", r"\mapsto", r"\leftarrow"):
                    continues = last.formula if last and index == first else None
                    self.links.append(Link(formula, whole, index, len(self.links), continues))

    def _continued(self, formula: Formula) -> Link | None:
        """The link that a formula such as `= c` goes on from, if only a line break stands between them."""
        last = self.links[-1] if self.links else None
        if last is None or last.formula.is_claim or formula.is_claim or last.formula is not self.formulas[-2]:
            return None
        ends_it = last.sides[1] is last.formula.chains[-1].sides[-1] and last.index < MAX_CONTINUED
        between = self.source.text[last.formula.segment.outer[1] : formula.segment.outer[0]]
        is_break = "\n" in between and not between.replace("<br>", "").strip(" \t\n\\")
        return last if ends_it and is_break and last.chain.sides[0] else None

    def _joined(self, last: Link, rest: Chain) -> Chain:
        start = last.chain
        whole = Chain([*start.sides, *rest.sides[1:]], [*start.signs, *rest.signs], start.after)
        for link in self.links[-len(start.signs) :]:
            link.chain = whole if link.chain is start else link.chain
        return whole

    def _without_macros(self, text: str) -> str:
        """Learn the macros that a formula defines, and blank them out."""
        for match, (name, macro, end) in definitions(text):
            if match[0] == r"\let":
                macro = self.macros.get(macro.body, macro)
            if match[0] != r"\providecommand" or name not in self.macros:
                self.macros[name] = self.meanings[name] = macro
            text = text[: match.start()] + " " * (end - match.start()) + text[end:]
        return text

    def _directive(self, segment: Segment) -> tuple[str, list[Term]]:
        word, rest = [*segment.text.split(None, 1), "", ""][:2]
        try:
            return word.lower(), hypotheses_of(word.lower(), rest.strip().strip("$"), self.macros)
        except BoxproofError as error:
            self._refuse(segment, f"cannot read this directive: {error}")

    def _refuse(self, segment: Segment, cause: str) -> NoReturn:
        place = self.source.locate(segment.start)
        cell = f" (cell {place.cell})" if place.cell else ""
        raise BoxproofError(f"{place.file}:{place.line}{cell}: {cause}") from None


def macros_of(headers: Iterable[Source]) -> dict[str, Macro]:
    macros: dict[str, Macro] = {}
    for source in headers:
        header = Note(source, macros)
        list(header.read())
        macros = header.macros
    return macros
