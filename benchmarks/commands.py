"""Every command and Python entry point from a cold start, on a usual input and on ten times as much.

The peer is the time that Python takes to import SymPy and do nothing. Each figure is the best of three.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SECTION = r"""
## Clinic {i}

Of {n} patients, {i} were flagged, so $r_{{{i}}} = \frac{{{i}}}{{{n}}} \approx {rate:.3f}$. Throughout, $q = 1 - p$.

$$
\begin{{aligned}}
V_{{{i}}} &= \frac{{{i}p(1-p)}}{{n}} + \frac{{(p - {i})^2}}{{n}} \\
&= \frac{{{i}pq + p^2 - {twice}p + {square}}}{{n}}
\end{{aligned}}
$$

Also $\sum_{{k=1}}^n (k + {i}) = \frac{{n(n+1)}}{{2}} + {i}n$ and $\sqrt{{{square}p^2}} = {i}p$.
"""
RESULT = """
@topic.result("(x + {i})^2 = x^2 + {twice}x + {square}")
def square_{i}(d):
    return d.start("(x + {i})^2").expand()
"""


def numbered(template: str, count: int) -> str:
    values = (
        {"i": i, "n": 3 * i + 1, "rate": i / (3 * i + 1), "twice": 2 * i, "square": i * i} for i in range(2, count + 2)
    )
    return "".join(template.format(**value) for value in values)


def measure(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{arguments} failed")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(runs)


def project(folder: Path, size: int) -> None:
    (folder / "proofs").mkdir()
    note, topic = folder / "note.md", folder / "proofs/squares.py"
    note.write_text(numbered(SECTION, size))
    topic.write_text('from boxproof import Topic\ntopic = Topic(real="x")\n' + numbered(RESULT, size))
    for command in ("init --quiet", "add .", "-c user.name=b -c user.email=b@example.invalid commit --quiet -m Start"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    note.write_text(note.read_text().replace("+ 2n$", "+ n + n$", 1))
    topic.write_text(topic.read_text().replace("x^2 + 4x + 4", "x^2 + 4(x + 1)", 1))


def report(name: str, *figures: tuple[float, float]) -> None:
    cells = (f"{seconds:.2f} s, {seconds / unit:.1f} imports, {megabytes:.0f} MB" for seconds, megabytes in figures)
    print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    empty, usual, large = (Path(scratch, name) for name in ("empty", "usual", "large"))
    for folder, size in ((empty, 0), (usual, 30), (large, 300)):
        folder.mkdir()
        if size:
            project(folder, size)
    unit = measure(empty, "-c", "import sympy")[0]
    print(f"import sympy: {unit:.2f} s")
    for command in (
        "--help",
        "prove",
        "show wilson.roots",
        *(f"notes --to {to} --out {to}" for to in ("md", "tex", "html", "pdf")),
        "lab --out lab.html",
    ):
        report(f"boxproof {command}", measure(empty, "-m", "boxproof", *command.split()))
    for script in ("boxproof.decide('x^2 + 1 > x')", "boxproof.load()['wilson.roots'].theorem"):
        report(script, measure(empty, "-c", f"import boxproof; {script}"))
    for command in (
        "boxproof check note.md",
        "boxproof check note.md --out page.html",
        "boxproof prove",
        "boxproof notes --out md",
        "boxproof audit HEAD",
        "pytest proofs",
        "pytest --boxproof-notes note.md",
    ):
        report(command, *(measure(folder, "-m", *command.split()) for folder in (usual, large)))
    script = "boxproof.check('note.md')"
    report(script, *(measure(folder, "-c", f"import boxproof; {script}") for folder in (usual, large)))
