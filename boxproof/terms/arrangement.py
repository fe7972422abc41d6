"""Put the terms and factors of a computed formula in the order in which a person would write them."""

from collections.abc import Sequence

from .tree import Num, Op, Sym, Term, add, heads, is_op, mul, neg, rebuilt, symbols, walk

_FACTOR_ORDER = {"number": 0, "binom": 1, "letter": 2, "add": 3}


def arranged(term: Term, letters: list[Term]) -> Term:
    """Letters keep the order in which the author introduced them."""

    def position(part: Term) -> int:
        return min((letters.index(inner) for inner in walk(part) if inner in letters), default=-1)

    def factor_order(part: Term) -> tuple[int, int]:
        base = part.args[0] if is_op(part, "pow") else part
        kind = base.head if isinstance(base, Op) else "letter" if isinstance(base, Sym) else "number"
        return _FACTOR_ORDER.get(kind, len(_FACTOR_ORDER)), position(part)

    def term_order(part: Term) -> tuple[bool, list[int]]:
        """Falling powers, as in a^2 + 2ab + b^2, and then roots and brackets, as in 5 + √95."""
        return bool(heads(part) & {"root", "add"}), [-_degree(part, letter) for letter in letters]

    def arrange(part: Term) -> Term:
        match part:
            case Op("mul", factors):
                return _signed_product(sorted(factors, key=factor_order))
            case Op("add", terms):
                return _opening_with_plus(sorted(terms, key=term_order))
            case Op("neg", (inside,)):
                return _negated(inside)
        return part

    return rebuilt(term, arrange)


def _degree(term: Term, letter: Term) -> int:
    match term:
        case _ if term == letter:
            return 1
        case Op("pow", (base, Num(exponent, 0))):
            return _degree(base, letter) * exponent
        case Op("mul", factors):
            return sum(_degree(factor, letter) for factor in factors)
        case Op(_, parts):
            return max((_degree(part, letter) for part in parts), default=0)
    return 0


def _opening_with_plus(terms: Sequence[Term]) -> Term:
    """1 - p, not -p + 1. Powers of a single letter stay in order, rising if need be."""
    if is_op(terms[0], "neg") and not is_op(terms[-1], "neg") and len(symbols(*terms)) == 1:
        return add(*reversed(terms))
    first = next((index for index, term in enumerate(terms) if not is_op(term, "neg")), 0)
    return add(terms[first], *terms[:first], *terms[first + 1 :])


def _signed_product(factors: list[Term]) -> Term:
    signs = sum(is_op(factor, "neg") for factor in factors)
    product = mul(*(factor.args[0] if is_op(factor, "neg") else factor for factor in factors))
    return _negated(product) if signs % 2 else product


def _negated(term: Term) -> Term:
    """Move a minus sign into a difference where there is one: -p(p - 1) is p(1 - p)."""
    match term:
        case Op("neg", (inside,)):
            return inside
        case Op("add", terms) if any(is_op(part, "neg") for part in terms):
            return _opening_with_plus([part.args[0] if is_op(part, "neg") else neg(part) for part in terms])
        case Op("mul" | "div", parts):
            for index, part in enumerate(parts):
                if not is_op(flipped := _negated(part), "neg"):
                    return term._replace(args=(*parts[:index], flipped, *parts[index + 1 :]))
    return neg(term)
