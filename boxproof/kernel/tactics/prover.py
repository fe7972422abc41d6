"""The order in which the methods are tried, and the logic that joins them."""

from ...terms import Op, Term
from ...terms.tree import conjuncts, heads, op, sub
from .. import rules  # noqa: F401  (importing them registers them)
from ..algebra.context import Context
from ..algebra.solver import FALSE
from ..budget import GiveUp
from ..definedness import conditions
from .cases import by_cases, by_enumeration
from .induction import by_induction
from .monotonicity import by_monotonicity
from .order import order_lemmas, tangent_lemmas
from .termwise import term_by_term

SOLVER_SECONDS = 1.0
MAX_GOALS = 400


class Prover:
    """Proves goals that are defined in their context. Without `patient`, only the direct methods run."""

    def __init__(self, patient: bool = True) -> None:
        self.patient = patient
        self.methods: dict[str, None] = {}
        self.goals = 0
        self.active: list[str] = []

    def establish(self, context: Context, *statements: Term) -> bool:
        """Prove that the statements are defined, and then that they are true."""
        return all(
            self.prove(context, part) for statement in statements for part in (*conditions(statement), statement)
        )

    def prove(self, context: Context, goal: Term) -> bool:
        self.goals += 1
        if goal in context.facts:
            return True
        if self.goals > MAX_GOALS or not isinstance(goal, Op):
            return False
        methods = dict(self.methods)
        try:
            if self._prove(context, goal):
                return True
        except GiveUp:
            pass
        self.methods = methods
        return False

    def _prove(self, context: Context, goal: Op) -> bool:
        match goal.head, goal.args:
            case "and", _:
                return all(self.prove(context, part) for part in conjuncts(goal))
            case (("implies" | "when"), (premise, conclusion)):
                return self.prove(context.assuming(premise, *conditions(conclusion)), conclusion)
            case (("for_integers" | "for_reals"), _):
                inside, _, body = context.entering(goal)
                return self.prove(inside, body)
            case "=", _ if context.normal(sub(*goal.args)).is_zero:
                return self.used("normal form")
        if self.directly(context, goal):
            return True
        if not self.patient:
            return False
        if goal.head == "iff":
            return all(self.prove(context, op("implies", *pair)) for pair in (goal.args, goal.args[::-1]))
        tactics = {
            "case analysis": by_cases, "enumeration": by_enumeration,
            "induction": by_induction, "comparison of terms": term_by_term, "monotonicity": by_monotonicity,
        }  # fmt: skip
        for method, tactic in tactics.items():
            self.active.append(method)
            try:
                found = tactic(self, context, goal)
            except GiveUp:
                found = None
            finally:
                self.active.pop()
            # Each case has had every method. Only induction may do better on the goal as a whole.
            if found or (found is False and method == "case analysis" and "sum" not in heads(goal)):
                return bool(found) and self.used(method)
        return False

    def directly(self, context: Context, goal: Op) -> bool:
        denial = context.denial(goal)
        if denial == FALSE:
            return self.used("normal form")
        if any(atom.kind == "divergent" for atom in denial.atoms):
            return self.used("divergence")  # the goal is defined here, so this case cannot occur
        seconds = SOLVER_SECONDS if self.patient else SOLVER_SECONDS / 10
        transcendental = any(atom.kind not in ("variable", "base", "abs") for atom in denial.atoms)
        if context.satisfy(denial, seconds=seconds / (4 if transcendental else 1)).impossible:
            return self.used("real arithmetic")
        lemmas = order_lemmas(context, goal)
        if lemmas and context.satisfy(denial, *lemmas, seconds=seconds / 2).impossible:
            return self.used("order of functions")
        tangents = tangent_lemmas(denial.atoms.union(*(lemma.atoms for lemma in lemmas))) if self.patient else []
        if tangents and goal.head != "=" and context.satisfy(denial, *lemmas, *tangents, seconds=0.05).impossible:
            return self.used("convexity")
        whole = self.patient and (context.integers or any(atom.kind == "floor" for atom in denial.atoms))
        if whole and context.satisfy(denial, seconds=0.1, whole=True).impossible:
            return self.used("integer arithmetic")
        return False

    def used(self, method: str) -> bool:
        self.methods[method] = None
        return True
