"""Between a thinking budget in tokens and the named efforts that some providers take instead."""

_BUDGETS = {"minimal": 1024, "low": 2048, "medium": 8192, "high": 24_576}


def effort_for(budget: int) -> str:
    """One of the three efforts that every reasoning model takes."""
    return next((name for name in ("low", "medium") if budget <= _BUDGETS[name]), "high")


def budget_for(effort: str | None) -> int | None:
    """A budget that stands for the effort; `None` if reasoning is off or left to the model."""
    return _BUDGETS.get(effort, _BUDGETS["high"]) if effort and effort != "none" else None
