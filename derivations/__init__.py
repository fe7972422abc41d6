"""The statistics of diagnostic tests

An estimate of performance is computed from particular patients, and other patients would have given
another. These notes work out how much it would vary, under a stated way of sampling. They say nothing
of a biased enrolment, a poor reference standard or a hospital that was left out: a narrow interval
round the wrong quantity is still wrong.

So begin by naming the quantity: sensitivity at a fixed threshold among eligible patients with the
disease, say, or the difference between two models on the same patients. It fixes the denominator. A
95% interval is then a procedure that covers that fixed quantity in 95% of repeated studies. It is not
a probability about the one interval that you have.
"""

__all__ = [
    "proportion", "wald", "wilson", "exact_bounds", "clopper_pearson", "paired", "discordance", "mcnemar", "newcombe",
    "multiplicity", "importance", "planning", "power", "bootstrap", "confusion", "screening", "curves", "stable",
]  # fmt: skip
