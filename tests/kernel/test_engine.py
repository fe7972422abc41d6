from fractions import Fraction

from boxproof.kernel.algebra.engine import Question, ask


def question(assertion, reals="", integers=""):
    return Question(assertion, frozenset(reals), frozenset(integers))


def test_one_question_leaves_nothing_behind_for_the_next():
    assert ask(question("(and (> x 0.0) (< x 0.0))", "x"), 1, False).possible is False
    assert ask(question("(= (* 2.0 x) (- 3.0))", "x"), 1, True) == (True, {"x": Fraction(-3, 2)})
    assert ask(question("(= (* x x) 2.0)", "x"), 1, True) == (True, {})


def test_integers_are_not_reals():
    assert ask(question("(= (* 2 k) 3)", integers="k"), 1, False).possible is False


def test_a_search_that_is_cut_short_gives_no_answer_and_spoils_no_other():
    cubes = "(and (> a 0) (> b 0) (> c 0) (= (+ (* a a a) (* b b b)) (* c c c)))"
    assert ask(question(cubes, integers="abc"), 0.01, False).possible is None
    assert ask(question("(> a 0)", integers="a"), 1, False).possible is True
