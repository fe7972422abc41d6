"""Notes as PDF, by running pdflatex on the LaTeX in a scratch folder."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..errors import BoxproofError
from .outline import Book, mark
from .to_tex import DOCUMENT, tex_files

SECONDS = 120
_INSTALL = (
    "on Debian or Ubuntu, install texlive-latex-recommended, texlive-fonts-recommended, texlive-pictures and lmodern"
)
# The mark goes into the file's first object, uncompressed. Dates and paths stay out, so that runs agree.
_DRIVER = (
    r"\pdfobjcompresslevel=0 \pdfinfoomitdate=1 \pdfsuppressptexinfo=-1 \pdftrailerid{}"
    rf"\immediate\pdfobj{{({mark(f'{DOCUMENT}.pdf')})}}\input{{{DOCUMENT}.tex}}"
)


def pdf_file(book: Book) -> tuple[str, bytes]:
    program = shutil.which("pdflatex")
    if program is None:
        raise BoxproofError(f"a PDF needs pdflatex, which is not on PATH; {_INSTALL}, or use --to html")
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in tex_files(book):
            Path(scratch, name).write_text(text, encoding="utf-8")
        for options in (["-draftmode"], ["-draftmode"], []):  # find the contents, then their pages, then print
            _run([program, *options], scratch)
        return f"{DOCUMENT}.pdf", Path(scratch, f"{DOCUMENT}.pdf").read_bytes()


def _run(command: list[str], folder: str) -> None:
    options = ["-no-shell-escape", "-halt-on-error", "-file-line-error", "-interaction=nonstopmode"]
    try:
        done = subprocess.run(
            [*command, *options, f"-jobname={DOCUMENT}", _DRIVER],
            cwd=folder,
            env={**os.environ, "max_print_line": "1000"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BoxproofError(f"pdflatex did not finish in {SECONDS} seconds") from None
    if done.returncode:
        error = re.search(r"^(?:! |\S+:\d+: ).*", done.stdout, re.MULTILINE)
        cause = error[0] if error else done.stdout[-300:]
        advice = _INSTALL if "not found" in cause else "--to tex writes the files that it was given"
        raise BoxproofError(f"pdflatex failed: {cause}\n{advice}")
