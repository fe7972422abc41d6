import subprocess
import sys
from pathlib import Path

import pytest

from boxproof.kernel.decision import INTERNAL_ERROR

LONG = "7" * 1000
TRUE = [
    r"9^{9^{9^{9}}} > 1", r"(10^{9})! > 10^{100}", r"\binom{10^9}{5\cdot10^8} > 0", r"\sum_{k=1}^{10^9} \frac1k < 30",
    r"(a+b+c+d+e)^{60} \ge 0", r"(x+1)^{1000} = (1+x)^{1000}", rf"\sqrt{{{LONG}^2x^2}} = {LONG}|x|",
    rf"x^{{{LONG}}}x = x^{{{LONG}+1}}", r"\Gamma(10^{20}) > 1", r"\prod_{k=1}^{10^6} k > 1",
    r"\lfloor e^{10^9} \rfloor > 0",
]  # fmt: skip
FALSE = [
    r"2^{2^{2^{2^{2^{2}}}}} = x", r"((100!)!)! = 1", r"(a+b+c+d+f)^{60} = a^{60}", r"\binom{x}{10^9} = 1",
    r"\sum_{k=1}^{10^{100}} k^{50} = 1", rf"\sqrt[{LONG}]{{2}} = 1", r"2^{1/10^{30}}x = x", rf"\sin({LONG}x) = 0",
    r"\Phi(10^{9^{9}}) = 1", r"e^{10^{12}\log 3}x = x", r"\sum_{i=1}^{200}\sum_{j=1}^{200}\sum_{k=1}^{200} x^{ijk} = 0",
    r"3^{10^{12}+1/2}x = x", r"\left|3x\right|^{10^{12}/7} = x",
]  # fmt: skip


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_heavy_claims_end_with_no_wrong_verdict():
    command = [sys.executable, Path(__file__).with_name("heavy.py"), *TRUE, *FALSE]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout.splitlines()
    for claim, line in zip([*TRUE, *FALSE], lines, strict=True):
        assert line.split()[0] in ("unproved", "proved" if claim in TRUE else "refuted"), claim
        assert INTERNAL_ERROR not in line, claim
