"""The smallest set that touches each of some sets."""

from collections.abc import Collection

from ortools.sat.python import cp_model

from gridwright.system.cpsat import new_solver

_SECONDS = 0.4


def smallest_hitting_set(sets: list[set[int]], favoured: Collection[int]) -> set[int] | None:
    """Of the smallest, one with many favoured members. None if that is not proved quickly."""
    model = cp_model.CpModel()
    chosen = {member: model.new_bool_var("") for member in set().union(*sets)}
    for members in sets:
        model.add_bool_or([chosen[member] for member in members])
    cost = len(chosen) + 1
    model.minimize(sum(flag * (cost - (member in favoured)) for member, flag in chosen.items()))
    solver = new_solver(seed=0, workers=1)
    solver.parameters.max_time_in_seconds = _SECONDS
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    return {member for member, flag in chosen.items() if solver.boolean_value(flag)}
