"""The [tool.boxproof] table of the nearest pyproject.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from .errors import BoxproofError
from .files import read_text

_KINDS: dict[str, type | tuple[type, ...]] = {
    "topics": str,
    "exclude": list,
    "macros": list,
    "time-limit": (int, float),
}


@dataclass(frozen=True)
class Settings:
    """Paths and patterns are relative to `root`, the folder of the pyproject.toml."""

    root: Path
    topics: str | None = None
    exclude: tuple[str, ...] = ()
    macros: tuple[str, ...] = ()
    time_limit: float = 5.0


def settings(start: Path | None = None) -> Settings:
    here = (start or Path.cwd()).resolve()
    path = next(
        (folder / "pyproject.toml" for folder in (here, *here.parents) if (folder / "pyproject.toml").is_file()), None
    )
    if path is None:
        return Settings(here)
    try:
        table = tomllib.loads(read_text(path)).get("tool", {}).get("boxproof", {})
    except tomllib.TOMLDecodeError as error:
        raise BoxproofError(f"{path}: {error}") from None
    for key, value in table.items():
        if key not in _KINDS:
            raise BoxproofError(f"{path}: [tool.boxproof] has no setting {key!r}; it knows {', '.join(_KINDS)}")
        wrong_items = isinstance(value, list) and not all(isinstance(item, str) for item in value)
        if not isinstance(value, _KINDS[key]) or wrong_items or (key == "time-limit" and not 0 < table[key] <= 3600):
            raise BoxproofError(f"{path}: [tool.boxproof] {key} cannot be {value!r}")
    lists = (tuple(table.get(key, ())) for key in ("exclude", "macros"))
    return Settings(
        path.parent, table.get("topics"), next(lists), next(lists), table.get("time-limit", Settings.time_limit)
    )
