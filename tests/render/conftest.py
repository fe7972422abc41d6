import os
import shutil
import textwrap

import pytest

import boxproof

AWKWARD = r'''
r"""Costs & 100% of_it

Half is 50% of a_b & c #1 ~ ^ {x} \input{secret} <script>window.hacked = 1</script> at $5 and $10, α ≤ 1.
Code `<b>$x$ & y</b>` and ![pixel](pixel.png) and {{ site }} {% endraw %} stay as they are.

- [one] of *two*
- a [link](https://example.org/a_b%20c)

| Name | Size |
|---|---|
| a & b | $|x|$ |

    indented <code> 5% $y$

$$
x
- 1
$$
"""
from boxproof import Topic

topic = Topic("x > 0", "y > 0")


@topic.result("(x + 1)^2 = x^2 + 2x + 1")
def square(d):
    """It is 100% <i>true</i> for $x < 1$ & more."""
    return d.start("(x + 1)^2").expand(r"50% of a_b & <img src=x> {#} ^~\ $x$")


@topic.result(r"(x + y + 1)^7 \ge 1")
def long_sum(d):
    reason = "multiply out every bracket, and then collect the like terms, of which there are a great many in $x + y$"
    return d.use(square).start("(x + y + 1)^7").expand(reason).ge("1")


@topic.result(r"\frac{" + " + ".join(f"{k}x^{{{k}}}" for k in range(2, 30)) + "}{y} > 0")
def wide_fraction(d):
    return d.directly()
'''


@pytest.fixture(scope="session")
def program():
    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def statistics():
    return boxproof.load("statistics")


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """A user's topic that is full of special characters and of formulas that are too wide."""
    path = tmp_path_factory.mktemp("topics") / "awkward.py"
    path.write_text(AWKWARD, encoding="utf-8")
    return boxproof.load(path)


@pytest.fixture
def write_topic(tmp_path):
    def write(source, name="mine"):
        path = tmp_path / "proofs" / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text("from boxproof import Topic\n" + textwrap.dedent(source), encoding="utf-8")
        return path

    return write
