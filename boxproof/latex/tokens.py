"""Split LaTeX into tokens, expand macros, and leave out what only affects the look."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import BoxproofError
from . import spelling

MAX_TOKENS = 20_000
MAX_EXPANSIONS = 2_000
MAX_BRACES = 40

# Outside TeX files, people also type % for "per cent" and "modulo". It is a comment only where it looks like one.
_COMMENT = r"(?:^|\n)[ \t]*%[^\n]*|(?<!\d)%(?=[ \t]*(?:[\n%&\\]|(?:[aAI] )?[a-zA-Z]{2}))[^\n]*"
_TOKEN = re.compile(
    rf"(?P<blank>{_COMMENT}|[^\S\n]+|\n)"
    r"|\\(?:begin|end)\s*\{[a-zA-Z]+\*?\}|\\[a-zA-Z]+|\\\\(?:\[-?[\d.]+[a-z]{2}\])?"
    r"|\\.|#\d|:=|=:|\.\.\.|\{,\}|.",
    re.DOTALL,
)
_NUMERAL = re.compile(r"\d[\d,.]*")
# Notes above a sign that make it a definition or a question, and those that make it inexact.
_DECLARES = re.compile(r"def|^(?:\\[a-z]+ ?\{)?(?:[!?dD]|\\Delta|\\triangle|\\mathcal ?\{?D\}?)\}?$")
_WEAKENS = re.compile(r"approx|not|const|\\sim|\\to|H_\{?0|^(?:\.|\\cdot|\+?[cC]|\+)$")


class LatexError(BoxproofError):
    """Text that the reader does not understand, and the offset at which it stopped."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class Token(NamedTuple):
    text: str
    start: int
    end: int
    gap: str = ""
    """What stands before it: nothing, a blank, or "thin" for a space that shows in print."""
    box: int = -1
    """The offset of the \\boxed that holds it."""


class Macro(NamedTuple):
    arity: int
    body: str


def tokenize(text: str, macros: Mapping[str, Macro] | None = None) -> list[Token]:
    tokens = _scan(text)
    if macros:
        tokens = _expand(tokens, macros)
    if max(accumulate((token.text == "{") - (token.text == "}") for token in tokens), default=0) > MAX_BRACES:
        raise LatexError(f"the formula is nested more than {MAX_BRACES} deep")
    return _Tidier(tokens).run()


def group_end(tokens: Sequence[Token], start: int) -> int:
    """The position just after the argument that begins at `start`: one token, or a brace group."""
    depth = 0
    for position in range(start, len(tokens)):
        depth += (tokens[position].text == "{") - (tokens[position].text == "}")
        if depth <= 0:
            return position + 1
    offset = tokens[min(start, len(tokens) - 1)].start
    raise LatexError("a { is never closed" if depth else "an argument is missing", offset)


def source(tokens: Sequence[Token]) -> str:
    """The tokens as LaTeX, spaced in one fixed way."""
    return "".join(token.text + " " * bool(re.fullmatch(r"\\[a-zA-Z]+", token.text)) for token in tokens).strip()


def _scan(text: str) -> list[Token]:
    tokens: list[Token] = []
    gap = ""
    for match in _TOKEN.finditer(text):
        if match["blank"]:
            gap = " "
            continue
        word = match[0]
        if len(word) > 2 and word.startswith((r"\begin", r"\end", "\\\\")):
            word = "\\\\" if word[1] == "\\" else re.sub(r"[\s*]", "", word)
        tokens.append(Token(word, match.start(), match.end(), gap))
        gap = ""
        if len(tokens) > MAX_TOKENS:
            raise LatexError(f"the formula has more than {MAX_TOKENS:,} tokens")
    return tokens


def _expand(tokens: list[Token], macros: Mapping[str, Macro]) -> list[Token]:
    position = expansions = 0
    while position < len(tokens):
        call = tokens[position]
        if call.text not in macros:
            position += 1
            _brace_arguments(tokens, position, arity(call.text), macros)
            continue
        expansions += 1
        if expansions > MAX_EXPANSIONS or len(tokens) > MAX_TOKENS:
            raise LatexError(f"the macro {call.text} does not stop expanding", call.start)
        end, arguments = position + 1, {}
        for number in range(1, macros[call.text].arity + 1):
            start, end = end, group_end(tokens, end)
            arguments[f"#{number}"] = _unbraced(tokens[start:end])
        tokens[position:end] = [
            token
            for piece in _scan(macros[call.text].body)
            for token in arguments.get(piece.text, [Token(piece.text, call.start, call.end, piece.gap)])
        ]
    return tokens


def arity(command: str) -> int:
    """How many arguments a command of LaTeX itself takes."""
    command = spelling.CANONICAL.get(command, command)
    return 2 if command in (r"\frac", r"\binom") else int(command in ("^", "_", r"\sqrt", *spelling.ACCENTS))


def _brace_arguments(tokens: list[Token], position: int, count: int, macros: Mapping[str, Macro]) -> None:
    """A macro that stands as an argument is the whole argument, however many tokens it expands to."""
    for _ in range(count):
        if position < len(tokens) and (call := tokens[position]).text in macros and not macros[call.text].arity:
            tokens[position : position + 1] = [call._replace(text="{"), call, call._replace(text="}")]
        if count == 2 and position < len(tokens):
            position = group_end(tokens, position)


def _unbraced(group: list[Token]) -> list[Token]:
    return group[1:-1] if group[0].text == "{" else group


class _Tidier:
    """One pass that gives each symbol one spelling and drops typography."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.kept: list[Token] = []
        self.gap = ""
        self.lefts: list[int] = []
        """For each open \\left, where an invisible one stood, or -1."""

    def run(self) -> list[Token]:
        while self.position < len(self.tokens):
            token = self.tokens[self.position]
            self.position += 1
            self.visit(token, spelling.CANONICAL.get(token.text, token.text))
        return self.kept

    def visit(self, token: Token, text: str) -> None:
        if text[0] != "\\" and text != "~":
            self.keep(token, text)
        elif text in spelling.SPACES:
            self.gap = "thin"
        elif text in spelling.SIZES:
            self.sized(token)
        elif text in spelling.WORDS:
            self.word(token)
        elif text in spelling.ANNOTATIONS:
            self.skip("*")
            note = source(self.argument())
            if text in (r"\overset", r"\stackrel", r"\underset"):
                self.decorated(token, note)
            elif text.endswith(("space", "phantom")):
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
        elif text not in spelling.INVISIBLE:
            self.keep(token, text)

    def keep(self, token: Token, text: str) -> None:
        if self.gap or text != token.text:
            token = token._replace(text=text, gap=self.gap or token.gap)
        self.kept.append(token)
        self.gap = ""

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
        return _unbraced(self.tokens[start : self.position])

    def sized(self, size: Token) -> None:
        opens, closes = size.text.endswith(("left", "l")), size.text.endswith(("right", "r"))
        if size.text == r"\left":
            is_invisible = source(self.tokens[self.position : self.position + 1]) == "."
            self.lefts.append(len(self.kept) if is_invisible else -1)
        opened = self.lefts.pop() if size.text == r"\right" and self.lefts else -1
        if opened >= 0 and (self.skip("|") or self.skip(r"\vert")):  # \left. F \right|_a^b is [F]_a^b
            self.kept.insert(opened, [*self.kept, size][opened]._replace(text="["))
            self.keep(size, "]")
        elif (opens or closes) and (self.skip("|") or self.skip(r"\vert")):
            self.keep(size._replace(end=self.tokens[self.position - 1].end), r"\lvert" if opens else r"\rvert")
        elif not self.skip(".") and self.position < len(self.tokens):
            self.tokens[self.position] = self.tokens[self.position]._replace(start=size.start)

    def decorated(self, command: Token, note: str) -> None:
        """A sign with a note above it. Some notes change what the sign says."""
        below = self.argument()
        end = self.tokens[self.position - 1].end
        sign = spelling.CANONICAL.get(source(below), source(below))
        if sign not in (*spelling.RELATION_SIGNS, *spelling.OTHER_RELATIONS, *spelling.IMPLICATIONS):
            raise LatexError(f"{command.text} on anything but a relation is not understood", command.start)
        if sign in spelling.RELATION_SIGNS and sign != r"\sim":
            sign = r"\coloneqq" if _DECLARES.search(note) else r"\simeq" if _WEAKENS.search(note) else sign
        self.keep(command._replace(end=end), sign)

    def word(self, command: Token) -> None:
        self.skip("*")
        inside = self.argument()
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
