"""A column of text -> labels, numbers or names. What is missing or ambiguous is refused, with its line."""

import math
import re
from collections.abc import Callable
from functools import cached_property
from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..resampling import Floats, Indices
from .table import Table, folded, tidy

Labels = NDArray[np.bool_]

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?", ".", "#value!", "#ref!", "#div/0!", "#name?"}
YES = {"1", "true", "t", "yes", "y", "positive", "pos", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui"}
NO = {"0", "false", "f", "no", "n", "negative", "neg", "falsch", "faux", "falso", "onwaar", "nein", "non"}
SIGNS = ({"1": True, "-1": False}, {"+": True, "-": False})
"""These count only in pairs. Beside 0 and 1, a -1 often means "uncertain", and a dash "missing"."""

_WHOLE = re.compile(r"\+?(-?\d+)(?:[.,]0+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_ROUNDED_NAME = re.compile(r"\d[.,]\d+E\+\d\d")


def label(text: str) -> str:
    """One spelling for 1, 1.0 and +1, or for Yes and YES."""
    plain = folded(text).replace("\u2212", "-")
    return whole[1] if (whole := _WHOLE.fullmatch(plain)) else plain


class Column:
    """Each distinct text is read once, however many rows hold it."""

    def __init__(self, table: Table, name: str) -> None:
        self.table, self.name = table, name
        self._codes, distinct = pd.factorize(table.cells[name].to_numpy())
        self._texts: list[str] = [text.strip() for text in distinct]
        if missing := {text for text in self._texts if text.lower() in MISSING}:
            rows = int(np.array([text in missing for text in self._texts])[self._codes].sum())
            more = f", the first of {rows:,} rows without one" if rows > 1 else ""
            self.refuse(missing.__contains__, f"is a missing value{more}; fill it in, or remove the row")

    def refuse(self, is_faulty: Callable[[str], object], cause: str) -> NoReturn:
        """Stop at the first row whose text is faulty. If only the rows together are at fault, name the first."""
        code = next((code for code, text in enumerate(self._texts) if is_faulty(text)), 0)
        text = self._texts[code]
        line = self.table.cells.index[(self._codes == code).argmax()]
        self.table.refuse(self.name, line, f"has {repr(text[:60]) if text else 'an empty cell'}, which {cause}")

    def meanings(self, positive: str | None) -> dict[str, bool]:
        """Whether each label of a column of truth is the positive class."""
        if positive is None and (known := self._usual_meanings()) is not None:
            return known
        counts = pd.Series(np.bincount(self._codes)).groupby(list(map(label, self._texts)), sort=False).sum()
        classes = list(counts.sort_values(ascending=False, kind="stable").index)
        listed = " and ".join(repr(name[:60]) for name in classes[:2])
        if len(classes) > 2:
            usual = YES | NO if positive is None and set(classes[:2]) <= YES | NO else classes[:2]
            self.refuse(lambda text: label(text) not in usual, f"is a third class beside {listed}; there must be two")
        if positive is None:
            self.refuse(
                lambda text: label(text) not in YES | NO,
                f"does not show the positive class; the labels are {listed}, so name one with --positive",
            )
        if label(positive) not in classes:
            self.refuse(bool, f"is not --positive {positive!r}, and nor is any other row; the labels are {listed}")
        return {name: name == label(positive) for name in classes}

    def labels(self, meanings: dict[str, bool]) -> Labels | None:
        """The column as labels, if it uses those of the truth or the usual ones."""
        uses_the_truths = all(label(text) in meanings for text in self._texts)
        known = meanings if uses_the_truths else self._usual_meanings()
        if known is None:
            return None
        if not uses_the_truths and any(is_positive and name in NO for name, is_positive in meanings.items()):
            self.refuse(
                lambda text: label(text) not in meanings,
                "could mean either class, since --positive reverses the usual labels; use the labels of the truth",
            )
        return np.array([known[label(text)] for text in self._texts])[self._codes]

    def numbers(self, meanings: dict[str, bool]) -> Floats:
        """Scores, with a decimal point or a decimal comma, and perhaps a percent sign."""
        if np.isnan(self._values).any():
            known = meanings.keys() | YES | NO
            words = {text for text, value in zip(self._texts, self._values, strict=True) if math.isnan(value)}
            if strays := {text for text in words if label(text) not in known}:
                self.refuse(strays.__contains__, "is neither a label of the truth nor a finite number")
            self.refuse(words.__contains__, "is a label, while other rows are not; use labels or scores throughout")
        commas = [text for text in self._texts if "," in text]
        if commas and any("." in text for text in self._texts):
            self.refuse(commas[0].__eq__, "has a comma, while other rows have a decimal point; use one decimal mark")
        if commas and self.table.delimiter != ";" and all(map(_THOUSANDS.fullmatch, commas)):
            self.refuse(commas[0].__eq__, "may have a decimal comma or a thousands separator; write it without a comma")
        return self._values[self._codes]

    def patients(self) -> Indices:
        """A number for each patient, which does not depend on the order of the rows."""
        if "-" in self._texts:
            self.refuse("-".__eq__, "is a missing value; fill it in, or remove the row")
        if any(map(_ROUNDED_NAME.fullmatch, self._texts)):
            self.refuse(_ROUNDED_NAME.fullmatch, "a spreadsheet has rounded; save the column as text")
        if len({label(text) for text in self._texts}) < len(set(self._texts)):
            first: dict[str, str] = {}
            self.refuse(
                lambda text: first.setdefault(label(text), text) != text,
                "differs from an earlier name only in how it is typed; spell each patient one way",
            )
        ranks = {text: rank for rank, text in enumerate(sorted(set(self._texts)))}
        return np.array([ranks[text] for text in self._texts])[self._codes]

    def groups(self) -> tuple[list[str], Indices]:
        """The names of the subgroups, in order, and the subgroup of each row."""
        spelling = {label(text): tidy(text) for text in reversed(self._texts)}
        ranks = {key: rank for rank, key in enumerate(sorted(spelling, key=_naturally))}
        return [spelling[key] for key in ranks], np.array([ranks[label(text)] for text in self._texts])[self._codes]

    @cached_property
    def _values(self) -> Floats:
        return np.array([_number(text) for text in self._texts])

    def _usual_meanings(self) -> dict[str, bool] | None:
        if all(label(text) in YES or label(text) in NO for text in self._texts):
            return {label(text): label(text) in YES for text in self._texts}
        return next((pair for pair in SIGNS if all(label(text) in pair for text in self._texts)), None)


def _number(text: str) -> float:
    plain = text.replace(",", ".").replace("\u2212", "-").replace("\uff0e", ".")
    if plain.endswith("%"):
        plain = plain[:-1].rstrip() + "e-2"  # Dividing by 100 would round twice, and could cross the threshold.
    try:
        value = float(plain)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) and "_" not in text else math.nan


def _naturally(name: str) -> str:
    """A key that puts site 2 before site 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
