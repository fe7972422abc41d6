"""Print a tree as LaTeX that reads back as the same tree, with no needless brackets."""

import re
from decimal import Decimal

from .tree import CONNECTIVES, DECLARATIONS, LIMITS, RELATIONS, TWO, ZERO, Num, Op, Sym, Term, is_op, walk

SIGNS = {
    "=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "approx": r"\approx",
    "in": r"\in", "sim": r"\sim", "implies": r"\implies", "iff": r"\iff", "and": r"\land", "or": r"\lor",
}  # fmt: skip
PREFIXES = {"neg": "-", "pm": r"\pm", "mp": r"\mp"}
CONSTANTS = {
    "e": "e", "pi": r"\pi", "infinity": r"\infty", "integers": r"\mathbb{Z}", "reals": r"\mathbb{R}",
    "naturals": r"\mathbb{N}", "otherwise": r"\text{otherwise}",
}  # fmt: skip
ELEMENTARY = ("exp", "log", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh")
FUNCTIONS = {
    **{name: "\\" + name for name in (*ELEMENTARY, "min", "max", "Phi", "Gamma", "Pr")},
    **{name: rf"\operatorname{{{name}}}" for name in ("Var", "Cov", "erf", "Binomial", "Bernoulli", "Multinomial")},
    "Phi_inverse": r"\Phi^{-1}",
    "E": r"\mathbb{E}",
}
FENCES = {
    "abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil"),
    "tuple": ("(", ")"), "interval": ("[", "]"), "left_open": ("(", "]"), "right_open": ("[", ")"),
    "set": (r"\{", r"\}"),
}  # fmt: skip
BIG_OPERATORS = {"sum": r"\sum", "prod": r"\prod", "union": r"\bigcup"}
DECLARED = {"iid": "i.i.d."}

# How tightly each form binds.
IMPLICATION, DISJUNCTION, CONJUNCTION, RELATION, SUM, SIGNED, PRODUCT, JUXTAPOSED, FACTOR, ATOM = range(10)


def latex(term: Term) -> str:
    if isinstance(term, Num):
        digits = format(Decimal(term.digits), "f").zfill(term.places + 1)
        return f"{digits[: -term.places]}.{digits[-term.places :]}" if term.places else digits
    if isinstance(term, Sym):
        return term.name + ("_" + _script(_subscripts(term.sub)) if term.sub else "")
    if term.head in RELATIONS or term.head in CONNECTIVES:
        return _statement(term)
    return _quantity(term)


def _statement(term: Op) -> str:
    if term.head == "not":
        return r"\neg" + _fenced(latex(term.args[0]))
    if _is_chain(term):
        links = [link for link in term.args if isinstance(link, Op)]
        return latex(links[0].args[0]) + "".join(f" {SIGNS[link.head]} {latex(link.args[1])}" for link in links)
    return f" {SIGNS[term.head]} ".join(_within(part, _level(term) + 1) for part in term.args)


def _quantity(term: Op) -> str:
    head, args = term.head, term.args
    match head, args:
        case "add", (first, *rest):
            return _within(first, SIGNED) + "".join(map(_next_summand, rest))
        case (("neg" | "pm" | "mp"), (operand,)):
            return _joined(PREFIXES[head], _within(operand, PRODUCT))
        case "mul", _:
            return _product(term)
        case "div", (top, bottom) if term.style:
            return f"{_closed(top, PRODUCT)}/{_closed(bottom, FACTOR)}"
        case "div", (top, bottom):
            above, below = latex(top), latex(bottom)
            looks_like_a_derivative = above.startswith("d") and below.startswith("d")
            return rf"\frac{{{above}}}{{{_fenced(below) if looks_like_a_derivative else below}}}"
        case "pow", (base, exponent):
            return f"{_within(base, ATOM)}^{_script(latex(exponent))}"
        case "transpose", (matrix,):
            return _within(matrix, ATOM) + r"^\top"
        case (("factorial" | "percent"), (operand,)):
            return _within(operand, ATOM) + ("!" if head == "factorial" else r"\%")
        case "root", (radicand, degree):
            return rf"\sqrt{'' if degree == TWO else f'[{latex(degree)}]'}{{{latex(radicand)}}}"
        case "binom", (top, bottom):
            return rf"\binom{{{latex(top)}}}{{{latex(bottom)}}}"
        case "log_base", (argument, base):
            return rf"\log_{_script(latex(base))}{_fenced(latex(argument))}"
        case "call", (name, *arguments):
            return latex(name) + _fenced(", ".join(map(latex, arguments)))
        case "phrase", (text, *_):
            return latex(text)
        case "given", (event, condition):
            return rf"{latex(event)} \mid {latex(condition)}"
        case "cases", _:
            rows = (f"{latex(value)} & {latex(when)}" for value, when in zip(args[::2], args[1::2], strict=True))
            return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
    if head in CONSTANTS:
        return CONSTANTS[head]
    if head in FENCES:
        return _fenced(", ".join(map(latex, args)), *FENCES[head])
    if head in DECLARATIONS:
        return ", ".join(map(latex, args)) + rf" \text{{ {DECLARED.get(head, head)}}}"
    return _function(term) if head in FUNCTIONS else _operator(term)


def _function(term: Op) -> str:
    name = r"\ln" if term.style == "ln" else FUNCTIONS[term.head]
    inside = ", ".join(map(latex, term.args))
    if _is_bare_function(term):
        return _joined(name, inside)
    return name + _fenced(
        inside, *FENCES["interval" if term.head == "E" else term.style if term.style == "set" else "tuple"]
    )


def _operator(term: Op) -> str:
    """A form that binds a variable."""
    body, variable, *limits = term.args
    letter, ends = latex(variable), [latex(limit) for limit in limits]
    if term.head == "integral":
        holds_a_d = any(isinstance(part, Sym) and part.name == "d" for part in walk(body))
        text = latex(body)
        integrand = _fenced(text) if holds_a_d or text.startswith((r"\pm", r"\mp")) else text
        return rf"\int_{_script(ends[0])}^{_script(ends[1])} {integrand} \, {_joined('d', letter)}"
    if term.head == "for_integers":
        return rf"{latex(body)} \text{{ for }} {letter} = {ends[0]}, \dots, {ends[1]}"
    if term.head == "for_reals":
        return rf"{latex(body)} \text{{ for }} {letter} \text{{ from }} {ends[0]} \text{{ to }} {ends[1]}"
    if term.head == "diff":
        opening = rf"\frac{{\partial}}{{\partial {letter}}}"
    elif term.head in LIMITS:
        side = {"limit": "", "limit_above": "^+", "limit_below": "^-"}[term.head]
        target = re.sub(r"_([+-])$", r"_{\1}", ends[0])  # a closing sign would be taken for a side
        opening = rf"\lim_{{{letter} \to {target}{side}}}"
    else:
        opening = f"{BIG_OPERATORS[term.head]}_{{{letter}={ends[0]}}}^{_script(ends[1])}"
    return f"{opening} {_fenced(latex(body), *FENCES['set']) if term.head == 'union' else _within(body, PRODUCT)}"


def _next_summand(term: Term) -> str:
    if is_op(term, *PREFIXES):
        return f" {PREFIXES[term.head]} {_within(term.args[0], PRODUCT)}"
    return " + " + _within(term, PRODUCT)


def _product(term: Op) -> str:
    *leading, last = term.args
    level = JUXTAPOSED if term.style else FACTOR
    pieces = [*(_closed(factor, level) for factor in leading), _within(last, level)]
    if term.style:
        return f" \\{term.style} ".join(pieces)
    text = pieces[0]
    for before, piece in zip(leading, pieces[1:], strict=True):
        if is_op(before, "binom") and re.match(r"\d+\^", piece):
            text += piece
        elif piece[0].isdigit() or (isinstance(before, Num) and re.match(r"\\frac\{\d+\}\{\d+\}", piece)):
            text += _fenced(piece) if _fences_numbers(term) else rf" \cdot {piece}"
        elif (
            _is_bare_function(before) or is_op(before, "factorial") or _is_word(before) or piece.startswith(r"\mathrm")
        ):
            text += r"\," + piece
        else:
            text = _joined(text, piece)
    return text


def _fences_numbers(product: Op) -> bool:
    """A dot among three or more factors would regroup them, so numbers there get brackets."""
    return len(product.args) > 2 or any(is_op(factor, "mul") for factor in product.args)


def _level(term: Term) -> int:
    if not isinstance(term, Op):
        return ATOM
    match term.head:
        case "implies" | "iff":
            return IMPLICATION
        case "or":
            return DISJUNCTION
        case "and":
            return RELATION if _is_chain(term) else CONJUNCTION
        case "add" | "given":
            return SUM
        case "neg" | "pm" | "mp":
            return SIGNED
        case "mul":
            return PRODUCT if term.style else JUXTAPOSED
        case "div":
            return PRODUCT if term.style else FACTOR
    if term.head in RELATIONS:
        return RELATION
    if term.head in CONSTANTS or term.head in FENCES or term.head in ("binom", "call", "E"):
        return ATOM
    return FACTOR


def _within(term: Term, level: int) -> str:
    """The term as an operand that must bind at least this tightly."""
    text = latex(term)
    dotted = level >= JUXTAPOSED and is_op(term, "mul") and r"\cdot" in text
    return _fenced(text) if _level(term) < level or dotted else text


def _closed(term: Term, level: int) -> str:
    """An operand that more factors follow, which a sum or a derivative at its end would swallow."""
    end = term
    while is_op(end, "mul"):
        end = end.args[-1]
    swallows = is_op(end, "diff", *BIG_OPERATORS, *LIMITS) or (level != FACTOR and _is_bare_function(end))
    return _fenced(latex(term)) if swallows else _within(term, level)


def _is_chain(term: Op) -> bool:
    links = [link.args for link in term.args if is_op(link, *RELATIONS)]
    joined = all(first[1] == second[0] for first, second in zip(links, links[1:], strict=False))
    return term.head == "and" and len(links) == len(term.args) > 1 and joined


def _is_bare_function(term: Term) -> bool:
    if not is_op(term, *ELEMENTARY) or term.head == "exp":
        return False
    argument = term.args[0]
    simple = not isinstance(argument, Op) or (argument.head == "div" and not argument.style)
    return simple and argument != ZERO and not any(_is_word(part) for part in walk(argument))


def _is_word(term: Term) -> bool:
    return isinstance(term, Sym) and term.name.startswith((r"\mathrm", r"\text"))


def _subscripts(parts: tuple[Term, ...]) -> str:
    texts = list(map(latex, parts))
    short = all(len(text) == 1 for text in texts) and sum(isinstance(part, Num) for part in parts) < 2
    return ("" if short else ",").join(texts)


def _script(text: str) -> str:
    return text if len(text) == 1 else f"{{{text}}}"


def _joined(left: str, right: str) -> str:
    """Concatenate, with a space where a command name would run into a letter."""
    runs_on = re.search(r"\\[a-zA-Z]+$|[_^].$", left[-20:]) and right[0].isalnum()
    return f"{left} {right}" if runs_on else left + right


def _fenced(text: str, opening: str = "(", closing: str = ")") -> str:
    if re.search(r"\\(?:frac|sum|prod|int|binom|bigcup|begin)", text):
        opening, closing = r"\left" + opening, r"\right" + closing
    return _joined(opening, text) + closing
