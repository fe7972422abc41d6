"""The `lab` command."""

from pathlib import Path
from typing import Annotated

import typer

from boxproof.cli.output import say
from boxproof.errors import BoxproofError
from boxproof.files import write_generated


def lab(
    out: Annotated[Path | None, typer.Option(help="Write the page to this file instead of opening it.")] = None,
) -> None:
    """Explore screening metrics in an interactive page that works offline."""
    import tempfile
    import webbrowser

    from .page import page

    content = page().encode()
    # The browser reads the file after this process has gone, so it is left in place.
    path = out or Path(tempfile.mkdtemp(prefix="boxproof-"), "lab.html")
    write_generated({path: content})
    say(f"Wrote {path}")
    if out is None and not webbrowser.open(path.as_uri()):
        raise BoxproofError(f"found no browser to open the page; open {path} yourself")
