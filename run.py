"""Set up a virtual environment if need be, then run a command in it.

python3 run.py prove     any boxproof command
python3 run.py test      the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install once for each state of pyproject.toml."""
    project = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_bytes() == project:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}{extras}"], stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_bytes(project)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("boxproof needs Python 3.11 or later.")
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([SCRIPTS / "python", "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([SCRIPTS / "boxproof", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
