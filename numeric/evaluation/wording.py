"""How figures are written, in the terminal and on the page alike."""

import math

from .report import Comparison, Estimate, Section


def figure(value: float, signed: bool = False) -> str:
    """Three decimals, or as many more as keep a value near 0 or 1 from passing for it."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "infinite"
    gap = min(abs(value), abs(1 - abs(value)))
    decimals = 1 if value >= 10 else 3 if gap < 1e-12 else max(3, -math.floor(math.log10(2 * gap)))
    return f"{value:{'+' if signed and value else ''}.{decimals}f}"


def span(lower: float, upper: float, signed: bool = False) -> str:
    return "" if math.isnan(lower) else f"[{figure(lower, signed)}, {figure(upper, signed)}]"


def p_value(p: float) -> str:
    return "" if math.isnan(p) else "<1e-15" if p < 1e-15 else f"{p:.1e}" if p < 0.0001 else f"{p:.4f}"


def evidence(found: Estimate | Comparison) -> str:
    """The counts behind a figure."""
    parts = []
    if isinstance(found, Estimate) and found.trials is not None:
        parts.append(f"{found.successes:,}/{found.trials:,}")
    if isinstance(found, Comparison) and found.only_a is not None:
        parts.append(f"discordant {found.only_a:,}:{found.only_b:,}")
    if found.design_effect is not None and found.design_effect > 1:
        parts.append(f"design effect {found.design_effect:.2f}")
    if found.undefined_resamples:
        parts.append(f"undefined in {counted(found.undefined_resamples, 'resample')}")
    return ", ".join(parts)


def size(section: Section) -> str:
    rows = f"{counted(section.rows, 'row')} of " if section.rows > section.patients else ""
    return (
        f"{rows}{counted(section.patients, 'patient')}: {section.positives:,} positive, {section.negatives:,} negative"
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
