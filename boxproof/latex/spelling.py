"""The many spellings of one symbol, and the commands that only affect how a formula looks."""


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho "
    "varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon "
    "Phi Psi Omega ell hbar"
)
ACCENTS = commands("hat bar tilde vec dot ddot check breve underline mathbf mathcal mathbb mathfrak mathscr")
WORDS = commands(
    "text textrm textit textbf textsf texttt textnormal textsc mbox mathrm mathit mathsf mathtt operatorname"
)
SPACES = commands(", ; : > thinspace medspace thickspace enspace space") | {"\\ ", "\\\n", "~"}
SIZES = commands("left right middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm")
INVISIBLE = commands(
    "ensuremath displaylimits "
    "! displaystyle textstyle scriptstyle limits nolimits nonumber notag small footnotesize scriptsize normalsize "
    "large Large strut mathstrut allowbreak displaybreak qedhere relax mathop mathord hfill protect"
)
FONT_SWITCHES = {r"\rm": r"\mathrm", r"\it": r"\mathit", r"\bf": r"\mathbf", r"\cal": r"\mathcal"}
# Commands whose first argument is not part of the formula.
ANNOTATIONS = commands(
    "label tag color textcolor colorbox hspace vspace phantom hphantom vphantom overset underset stackrel index"
)
# The environments that hold formulas, as alternatives of a pattern.
DISPLAYS = "equation|align|aligned|alignat|alignedat|flalign|split|gather|gathered|multline|eqnarray|displaymath|math"
RELATION_SIGNS = {
    "=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", r"\approx": "approx",
    r"\in": "in", r"\sim": "sim",
}  # fmt: skip
# Relations that separate the sides of a formula, but claim nothing that can be decided.
OTHER_RELATIONS = commands(
    "coloneqq equiv propto to mapsto leftarrow notin subset subseteq supset supseteq ll gg perp simeq cong "
    "leftrightarrow succ prec succeq preceq lesssim gtrsim asymp"
)
IMPLICATIONS = {r"\implies": "implies", r"\iff": "iff"}
OPENERS = {
    "(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil", r"\langle": r"\rangle",
}  # fmt: skip
CLOSERS = frozenset(OPENERS.values())
OPERATORS = frozenset({"+", "-", "/", r"\pm", r"\mp", r"\cdot", r"\times"})

_SYNONYMS = {
    r"\le": r"\leq \leqslant \leqq ≤", r"\ge": r"\geq \geqslant \geqq ≥", r"\ne": r"\neq ≠", "<": r"\lt", ">": r"\gt",
    r"\approx": r"≈ \doteq", r"\frac": r"\dfrac \tfrac \cfrac \nicefrac", r"\binom": r"\dbinom \tbinom",
    r"\hat": r"\widehat", r"\bar": r"\overline", r"\tilde": r"\widetilde", r"\mathbf": r"\boldsymbol \bm \pmb",
    r"\{": r"\lbrace", r"\}": r"\rbrace", "[": r"\lbrack", "]": r"\rbrack", "|": r"\vert",
    r"\|": r"\Vert \lVert \rVert",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒", r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔",
    r"\to": r"\rightarrow \longrightarrow →", r"\land": r"\wedge", r"\lor": r"\vee", r"\neg": r"\lnot",
    r"\dots": r"\ldots \cdots \dotsc \dotsb ... …", r"\quad": r"\qquad", "*": r"\ast", "/": r"\div ÷",
    r"\coloneqq": r":= =: \triangleq \eqqcolon \defeq", r"\top": r"\intercal", "-": "− –", r"\cdot": "· ⋅",
    r"\times": "×", r"\pm": "±", r"\infty": "∞", r"\in": "∈", r"\\": r"\cr \newline", ":": r"\colon",
    r"\alpha": "α", r"\beta": "β", r"\gamma": "γ", r"\delta": "δ", r"\epsilon": "ε", r"\theta": "θ", r"\lambda": "λ",
    r"\mu": "μ", r"\pi": "π", r"\rho": "ρ", r"\sigma": "σ", r"\tau": "τ", r"\Delta": "Δ", r"\Phi": "Φ",
}  # fmt: skip
CANONICAL = {synonym: spelling for spelling, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}

# Upright words that spell a known function or constant.
KNOWN_WORDS = {
    **{name[1:]: name for name in commands("exp log ln sin cos tan arcsin arccos arctan sinh cosh tanh min max erf")},
    **{name[1:]: name for name in commands("Pr Var Cov Binomial Bernoulli Multinomial det tr")},
    "var": r"\Var", "cov": r"\Cov", "Bin": r"\Binomial", "Binom": r"\Binomial", "Tr": r"\tr", "trace": r"\tr",
    "e": "e", "d": "d", "and": r"\land", "or": r"\lor",
}  # fmt: skip
