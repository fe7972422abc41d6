"""A CSV, TSV or xlsx file -> the wanted columns as text, indexed by the line that each row starts on."""

import csv
import difflib
import io
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn
from zipfile import ZipFile

import openpyxl
import pandas as pd

from boxproof.errors import BoxproofError

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"

Row = tuple[int, list[str]]


class _Unsplittable(BoxproofError):
    pass


@dataclass(frozen=True)
class Table:
    path: Path
    cells: pd.DataFrame
    header_line: int
    delimiter: str | None

    def refuse(self, column: str, line: int, cause: str) -> NoReturn:
        raise BoxproofError(f"{self.path}:{line}: column {column!r} {cause}")


def read_table(path: Path, columns: Sequence[str], sheet: str | None = None, encoding: str = "utf-8") -> Table:
    """The header is the first row that names the columns. Below it, only rows with nothing in them are skipped."""
    try:
        _check_size(path, path.stat().st_size)
        layouts = _sheets(path, sheet) if path.suffix.lower() in (".xlsx", ".xlsm") else _splits(path, sheet, encoding)
    except OSError as error:
        raise BoxproofError(f"{path}: {error.strerror}") from None

    headed = [(_find_header(rows, columns), delimiter, rows) for delimiter, rows in layouts]
    complete = [found for found in headed if _named(found[0][1], columns) == len(columns)]
    if len(complete) > 1 and complete[0][1] is None:
        raise BoxproofError(f"{path}: {len(complete)} sheets have these columns; choose one with --sheet")
    (line, header), delimiter, rows = max(headed, key=lambda found: _likeness(found[0][1], columns))
    if not header:
        raise BoxproofError(f"{path}: the file is empty, or starts with a quote that is not closed")
    places = [_place(f"{path}:{line}", header, column) for column in columns]

    lines, kept, width = [], [], len(header)
    for number, cells in rows:
        if len(cells) != width:
            if delimiter and "".join(cells[width:]).strip():
                raise BoxproofError(
                    f"{path}:{number}: this row has {len(cells)} cells and the header has {width}; "
                    "name every column, and put quotes round a value that holds the separator"
                )
            cells += [""] * (width - len(cells))
        lines.append(number)
        kept.append(tuple(map(cells.__getitem__, places)))
        if len(lines) > MAX_ROWS:
            raise BoxproofError(f"{path}: more than {MAX_ROWS:,} rows, which is the limit")
    if not lines:
        raise BoxproofError(f"{path}:{line}: there are no rows under the header")
    return Table(path, pd.DataFrame(kept, index=lines, columns=list(columns), dtype=object), line, delimiter)


def nearest(name: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    spelling = {folded(known): known for known in names if known.strip()}
    close = difflib.get_close_matches(folded(name), spelling, n=1, cutoff=0.5)
    listed = ", ".join(repr(known[:40]) for known in islice(spelling.values(), 20))
    hint = f"; did you mean {spelling[close[0]]!r}?" if close else "."
    return f"{hint} There are: {listed}{', ...' if len(spelling) > 20 else ''}"


def tidy(text: str) -> str:
    """With single spaces, and one way to write an accented letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """Without the differences that a reader would not notice: case, spacing, width and a closing full stop."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().removesuffix(".")


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise BoxproofError(f"{path}: more than {MAX_BYTES // 10**6} MB of data, which is the limit")


def _splits(path: Path, sheet: str | None, encoding: str) -> list[tuple[str | None, Iterator[Row]]]:
    """The rows of a text file under each delimiter. They are split only as far as they are read."""
    if sheet is not None:
        raise BoxproofError(f"{path}: --sheet is for xlsx files")
    data = path.read_bytes()
    advice = "save it as CSV UTF-8 or xlsx, or name its encoding, such as --encoding cp1252 or --encoding utf-16"
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BoxproofError(f"{path}:{line}: this is not {encoding} text; {advice}") from None
    except LookupError:
        raise BoxproofError(f"--encoding: {encoding!r} is not a known text encoding") from None
    if "\0" in text:
        raise BoxproofError(f"{path}: this is not {encoding} text; {advice}")
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="").readlines()
    return [(delimiter, _split(path, lines, delimiter)) for delimiter in DELIMITERS]


def _split(path: Path, lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start:
                # A cell may span lines. But a stray quote swallows rows, and then the strict reader objects.
                next(csv.reader(lines[start - 1 : reader.line_num], reader.dialect, strict=True))
            if "".join(cells).strip():
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise _Unsplittable(f"{path}:{start}: a quote is not closed, or a cell is too long ({error})") from None


def _sheets(path: Path, sheet: str | None) -> list[tuple[str | None, Iterator[Row]]]:
    data = io.BytesIO(path.read_bytes())
    warnings.filterwarnings("ignore", module="openpyxl")  # They concern styles and extensions, not values.
    try:
        unpacked = sum(part.file_size for part in ZipFile(data).infolist())
        _check_size(path, unpacked)
        sheets = {found.title: found for found in openpyxl.load_workbook(data, read_only=True, data_only=True)}
    except BoxproofError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise _damaged(path, error) from None
    if sheet is not None and sheet not in sheets:
        raise BoxproofError(f"{path}: there is no sheet {sheet!r}{nearest(sheet, sheets)}")
    return [(None, _sheet_rows(path, found)) for title, found in sheets.items() if sheet in (None, title)]


def _sheet_rows(path: Path, sheet: "openpyxl.worksheet.worksheet.Worksheet") -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would drop rows.
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = ["" if value is None else str(value) for value in values]
            if "".join(cells).strip():
                yield number, cells
    except Exception as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> BoxproofError:
    return BoxproofError(f"{path}: this is not a readable xlsx file ({error})")


def _find_header(rows: Iterator[Row], columns: Sequence[str]) -> Row:
    """Read up to the row that names every column. If there is none, give the row that comes closest."""
    seen: list[Row] = [(1, [])]
    try:
        for row in islice(rows, HEADER_WITHIN):
            if _named(row[1], columns) == len(columns):
                return row
            seen.append(row)
    except _Unsplittable:  # Under the wrong delimiter, sound quotes look broken.
        pass
    return max(seen, key=lambda row: _likeness(row[1], columns))


def _named(cells: list[str], columns: Sequence[str]) -> int:
    names = set(map(folded, cells))
    return sum(folded(column) in names for column in columns)


def _likeness(cells: list[str], columns: Sequence[str]) -> tuple[int, int]:
    return _named(cells, columns), len(cells)


def _place(where: str, header: list[str], column: str) -> int:
    exact = [place for place, name in enumerate(header) if name.strip() == column]
    places = exact or [place for place, name in enumerate(header) if folded(name) == folded(column)]
    if not places:
        raise BoxproofError(f"{where}: there is no column {column!r}{nearest(column, header)}")
    if len(places) > 1:
        raise BoxproofError(f"{where}: {len(places)} columns are named {column!r}; rename all but one")
    return places[0]
