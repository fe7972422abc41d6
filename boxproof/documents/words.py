"""Which runs of plain letters in a note are words, such as TP or Var, and which are products."""

from collections.abc import Iterable, Iterator

from ..latex import spelling
from ..latex.tokens import Token, arity

_SPELT = (spelling.KNOWN_WORDS.keys() | spelling.FUNCTIONS_OF_PROGRAMS) - {"and", "or", "tr"}


def single_letters(sides: Iterable[list[Token]]) -> set[str]:
    return {run[0].text for side in sides for run in _letter_runs(side) if len(run) == 1}


def with_words(tokens: list[Token], singles: set[str]) -> list[Token]:
    """Capitals and long runs are words, unless each of their letters also stands alone somewhere."""
    joined = list(tokens)
    for run in _letter_runs(tokens):
        text = "".join(token.text for token in run)
        is_name = (text.isupper() or len(text) > 4) and not set(text) <= singles
        if len(text) > 1 and (is_name or text in _SPELT):
            start = joined.index(run[0])
            word = spelling.KNOWN_WORDS.get(text, rf"\mathrm{{{text}}}")
            joined[start : start + len(run)] = [run[0]._replace(text=word, end=run[-1].end)]
    return joined


def _letter_runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """Letters with nothing between them. One that is a command's whole argument stands alone."""
    run: list[Token] = []
    arguments = 0
    for token in tokens:
        is_letter = len(token.text) == 1 and token.text.isalpha()
        if run and (not is_letter or token.gap or token.start == run[-1].start):
            yield run
            run = []
        if is_letter and arguments:
            yield [token]
        elif is_letter:
            run.append(token)
        arguments = arity(token.text) or (max(arguments - 1, 0) if token.text != "{" else 0)
    if run:
        yield run
