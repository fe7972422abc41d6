"""Give each symbol one spelling, and leave out what only affects the look."""

import re
from collections.abc import Mapping
from itertools import accumulate

from . import spelling
from .tokens import (
    MAX_BRACES,
    LatexError,
    Macro,
    Token,
    arity,
    expanded,
    group_end,
    option_end,
    scanned,
    source,
    unbraced,
)

_NUMERAL = re.compile(r"\d[\d,.]*")
# Notes above a sign that make it a definition or a question, and those that make it inexact.
_DECLARES = re.compile(r"def|^(?:\\[a-z]+ ?\{)?(?:[!?dD]|\\Delta|\\triangle|\\mathcal ?\{?D\}?)\}?$")
_WEAKENS = re.compile(r"approx|not|const|\\sim|\\to|H_\{?0|^(?:\.|\\cdot|\+?[cC]|\+)$")
_SIGNS = frozenset({"&", r"\\", *spelling.OPERATORS, *spelling.RELATION_SIGNS, *spelling.OTHER_RELATIONS})


def tokenize(text: str, macros: Mapping[str, Macro] | None = None, used: set[str] | None = None) -> list[Token]:
    """The names of the macros that were expanded are added to `used`."""
    tokens = scanned(text)
    if macros and any(token.text in macros for token in tokens):
        tokens = expanded(tokens, macros, set() if used is None else used)
    if max(accumulate((token.text == "{") - (token.text == "}") for token in tokens), default=0) > MAX_BRACES:
        raise LatexError(f"the formula is nested more than {MAX_BRACES} deep")
    return _Tidier(tokens).run()


class _Tidier:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.kept: list[Token] = []
        self.gap = ""
        self.lefts: list[tuple[int, str]] = []
        """For each open \\left, its place among the kept tokens, and its delimiter."""

    def run(self) -> list[Token]:
        while self.position < len(self.tokens):
            token = self.tokens[self.position]
            self.position += 1
            self.visit(token, spelling.CANONICAL.get(token.text, token.text))
        return self.kept

    def visit(self, token: Token, text: str) -> None:
        if text == "{" and self.is_idle_group():
            self.position, self.gap = self.position + 1, " "
        elif text in spelling.RAISED:
            self.keep(token, "^")
            self.keep(token, spelling.RAISED[text])
        elif text[0] != "\\" and text != "~":
            self.keep(token, text)
        elif text in spelling.SPACES:
            self.gap = "thin"
        elif text in spelling.SIZES:
            self.sized(token)
        elif text in spelling.WORDS:
            self.word(token)
        elif text in spelling.DECORATIONS:
            self.decorated(token)
        elif text in spelling.ANNOTATIONS:
            self.skip("*")
            self.argument()
            if text.endswith(("space", "phantom")):
                self.gap = "thin"
        elif text == r"\ensuremath":
            start, inside = self.position, self.argument()
            self.tokens[start : self.position], self.position = inside, start
        elif text == r"\rule":
            self.position = group_end(self.tokens, group_end(self.tokens, option_end(self.tokens, self.position)))
            self.gap = "thin"
        elif text in (r"\underbrace", r"\overbrace"):
            end = group_end(self.tokens, self.position)
            if end < len(self.tokens) and self.tokens[end].text in ("_", "^"):
                del self.tokens[end : group_end(self.tokens, end + 1)]
        elif text in (r"\boxed", r"\fbox"):
            self.boxed(token)
        elif text == r"\begin{array}" and self.kept and self.kept[-1].text == r"\{":
            self.argument()
            self.kept[-1] = self.kept[-1]._replace(text=r"\begin{cases}")
            self.rename(r"\end{array}", r"\end{cases}")
        elif text in spelling.FONT_SWITCHES and self.kept and self.kept[-1].text == "{":  # {\rm x} is \mathrm{x}
            brace = self.kept.pop()
            self.tokens[self.position : self.position] = [brace._replace(text=spelling.FONT_SWITCHES[text]), brace]
        elif text == r"\not" and self.skip("="):
            self.keep(token, r"\ne")
        elif text == r"\not" and self.skip(r"\in"):
            self.keep(token, r"\notin")
        elif text not in spelling.INVISIBLE:
            self.keep(token, text)

    def is_idle_group(self) -> bool:
        """The {} of `a = {} & b`, which only spaces a sign, or that of x{}_i."""
        following = [token.text for token in self.tokens[self.position : self.position + 2]]
        if following[:1] != ["}"]:
            return False
        if following[-1] in ("^", "_"):
            before = ["", "", *(token.text for token in self.kept[-2:])]
            return before[-1].isalpha() and not arity(before[-2])
        return not self.kept or self.kept[-1].text in _SIGNS

    def keep(self, token: Token, text: str) -> None:
        if self.gap or text != token.text:
            token = token._replace(text=text, gap=self.gap or token.gap)
        self.kept.append(token)
        self.gap = ""

    def next(self) -> str:
        text = self.tokens[self.position].text if self.position < len(self.tokens) else ""
        return spelling.CANONICAL.get(text, text)

    def skip(self, text: str) -> bool:
        found = self.position < len(self.tokens) and self.tokens[self.position].text == text
        self.position += found
        return found

    def rename(self, old: str, new: str) -> None:
        for position in range(self.position, len(self.tokens)):
            if self.tokens[position].text == old:
                self.tokens[position] = self.tokens[position]._replace(text=new)
                return

    def argument(self) -> list[Token]:
        start, self.position = self.position, group_end(self.tokens, self.position)
        return unbraced(self.tokens[start : self.position])

    def sized(self, size: Token) -> None:
        opens, closes = size.text.endswith(("left", "l")), size.text.endswith(("right", "r"))
        if size.text == r"\left":
            self.lefts.append((len(self.kept), self.next()))
        opened, opener = self.lefts.pop() if size.text == r"\right" and self.lefts else (0, "")
        if opener == "." and self.next() == "|":
            self.position += 1
            if self.next() in ("_", "^"):  # \left. F \right|_a^b is [F]_a^b
                self.kept.insert(opened, [*self.kept, size][opened]._replace(text="["))
                self.keep(size, "]")
            else:
                self.keep(size, r"\mid")
        elif opener == "|" and opened < len(self.kept) and self.skip("."):  # P(A \left| B \right.)
            self.kept[opened] = self.kept[opened]._replace(text=r"\mid")
        elif (opens or closes) and (self.skip("|") or self.skip(r"\vert")):
            self.keep(size._replace(end=self.tokens[self.position - 1].end), r"\lvert" if opens else r"\rvert")
        elif not self.skip(".") and self.position < len(self.tokens):
            self.tokens[self.position] = self.tokens[self.position]._replace(start=size.start)

    def decorated(self, command: Token) -> None:
        """A sign with a note above it. Some notes change what the sign says."""
        start, note, below = self.position, source(self.argument()), self.argument()
        end = self.tokens[self.position - 1].end
        sign = spelling.CANONICAL.get(source(below), source(below))
        if sign not in (*spelling.RELATION_SIGNS, *spelling.OTHER_RELATIONS, *spelling.IMPLICATIONS):
            self.position = start
            self.keep(command, command.text)
            return
        if sign in spelling.RELATION_SIGNS and sign != r"\sim":
            sign = r"\coloneqq" if _DECLARES.search(note) else r"\cong" if _WEAKENS.search(note) else sign
        self.keep(command._replace(end=end), sign)

    def word(self, command: Token) -> None:
        self.skip("*")
        while command.text == r"\makebox" and (end := option_end(self.tokens, self.position)) > self.position:
            self.position = end
        start, inside = self.position, self.argument()
        dollars = [place for place, token in enumerate(inside) if token.text == "$"]
        if dollars == [0, len(inside) - 1]:  # \mbox{$x$} is {x}
            del self.tokens[self.position - 2], self.tokens[start + 1]
            self.position = start
            return
        if any(token.text in spelling.FONTS for token in inside) and not dollars:
            inside = [token for token in inside if token.text not in spelling.FONTS | {"{", "}"}]
        whole = command._replace(end=self.tokens[self.position - 1].end)
        text = "".join(" " * bool(t.gap) + (" " if t.text in spelling.SPACES else t.text) for t in inside)
        text = " ".join(text.split())
        if not text:
            self.gap = "thin"
        elif _NUMERAL.fullmatch(text) or text in (",", "."):
            self.kept.extend(token._replace(box=command.box) for token in inside)
        elif text in spelling.KNOWN_WORDS:
            self.keep(whole, spelling.KNOWN_WORDS[text])
        elif command.text == r"\operatorname" and self.is_before_a_factor():
            self.keep(whole, rf"\operatorname{{{text}}}")  # an unknown function of unknown reach: not a name
        else:
            upright = text.isalnum() and text.isascii()
            self.keep(whole, rf"\mathrm{{{text}}}" if upright else rf"\text{{{text}}}")

    def is_before_a_factor(self) -> bool:
        following = source(self.tokens[self.position : self.position + 1])
        return following.isalnum() or following in spelling.GREEK or bool(following not in "^_" and arity(following))

    def boxed(self, command: Token) -> None:
        """A box round a whole statement dissolves; round one quantity, it acts as brackets."""
        start = self.position
        inside = [token._replace(box=command.start) for token in self.argument()]
        end = self.tokens[self.position - 1].end
        neighbours = [*self.kept[-1:], *self.tokens[self.position : self.position + 1]]
        if any(_is_arithmetic(token.text) for token in neighbours):
            inside = [Token("(", command.start, command.end, "thin", command.start), *inside]
            inside.append(Token(")", end - 1, end, "", command.start))
        self.tokens[start : self.position] = inside
        self.position = start


def _is_arithmetic(text: str) -> bool:
    text = spelling.CANONICAL.get(text, text)
    known = text in spelling.OPERATORS or text in spelling.GREEK or text in ("(", ")", "^", "!", r"\frac", r"\sqrt")
    return known or text.isalnum()
