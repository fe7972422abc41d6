"""Which files an audit covers, and how each revision's are read."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..documents.note import macros_of
from ..documents.sources import is_excluded, is_note, load_source, outermost
from ..errors import BoxproofError
from ..files import MARK, declares_topic
from ..latex.tokens import Macro
from ..settings import Settings, settings
from .changes import Change
from .library import Library, library_files
from .notes import note_changes
from .revisions import Revision, repository
from .topics import TopicAudit


def audit(old: str, new: str | None = None, paths: Sequence[Path] = ()) -> list[Change]:
    """What changed in meaning from one git revision to another, or to the working tree. It runs their topics."""
    root, configured = repository(Path.cwd()), settings()
    revisions = Revision(root, old), Revision(root, new)
    wanted = [_within(root, path, revisions) for path in paths] or [Path()]
    notes = [_notes(revision, wanted, configured) for revision in revisions]
    folders = [_topic_folders(revision, wanted, configured if not paths else None) for revision in revisions]
    if not any((*notes, *folders)):
        raise BoxproofError(f"there are no notes or topics in {', '.join(map(str, paths)) or root}")
    in_topics = (
        c for c in _topic_changes(revisions, folders, configured) if any(map(Path(c.file).is_relative_to, wanted))
    )
    listed = [*_note_changes(revisions, notes, configured), *in_topics]
    return sorted(
        (replace(c, file=os.path.relpath(root / c.file)) for c in listed), key=lambda change: (change.file, change.line)
    )


def _within(root: Path, path: Path, revisions: Sequence[Revision]) -> Path:
    full = path.resolve()
    if not full.is_relative_to(root):
        raise BoxproofError(f"{path} is outside the repository")
    if not any(file.is_relative_to(full.relative_to(root)) for revision in revisions for file in revision.files):
        raise BoxproofError(f"{path} is in neither {revisions[0].label} nor {revisions[1].label}")
    return full.relative_to(root)


def _notes(revision: Revision, wanted: list[Path], configured: Settings) -> dict[Path, bytes]:
    """Generated notes are left out, since their topics are audited."""
    chosen = [file for file in revision.files if is_note(file) and any(map(file.is_relative_to, wanted))]
    contents = revision.fetch([file for file in chosen if not is_excluded(revision.root / file, configured)])
    return {file: data for file, data in contents.items() if MARK.encode() not in data[:4096]}


def _note_changes(
    revisions: tuple[Revision, Revision], notes: list[dict[Path, bytes]], configured: Settings
) -> Iterator[Change]:
    """Only the notes that differ are read. A LaTeX file may differ through one that it inputs."""
    old, new = (_macros(revision, configured) for revision in revisions)
    differing = {file for file in {*notes[0], *notes[1]} if old != new or notes[0].get(file) != notes[1].get(file)}
    differing.update(file for own in notes for file in own if file.suffix.lower() == ".tex")
    before, after = (
        outermost([load_source(file, revision.text) for file in sorted(differing & own.keys())])
        for revision, own in zip(revisions, notes, strict=True)
    )
    same = {(source.name, source.text) for source in before} & {(source.name, source.text) for source in after}
    before, after = ([s for s in side if old != new or (s.name, s.text) not in same] for side in (before, after))
    return note_changes(before, after, (old, new), configured.time_limit)


def _macros(revision: Revision, configured: Settings) -> dict[str, Macro]:
    paths = (Path(os.path.relpath(configured.root / name, revision.root)) for name in configured.macros)
    return macros_of(load_source(path, revision.text) for path in paths if path in revision.files)


def _topic_folders(revision: Revision, wanted: list[Path], configured: Settings | None) -> list[Path]:
    """The project's setting if it names a part of this revision, and otherwise every folder that declares a topic."""
    if configured and configured.topics:
        named = Path(os.path.relpath(configured.root / configured.topics, revision.root))
        wanted = [named] if any(file.is_relative_to(named) for file in revision.files) else wanted
    chosen = [file for file in revision.files if file.suffix == ".py" and any(map(file.is_relative_to, wanted))]
    folders = {file.parent for file, data in revision.fetch(chosen).items() if declares_topic(file, data)}
    return sorted(folder for folder in folders if not folders & set(folder.parents))


def _topic_changes(
    revisions: tuple[Revision, Revision], folders: list[list[Path]], configured: Settings
) -> Iterator[Change]:
    code = [library_files(revision, own) for revision, own in zip(revisions, folders, strict=True)]
    if code[0] == code[1]:
        return
    with tempfile.TemporaryDirectory() as scratch:
        # Both are loaded from copies, so that not even a cache file is written into the working tree.
        copies = [Path(scratch).resolve() / side for side in ("old", "new")]
        try:
            libraries = [Library(*parts) for parts in zip(copies, code, folders, strict=True)]
            yield from TopicAudit(libraries[0], libraries[1], configured.time_limit).changes()
        except BoxproofError as error:
            message = str(error)
            for copy, revision in zip(copies, revisions, strict=True):
                message = message.replace(f"{copy}{os.sep}", f"{revision.label} does not load: ")
            raise BoxproofError(message) from None
