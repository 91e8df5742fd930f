"""Redoes a model's arithmetic, since a model can be wrong or be told what to say."""

import ast
import math
import operator
from collections.abc import Callable, Collection

_MAX_LENGTH = 400
_OPERATIONS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
# Percentages, and the usual factors of time, length and weight.
_FACTORS = (100, 1000, 7, 12, 24, 52, 60, 365, 3600, 16, 2.54, 0.3048, 3.281, 1.609, 0.6214, 2.205, 0.4536, 28.35)


def calculate(calculation: str, shown: Collection[float], given: Collection[float]) -> float | None:
    """The result, if it is plain arithmetic on numbers that are `shown` in quotes or `given` by the task."""
    if len(calculation) > _MAX_LENGTH:
        return None
    try:
        tree = ast.parse(calculation.partition("=")[0].strip(), mode="eval").body
        numbers = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        inputs = [number for number in numbers if number in shown]
        # An average divides by the number of its inputs.
        result = _evaluate(tree, {*shown, *given}, (*_FACTORS, len(inputs)))
    except (SyntaxError, ValueError, ArithmeticError):
        return None
    return result if inputs and math.isfinite(result) else None


def _evaluate(node: ast.expr, known: Collection[float], factors: Collection[float], *, scales: bool = False) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            if number in known or (scales and any(math.isclose(number, f, rel_tol=0.005) for f in factors)):
                return number
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
            scales = isinstance(op, ast.Mult | ast.Div)
            operands = (_evaluate(side, known, factors, scales=scales) for side in (left, right))
            return _OPERATIONS[type(op)](*operands)
    raise ValueError("not arithmetic on known numbers")
