"""Seeded claims that are true or nearly true. A purely random claim is false, and tests only the refuter."""

import re
from random import Random

from boxproof.kernel import computed
from boxproof.kernel.budget import OutOfTime, interruptible, time_limit
from boxproof.latex import read
from boxproof.terms.to_sympy import Bridge
from boxproof.terms.tree import COMPARISONS, Num, Op, Sym, add, is_op, is_statement, neg, op, substitute, walk

from .labelled import cases, hypotheses


def options(text):
    return [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]


# A hole is @ and a letter. Holes with the same letter in one template get the same filling.
LEAVES = options(
    r"x; x; x; y; y; n; 0; 1; 2; 3; -1; -2; \frac12; -x; x-1; 1-x; x+y; x^2; xy; x-\sqrt2; x+\sqrt2; x^2-2"
)
SHAPES = options(r"""
    @A+@B; @A-@B; @A@B; @A@B; \frac{@A}{@B}; \frac{1}{@A}; @A^2; @A^3; @A^{-1}; @A^{@N}; @A^{@B}; @A^{1/2}; @A^{2/3}
    \sqrt{@A}; \sqrt[3]{@A}; \sqrt[n]{@A}; \left|@A\right|; e^{@A}; \log@A; \max(@A,@B); \min(@A,@B); \sin@A; \cos@A
    \arctan@A; \arcsin@A; \Phi@A; \lfloor@A\rfloor; @N!; \binom{@A}{@N}; \binom{@M}{@N}; \Gamma@A; (-1)^{@N}
""")
WHOLE = options("n; n; n; m; m; 0; 1; 2; 3; -1; n+1; n-1; 2n; n+m; n-m; -n; 2n+1")
SUMMANDS = options(r"""
    k; k^2; 1; x; x^k; 2^k; (-1)^k; 2^{-k}; \frac1k; \frac1{k+1}; \frac1{k(k+1)}; \binom nk; \binom{m}{n-k}; k!; k-n
    \frac1{k!}; \frac{1}{(k+1)!}; \frac{1}{(n-k)!}; |k-2|; |k-m|; \log k; a_k; a_{k+1}-a_k; 0^{k}; y^{n-k}; \frac1x; |n|
    a_{n-k}; a_{k+m}; \frac{1}{n-k+1}; \frac1{k^2}; \binom xk; \binom{y}{n-k}; \binom{2n+1}{k}; \binom{2n}{k}; k-1
    \binom{k+m}{k}; \sqrt{k^2}; \max(k,m); \sum_{j=1}^{k} a_j; \sum_{j=k}^{n} j; e^{kx}; x+k; \log(x+k); \frac{n}{n}
""")
CURVES = options(r"""
    t; t^2; 1; x; t^x; t^n; \frac1t; \frac1{t^2}; \frac{1}{t-x}; \frac1{1+t^2}; \sqrt t
    \frac1{\sqrt t}; |t|; |t-x|; 1-t
    e^{-t}; e^{xt}; e^{-t^2}; e^{-|t|}; \log t; \log|t|; \sin t; \cos t; (1-t)^y; \max(t,x); \frac{t}{|t|}; \sqrt[3]{t}
    e^{-t^3}; e^{-1/t}; e^{-(\log t)^2}; e^{-e^t}; (1+t)^y; 1-\Phi(t); \Gamma(t); \lfloor t\rfloor; \sin(\pi nt); t^{-x}
    \arctan t; \Phi(t); \frac{1}{1+e^t}; \sqrt{t^2+x}; \log(1+t); e^t-1; x^t; \frac{xt+1}{yt+2}; \arcsin t; e^{1/t}; t+y
""")
POINTS = options(r"0; 0; 0; 1; 1; -1; 2; x; y; \infty; \infty; -\infty")
RANDOM = options(r"X; X; Y; Y; X+Y; X-x; xX; XY; X^2; |X|; |X-Y|; \max(X,Y); x; 2; e^X; \frac1X; X-\mathbb E[X]")
COUNTS = options("K; K; K^2; n-K; K-1; xK; 1; |K-1|")
REWRITES = options(r"""
    \frac{@A@B}{@A} = @B; \sqrt{@A^2} = @A; \sqrt{@A^2} = \left|@A\right|; \sqrt{@A}^2 = @A; @A-@A = 0; @A^0 = 1
    \sqrt{@A@B} = \sqrt{@A}\sqrt{@B}; \sqrt{\frac{@A}{@B}} = \frac{\sqrt{@A}}{\sqrt{@B}}; \sqrt[3]{@A^3} = @A
    \sqrt{@A^2@B} = @A\sqrt{@B}; \sqrt{@A@B@C} = \sqrt{@A@B}; \sqrt[n]{@A^n} = @A; \sqrt[n]{@A} \ge 0; 0^{@A} = 0
    \left(@A^{@B}\right)^{@C} = @A^{@B@C}; @A^{@B}@A^{@C} = @A^{@B+@C}; \left(@A@B\right)^{@C} = @A^{@C}@B^{@C}
    @A^{@N}@A^{@M} = @A^{@N+@M}; @A^{@B} = e^{@B\log@A}; @A^{@B} > 0; @A^{2@N} \ge 0; (-@A)^{@N} = (-1)^{@N}@A^{@N}
    \log(@A@B) = \log@A+\log@B; \log(@A^{@B}) = @B\log@A; e^{\log@A} = @A; \log@A \le @A-1; e^{@A} \ge 1+@A
    \log(1+@A) \ge @A-\frac{@A^2}{2}; e^{@A} \ge 1+@A+\frac{@A^2}{2}; \sin@A \le @A; \arctan@A \le @A
    \left|@A@B\right| = @A\left|@B\right|; \left|@A+@B\right| \le \left|@A\right|+@B; \max(@A,@B) \ge @A
    \frac{@A}{@B}+\frac{1}{@C} = \frac{@A@C+@B}{@B@C}; @A+\frac{1}{@A} \ge 2; @A^2+@B^2 \ge 2@A@B; @A^2 \ge @A
    @A < @B \iff @A@C < @B@C; @A < @B \iff @A^2 < @B^2; @A < @B \implies \frac1{@A} > \frac1{@B}; @A > 0; @A \ne @B
    @A@B = @A@C \implies @B = @C; @A \le @B \iff \log@A \le \log@B; @A < @B \iff \Phi@A < \Phi@B; @A \ge @B
    @A^{@C} < @B^{@C} \iff @A < @B; @A = @B \implies @A^{@C} = @B^{@C}; @N < @M \iff @N+1 \le @M; @A \in \mathbb Z
    \lfloor@A+@B\rfloor = \lfloor@A\rfloor+@B; \lceil@A\rceil < @A+1; \Phi(-@A) = 1-\Phi@A; \Phi^{-1}(\Phi@A) = @A
    \sin(2@A) = 2\sin@A\cos@A; \cos(@A+\pi@N) = (-1)^{@N}\cos@A; \cos(\arcsin@A) = \sqrt{1-@A^2}; \arctan(\tan@A) = @A
    (@N+1)! = (@N+1)@N!; @N! = @N(@N-1)!; \Gamma(@A+1) = @A\Gamma@A; \binom{@M}{@N} = \binom{@M}{@M-@N}
    \binom{@A}{@N}+\binom{@A}{@N+1} = \binom{@A+1}{@N+1}; \binom{@A}{@N} \ge 0; @N! \ge 2^{@N-1}; 2^{@N} > @N
    (1+@A)^{@N} \ge 1+@N@A; \begin{cases} @A & @B > 0 \\ @C & \text{otherwise} \end{cases} \ge \min(@A,@C)
    \sum_{k=@M}^{@N+1} @S = \sum_{k=@M}^{@N} @S+\sum_{k=@N+1}^{@N+1} @S; \sum_{k=@M}^{@N} @S@T \ge 0
    \sum_{k=@M}^{@N} @S > 0; \sum_{k=@M}^{@N} @A@S = @A\sum_{k=@M}^{@N} @S; \sum_{k=1}^{n} @S \le \sum_{k=1}^{n+1} @S
    \prod_{k=@M}^{@N} @S@T = \prod_{k=@M}^{@N} @S\cdot\prod_{k=@M}^{@N} @T; \prod_{k=@M}^{@N} @A = @A^{@N-@M+1}
    \int_{@P}^{@Q} @F@G\,dt \ge 0; \int_{@P}^{@Q} @F\,dt = -\int_{@Q}^{@P} @F\,dt; \frac{d}{dx}\left(x@A\right) = @A
    \mathbb E[@U@V] = \mathbb E[@U]\mathbb E[@V]; \mathbb E[@U+@V] = \mathbb E[@U]+\mathbb E[@V]; \mathbb E[@U@V] \ge 0
    \operatorname{Var}(@U+@V) = \operatorname{Var}(@U)+\operatorname{Var}(@V); \mathbb E[@U^2] \ge \mathbb E[@U]^2
    \operatorname{Cov}(@U,@V)^2 \le \operatorname{Var}(@U)\operatorname{Var}(@V)
    \mathbb E[\left|@U\right|] = \mathbb E[@U]; \mathbb E[@U] \le \mathbb E[@V]+x
    \left|\mathbb E[@U]\right| \le \mathbb E[@V]
    x\log x \ge -@A; xe^{-x} \le @A; \log(1+@A) \le \sqrt{@A}; \left(1+\frac1{@A}\right)^{@A} < e; e^{1/@A} > 1
    \sin@A \ge \frac{@A}{2}; e^{x@A} \le 1-x+xe^{@A}; 1-\Phi@A \le \frac{1}{@A}e^{-@A^2/2}; \log@A \le x@A-\log x-1
    \left(\sum_{k=1}^{@N} @S@T\right)^2 \le \sum_{k=1}^{@N} @S^2\cdot\sum_{k=1}^{@M} @T^2; \sum_{k=@M}^{@N} @S < @A
    \sum_{k=1}^{n} @S \le x\sum_{k=1}^{n} @T+n; \sum_{k=0}^{n} @S = \sum_{k=0}^{n} @T; \sum_{k=0}^{\infty} @S@T = @A
    \int_{@P}^{@Q} @F\,dt \le \int_{@P}^{@Q} @G\,dt+x; \int_{@P}^{\infty} @F\,dt = @A; \frac{d}{dx}@A \ge 0
""")
QUANTITIES = options(r"""
    @A@B; \sqrt{@A@B@C}; \left|@A@B\right|; \log(@A@B); @A^{@B}; \frac{@A}{@B}+@C; \sum_{k=@M}^{@N} @S@T
    \sum_{k=0}^{n} @S@T; \sum_{k=1}^{n} @S@T; \sum_{k=0}^{n} \binom nk@S@T
    \sum_{k=@M}^{\infty} @S@T; \prod_{k=1}^{@N} @S
    \sum_{k=0}^{\infty} \frac{@S@T}{k!}; \int_{@P}^{@Q} @F\,dt; \int_{@P}^{@Q} @F@G\,dt; \lim_{t\to@P} @F@G
    \lim_{t\to@P} \frac{@F}{@G}; \lim_{t\to0^+} @F^{@G}; \lim_{t\to0^-} (@F-@G); \frac{d}{dx}\left(@A@B+x\right)
    \sum_{k=0}^{n} \binom xk\binom{y}{n-k}@S; \sum_{k=1}^{n} \binom nk^2@S; \sum_{k=0}^{n} \binom{2n+@M}{k}
    \int_{0}^{\infty} @F@G\,dt; \int_{-\infty}^{\infty} @F@G\,dt; \lim_{t\to\infty} \frac{@F\Gamma(t+@A)}{\Gamma(t)}
    \frac{d}{dx}\prod_{k=1}^{@N} @S; \frac{d}{dx}\mathbb E[@U@V]; \frac{d}{dx}\operatorname{Cov}(@U,@V)
    \lim_{t\to\infty} @F@A^t
    \frac{d}{dx}\int_{@P}^{x} @F\,dt; \operatorname{Cov}(@U,@V); \mathbb E[@U@V]; \mathbb E[@K@L]; \Pr(K = @N)
""")
SITUATIONS = options(r"""
    x > 0; x > 0; x \ge 0; x < 0; x \ne 0; 0 < x < 1; 0 \le x \le 1; x > 1; x > -1; x^2 > 2; y > 0
    y > 0; y \ge 0; y < 0
    x < y; x+y = 1; xy > 0; y = 2x; x \le n; m \le n; n \le 3; x \in \mathbb Z
""")
HOLES = {
    "N": WHOLE, "M": WHOLE, "S": SUMMANDS, "T": SUMMANDS, "F": CURVES, "G": CURVES, "U": RANDOM, "V": RANDOM,
    "K": COUNTS, "L": COUNTS,
}  # fmt: skip


def filled(template, draw, depth=1):
    def filling(letter):
        if letter in "PQ":
            return " " + draw.choice(POINTS)
        compound = letter not in HOLES and depth and draw.random() < 0.4
        text = filled(draw.choice(SHAPES), draw, depth - 1) if compound else draw.choice(HOLES.get(letter, LEAVES))
        return rf"\left({text}\right)"

    chosen = {letter: filling(letter) for letter in sorted(set(re.findall(r"@(\w)", template)))}
    return re.sub(r"@(\w)", lambda hole: chosen[hole[1]], template).replace(r"\right)\left(", r"\right)\cdot\left(")


def situation(term, draw):
    letters = {part.name for part in walk(term) if isinstance(part, Sym)}
    assumed = [n + draw.choice("++00Z") for n in "nm" if n in letters]
    assumed += [s for s in draw.sample(SITUATIONS, draw.randrange(7)) if set(re.findall("[xy]", s)) <= letters][:2]
    if letters & {"X", "Y"}:
        assumed += [
            draw.choice(["random X Y", "independent X Y"]),
            *draw.sample(["X > 0", "Y \\ge 0"], draw.randrange(2)),
        ]
    if "K" in letters:
        assumed.append(r"K \sim \operatorname{Binomial}(n, p)")
    return hypotheses(", ".join(assumed))


def mutated(term, draw):
    """One slip, of a kind that people make."""
    parts = [part for part in walk(term) if not is_op(part, "integers", "infinity", "otherwise", "Binomial")]
    bound = {part.args[1] for part in parts if is_op(part, "diff")}
    part = draw.choice([part for part in parts if part not in bound])
    if is_op(part, *COMPARISONS):
        slip = Op(draw.choice(sorted(COMPARISONS)), part.args)
    elif isinstance(part, Op) and is_statement(part):
        slip = Op("iff" if part.head == "implies" else part.head, part.args if part.head == "in" else part.args[::-1])
    elif isinstance(part, Num):
        slip = Num(max(part.digits + draw.choice((-1, 1)), 0), part.places)
    else:
        slip = draw.choice([neg(part), op("abs", part), add(part, Num(1)), op("div", op("mul", part, part), part)])
    return substitute(term, {part: slip})


def rewrite(draw):
    claim = read(filled(draw.choice(REWRITES), draw))
    return mutated(claim, draw) if draw.random() < 0.15 else claim, situation(claim, draw)


def own_answer(draw):
    """A quantity against the kernel's normal form of it, sometimes under other hypotheses than it was found for."""
    term = read(filled(draw.choice(QUANTITIES), draw))
    assumed = situation(term, draw)
    answer = computed(term, assumed, 0.1)
    return op("=", term, answer or Num(0)), assumed if draw.random() < 0.7 else situation(term, draw)


def sympys_answer(draw):
    import sympy

    term, bridge = read(filled(draw.choice(SHAPES), draw, 2)), Bridge(frozenset([Sym("x")][: draw.randrange(2)]))
    method = draw.choice([sympy.expand, sympy.together, sympy.expand_func, sympy.powdenest, sympy.logcombine])
    try:
        with time_limit(0.1), interruptible():
            answer = bridge.to_term(method(bridge.to_sympy(term)))
    except (Exception, OutOfTime):
        answer = term
    return op("=", term, answer), situation(term, draw)


def mutant(draw):
    """A true claim with a slip in it, or with a hypothesis left out or changed."""
    _, claim, assumed, _ = draw.choice([case for case in cases() if case.verdict == "proved"])
    if assumed and draw.random() < 0.5:
        place = draw.randrange(len(assumed))
        changed = [mutated(assumed[place], draw)] if is_op(assumed[place], *COMPARISONS, "and") else []
        return claim, (*assumed[:place], *changed[: draw.randrange(2)], *assumed[place + 1 :])
    return mutated(claim, draw), assumed


def generated(seed):
    """A claim and its hypotheses."""
    draw = Random(seed)
    return draw.choices([rewrite, own_answer, sympys_answer, mutant], [10, 7, 1, 2])[0](draw)
