"""Works out to which accounts (what one sheet said of one race) each user's decision applies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from game.sport.entries import Decision, Edit, Heirs, Identified, KeptApart, Removed


def accounts_in(decision: Decision) -> tuple[int, ...]:
    if isinstance(decision, KeptApart):
        return decision.accounts + decision.others
    if isinstance(decision, Edit):
        return decision.accounts + decision.heirs
    return () if isinstance(decision, Identified) else decision.accounts


def passed_to_heirs(decision: Decision, heirs: Heirs) -> Decision:
    """Returns the decision extended to the accounts that take over from removed ones."""

    def heirs_to(accounts: tuple[int, ...]) -> tuple[int, ...]:
        found = {heir.account for start, heir in heirs if start.account in accounts}
        return tuple(sorted(found.difference(accounts)))

    if isinstance(decision, Edit) and (more := heirs_to(accounts_in(decision))):
        starts = (heir for start, heir in heirs if start in decision.starts)
        return decision.with_changes(
            heirs=decision.heirs + more, starts=(*decision.starts, *starts)
        )
    if isinstance(decision, KeptApart):
        sides = [side + heirs_to(side) for side in (decision.accounts, decision.others)]
        return KeptApart(accounts=sides[0], others=sides[1])
    return decision


def in_effect(decisions: Iterable[Decision]) -> list[Decision]:
    """Returns the decisions, each passed on to the heirs of the removals that came after it."""
    handed: list[Decision] = []
    for decision in decisions:
        if isinstance(decision, Removed) and decision.heirs:
            handed = [passed_to_heirs(each, decision.heirs) for each in handed]
        handed.append(decision)
    return handed


def removed_by(decisions: Iterable[Decision]) -> set[int]:
    return {n for each in decisions if isinstance(each, Removed) for n in each.accounts}


def decisions_by_account(decisions: Sequence[Decision]) -> dict[int, list[int]]:
    """Returns the indices of the decisions about each account, apart from removals."""
    about = defaultdict(list)
    for n, decision in enumerate(decisions):
        for account in () if isinstance(decision, Removed) else accounts_in(decision):
            about[account].append(n)
    return about
