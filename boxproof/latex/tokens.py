"""Split LaTeX into tokens, and expand macros."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import BoxproofError
from . import spelling

MAX_TOKENS = 20_000
MAX_EXPANSIONS = 2_000
MAX_BRACES = 40

# Outside TeX files, people also type % for "per cent" and "modulo". It is a comment only where it looks like one.
_COMMENT = r"(?:^|\n)[ \t]*%[^\n]*|(?<!\d)%(?=[ \t]*(?:[\n%&\\]|(?:[aAI] )?[a-zA-Z]{2}))[^\n]*"
_KERN = r"\\(?:m?kern|[mh]skip) *-?[\d.]+ *(?:mu|pt|em|ex|mm|cm)|\\displaybreak\[\d\]"
_OVERLAY = r"\\(?:onslide|uncover|visible|alert)<[-+\d,.]+>"
INLINE_CODE = r"`(?:r|\{[a-z]+\}) [^`]{1,500}`"
"""R Markdown and Quarto put the value of such code in its place."""
_TOKEN = re.compile(
    rf"(?P<blank>{_COMMENT}|{_KERN}|{_OVERLAY}|[^\S\n]+|\n)|{INLINE_CODE}"
    r"|\\(?:begin|end)\s*\{[a-zA-Z]+\*?\}(?:(?:(?<=ed\})|(?<=array\}))\[[tbc]\])?|\\[a-zA-Z]+|\\\\(?:\[-?[\d.]+[a-z]{2}\])?"
    r"|\\.|#\d|:=|=:|\.\.\.|\{,\}|.",
    re.DOTALL,
)


class LatexError(BoxproofError):
    """Text that the reader does not understand, and the offset at which it stopped."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class Uncomputed(LatexError):
    """Notation that is known, but that the tree has no form for."""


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
    default: str | None = None
    """What the first argument is if it is left out. It then stands in square brackets."""
    is_alias: bool = False
    """Its body is one command of LaTeX itself, whatever macro has since taken that name."""


def group_end(tokens: Sequence[Token], start: int) -> int:
    """The position just after the argument that begins at `start`: one token, or a brace group."""
    depth = 0
    for position in range(start, len(tokens)):
        depth += (tokens[position].text == "{") - (tokens[position].text == "}")
        if depth <= 0:
            return position + 1
    offset = tokens[min(start, len(tokens) - 1)].start
    raise LatexError("a { is never closed" if depth else "an argument is missing", offset)


def option_end(tokens: Sequence[Token], start: int) -> int:
    """The position just after the argument in square brackets, if one begins at `start`."""
    if start >= len(tokens) or tokens[start].text != "[":
        return start
    end = start
    while end < len(tokens) and tokens[end].text != "]":
        end = group_end(tokens, end)
    if end == len(tokens):
        raise LatexError("a [ is never closed", tokens[start].start)
    return end + 1


def source(tokens: Sequence[Token]) -> str:
    """The tokens as LaTeX, spaced in one fixed way."""
    return "".join(token.text + " " * bool(re.fullmatch(r"\\[a-zA-Z]+", token.text)) for token in tokens).strip()


def scanned(text: str) -> list[Token]:
    tokens: list[Token] = []
    gap = ""
    for match in _TOKEN.finditer(text):
        if match["blank"]:
            gap = " "
            continue
        word = match[0]
        if len(word) > 2 and word.startswith((r"\begin", r"\end", "\\\\")):
            word = "\\\\" if word[1] == "\\" else re.sub(r"[\s*]|\[.\]", "", word)
        tokens.append(Token(word, match.start(), match.end(), gap))
        gap = ""
        if len(tokens) > MAX_TOKENS:
            raise LatexError(f"the formula has more than {MAX_TOKENS:,} tokens")
    return tokens


def expanded(tokens: list[Token], macros: Mapping[str, Macro], used: set[str]) -> list[Token]:
    position = expansions = 0
    while position < len(tokens):
        call = tokens[position]
        macro = macros.get(call.text)
        if macro:
            used.add(call.text)
        if macro is None or macro.is_alias:
            tokens[position] = call._replace(text=macro.body) if macro else call
            position += 1
            _brace_arguments(tokens, position, arity(tokens[position - 1].text), macros)
            continue
        expansions += 1
        if expansions > MAX_EXPANSIONS or len(tokens) > MAX_TOKENS:
            raise LatexError(f"the macro {call.text} does not stop expanding", call.start)
        end, arguments = _arguments(tokens, position, macro)
        tokens[position:end] = [
            token for piece in _in_place_of(call, macro.body) for token in arguments.get(piece.text, [piece])
        ]
    return tokens


def _in_place_of(call: Token, text: str) -> list[Token]:
    return [Token(piece.text, call.start, call.end, piece.gap) for piece in scanned(text)]


def _arguments(tokens: list[Token], position: int, macro: Macro) -> tuple[int, dict[str, list[Token]]]:
    """Where the call at this position ends, and what #1, #2 and so on stand for."""
    end, found = position + 1, []
    if macro.default is not None:
        end += source(tokens[end : end + 1]) == "*" and macro.arity > 1  # the star of \abs*{x} only sizes the bars
        start, end = end, option_end(tokens, end)
        found.append(tokens[start + 1 : end - 1] if end > start else _in_place_of(tokens[position], macro.default))
    while len(found) < macro.arity:
        start, end = end, group_end(tokens, end)
        found.append(unbraced(tokens[start:end]))
    return end, {f"#{number}": argument for number, argument in enumerate(found, 1)}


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


def unbraced(group: list[Token]) -> list[Token]:
    return group[1:-1] if group[0].text == "{" else group
