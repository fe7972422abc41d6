"""Put the terms and factors of a computed formula in the order in which a person would write them."""

from .tree import Num, Op, Sym, Term, add, is_op, mul, neg, rebuilt, walk


def arranged(term: Term, letters: list[Term]) -> Term:
    """Letters keep the order in which the author introduced them."""

    def position(part: Term) -> int:
        return min((letters.index(inner) for inner in walk(part) if inner in letters), default=-1)

    def factor_order(part: Term) -> tuple[int, int]:
        base = part.args[0] if is_op(part, "pow") else part
        kind = 0 if isinstance(base, Num) else 1 if isinstance(base, Sym) else 2 if is_op(base, "add") else 3
        return kind, position(part)

    def term_order(part: Term) -> tuple[bool, bool, list[int]]:
        """Plus before minus, as in 1 - p, and otherwise a constant last, as in n + 1."""
        places = [letters.index(inner) for inner in walk(part) if inner in letters]
        return is_op(part, "neg"), not places, sorted(places)

    def arrange(part: Term) -> Term:
        match part:
            case Op("mul", factors):
                return _signed_product(sorted(factors, key=factor_order))
            case Op("add", terms):
                return add(*sorted(terms, key=term_order))
            case Op("neg", (inside,)):
                return _negated(inside)
        return part

    return rebuilt(term, arrange)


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
            return add(
                *sorted(
                    (part.args[0] if is_op(part, "neg") else neg(part) for part in terms),
                    key=lambda part: is_op(part, "neg"),
                )
            )
        case Op("mul" | "div", parts):
            for index, part in enumerate(parts):
                if not is_op(flipped := _negated(part), "neg"):
                    return term._replace(args=(*parts[:index], flipped, *parts[index + 1 :]))
    return neg(term)
