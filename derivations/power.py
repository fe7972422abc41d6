r"""The power of McNemar's test

Power is the chance that a test rejects when the models really differ. McNemar's test sees only the
discordant patients, so the calculation has two stages: how many of them there will be, and how they
will divide. Summing over both gives the power exactly. A large study of two models that seldom
disagree can estimate each accuracy closely, and still have little power.
"""

from boxproof import Calculation, Derivation, Topic

topic = Topic(r"n \in \mathbb{Z}", r"n \ge 1", r"p_b, p_c \ge 0", r"p_b + p_c \le 1")
topic.counts("n", "The patients on whom only A is right, and only B.", b="p_b", c="p_c")
topic.define("m = b + c", "The number of discordant patients.")


@topic.result(r"\delta = p_b + p_c")
def discordance_rate(d: Derivation) -> Calculation:
    """Each patient is discordant with this chance, independently of the rest. So $m$ is binomial."""
    return d.expectation("m/n")


@topic.result(r"\theta = \frac{p_b}{p_b + p_c}", given="p_b + p_c > 0")
def share_of_gains(d: Derivation) -> Calculation:
    """Given $m$, the gains are tosses of a coin with this bias. The further it is from fair, the fewer are needed."""
    return d.start(r"\frac{\mathbb{E}[b]}{\mathbb{E}[m]}").compute()
