r"""Wald's interval, and where it fails

The interval that everyone learns first takes two liberties. It treats the error of $\hat p$, measured in
standard errors, as a standard normal variable. Then, since the standard error depends on the unknown $p$, it
puts $\hat p$ there instead.

The second liberty does the damage. A sample that is lucky enough to land near 0 or 1 also gets a small
estimated variance, so the interval is narrowest just when it is most wrong. Good diagnostic tests live near
1.
"""

from boxproof import Calculation, Derivation, Topic

from . import proportion

topic = Topic("n > 0", "z > 0", r"0 \le \hat p \le 1", r"0 \le p \le 1")
topic.text(r"For a confidence of $1-\alpha$, the critical value $z$ is $\Phi^{-1}(1-\alpha/2)$.")

PLUG_IN = proportion.variance.formula(r"p = \hat p")
topic.approximation(f"v = {PLUG_IN}", r"The variance of the estimate, with $\hat p$ in place of $p$.")


@topic.result(r"w_\pm = \hat p \pm z\sqrt{\frac{\hat p(1-\hat p)}{n}}")
def interval(d: Derivation) -> Calculation:
    r"""The ends are the two values of $p$ that lie $z$ standard errors from $\hat p$, which are the roots of
    $(\hat p - p)^2 - z^2 v$. Because $v$ is the same for every $p$, the interval is symmetric.
    """
    return d.roots(r"(\hat p - p)^2 = z^2 v", "p").eq(r"\hat p \pm z\sqrt{v}", "simplify").unfold("v")


@topic.result(r"[w_-, w_+] = [1, 1]")
def collapses_at_one(d: Derivation) -> Calculation:
    """With no failure the estimated variance is zero, and the interval is one point, however small $n$ is."""
    return d.at(interval, r"\hat p = 1").simplify()


@topic.result(r"[w_-, w_+] = [0, 0]")
def collapses_at_zero(d: Derivation) -> Calculation:
    """The same happens with no success."""
    return d.at(interval, r"\hat p = 0").simplify()


@topic.result("p^{10} > 0", given="0 < p < 1")
def ten_successes_are_possible(d: Derivation) -> Calculation:
    """Yet any sensitivity short of 1 can give ten detections in ten patients. The data do not show $p$ to be 1."""
    return d.directly()


@topic.example(r"[w_-, w_+] = \left[\frac{5-\sqrt{95}}{100}, \frac{5+\sqrt{95}}{100}\right]")
def one_of_twenty(d: Derivation) -> Calculation:
    r"""Trouble starts before the boundary is reached. One success in twenty gives an estimate of 0.05 and a
    half-width of $\sqrt{95}/100$, which is nearly twice as large.
    """
    return d.at(interval, r"\hat p = \frac1{20}, n = 20, z = 2").eq(
        r"\left[\frac1{20} - \frac{\sqrt{95}}{100}, \frac1{20} + \frac{\sqrt{95}}{100}\right]", "the half-width"
    )


@topic.example("w_- < 0")
def lower_end_is_negative(d: Derivation) -> Calculation:
    """That interval reaches below zero, where no probability lies."""
    return (
        d.use(one_of_twenty)
        .start("w_-")
        .eq(r"\frac{5-\sqrt{95}}{100}", "the last example")
        .lt("0", "since $95$ exceeds $25$")
    )


@topic.result(r"\max(0, w_-) \le p \le w_+ \iff w_- \le p \le w_+")
def truncation_keeps_coverage(d: Derivation) -> Calculation:
    """It is tempting to cut the negative part off. But the true $p$ was never in that part, so the shorter
    interval covers it in exactly the same samples. Truncation hides the symptom and cures nothing.
    """
    return d.directly()
