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
    "text textrm textit textbf textsf texttt textnormal textsc textup mbox hbox makebox "
    "mathrm mathit mathsf mathtt operatorname"
)
SPACES = commands(", ; : > thinspace medspace thickspace enspace space") | {"\\ ", "\\\n", "~"}
SIZES = commands("left right middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm")
INVISIBLE = commands(
    "* pause linebreak displaylimits xspace mathrel mathbin mathopen mathclose mathinner smash mathclap "
    "mathllap mathrlap scriptscriptstyle tiny LARGE huge nobreak negthinspace "
    "! displaystyle textstyle scriptstyle limits nolimits nonumber notag small footnotesize scriptsize normalsize "
    "large Large strut mathstrut allowbreak displaybreak qedhere relax mathop mathord hfill protect"
)
FONT_SWITCHES = {r"\rm": r"\mathrm", r"\it": r"\mathit", r"\bf": r"\mathbf", r"\cal": r"\mathcal"}
FONTS = WORDS | INVISIBLE | {*FONT_SWITCHES, r"\ensuremath"}
# Commands whose first argument is not part of the formula.
ANNOTATIONS = commands("label tag color textcolor colorbox hspace vspace phantom hphantom vphantom index")
# Commands that put a note above or below a sign.
DECORATIONS = (r"\overset", r"\stackrel", r"\underset")
# The environments that hold formulas, as alternatives of a pattern.
DISPLAYS = "equation|align|aligned|alignat|alignedat|flalign|split|gather|gathered|multline|eqnarray|displaymath|math"
RELATION_SIGNS = {
    "=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", r"\approx": "approx",
    r"\in": "in", r"\sim": "sim",
}  # fmt: skip
# Relations that separate the sides of a formula, but claim nothing that can be decided.
OTHER_RELATIONS = commands(
    "coloneqq equiv propto to mapsto leftarrow notin subset subseteq supset supseteq ll gg perp cong "
    "leftrightarrow subsetneq succ prec succeq preceq lesssim gtrsim asymp"
)
RAISED = {"²": "2", "³": "3", "°": r"\circ"}
IMPLICATIONS = {r"\implies": "implies", r"\iff": "iff"}
OPENERS = {
    "(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil", r"\langle": r"\rangle",
}  # fmt: skip
CLOSERS = frozenset(OPENERS.values())
OPERATORS = frozenset({"+", "-", "/", r"\pm", r"\mp", r"\cdot", r"\times"})

# Notation of LaTeX itself that the tree has no form for.
UNCOMPUTED = commands(
    "dots vdots ddots | nabla partial Re Im arg sup inf limsup liminf gcd dim ker deg lg coth iint iiint oint coprod "
    "cap cup bigcap setminus backslash emptyset varnothing complement otimes oplus odot ominus bigotimes bigoplus "
    "circ bullet star dagger prime top bot angle triangle parallel bmod pmod mod aleph wp imath jmath # substack "
    "uparrow downarrow forall exists neg land lor mid cancel overrightarrow surd perp overset underset stackrel"
) | {r"\begin{vmatrix}", r"\begin{Vmatrix}", "_", "*", r"\cdot"}

_SYNONYMS = {
    r"\le": r"\leq \leqslant \leqq ≤", r"\ge": r"\geq \geqslant \geqq ≥", r"\ne": r"\neq ≠", "<": r"\lt", ">": r"\gt",
    r"\approx": r"≈ \doteq \simeq \approxeq \thickapprox",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac", r"\binom": r"\dbinom \tbinom",
    r"\hat": r"\widehat", r"\bar": r"\overline", r"\tilde": r"\widetilde", r"\mathbf": r"\boldsymbol \bm \pmb \symbf",
    r"\{": r"\lbrace", r"\}": r"\rbrace", "[": r"\lbrack", "]": r"\rbrack", "|": r"\vert",
    r"\|": r"\Vert \lVert \rVert",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒", r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔",
    r"\to": r"\rightarrow \longrightarrow →", r"\land": r"\wedge", r"\lor": r"\vee", r"\neg": r"\lnot",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotso ... …", r"\quad": r"\qquad", "*": r"\ast", "/": r"\div ÷",
    r"\coloneqq": r":= =: \triangleq \eqqcolon \defeq", r"\top": r"\intercal", "-": "− –", r"\cdot": "· ⋅",
    r"\times": "×", r"\pm": "±", r"\infty": "∞", r"\in": "∈", r"\\": r"\cr \newline", ":": r"\colon",
    r"\alpha": "α", r"\beta": "β", r"\gamma": "γ", r"\delta": "δ", r"\epsilon": "ε", r"\theta": "θ", r"\lambda": "λ",
    r"\eta": "η", r"\kappa": "κ", r"\nu": "ν", r"\xi": "ξ", r"\phi": "φ ϕ", r"\chi": "χ", r"\psi": "ψ", r"\omega": "ω",
    r"\mu": "μ µ", r"\pi": "π", r"\rho": "ρ", r"\sigma": "σ", r"\tau": "τ", r"\Delta": "Δ", r"\Phi": "Φ",
}  # fmt: skip
CANONICAL = {synonym: spelling for spelling, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}

# Upright words that spell a known function or constant.
KNOWN_WORDS = {
    **{name[1:]: name for name in commands("exp log ln sin cos tan arcsin arccos arctan sinh cosh tanh min max erf")},
    **{name[1:]: name for name in commands("Pr Var Cov Binomial Bernoulli Multinomial det tr")},
    "var": r"\Var", "cov": r"\Cov", "Bin": r"\Binomial", "Binom": r"\Binomial", "Tr": r"\tr", "trace": r"\tr",
    "e": "e", "d": "d", "and": r"\land", "or": r"\lor",
}  # fmt: skip
# Plain letters that spell one of these before a bracket are no product.
FUNCTIONS_OF_PROGRAMS = frozenset({"sqrt", "abs", "sgn", "logit"})

KNOWN = frozenset({
    *GREEK, *ACCENTS, *FONTS, *SPACES, *SIZES, *ANNOTATIONS, *RELATION_SIGNS, *OTHER_RELATIONS, *IMPLICATIONS, *OPENERS,
    *CLOSERS, *OPERATORS, *UNCOMPUTED, *CANONICAL, *CANONICAL.values(), *KNOWN_WORDS.values(),
    *commands("sqrt choose over sum prod bigcup int lim cot sec csc % not boxed fbox underbrace overbrace rule"),
})  # fmt: skip
"""Every command that means something without a definition."""
