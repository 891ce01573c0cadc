"""What the face-up cards have made wild, which everybody may know."""

from collections.abc import Sequence

from rankhands._base.ids import RANK_PLURALS, rank_mask
from rankhands._rules import Boards, Rules, Tableau
from rankhands._rules.wilds import NO_WILDS, FollowedWilds, SharedCardWilds


def followed(rules: Rules, up_order: Sequence[int]) -> int | None:
    """The rank that is wild for following a queen, if the game has one and these face-up cards make one."""
    rule = rules.has(FollowedWilds) if rules.wilds_change else None
    return rule.followed(up_order) if rule else None


def wild_text(rules: Rules, boards: Boards, up_order: Sequence[int]) -> str:
    """The rules for wild cards, as in `deuces; queens and the rank that follows (now sevens)`."""
    labels = list(rules.wild_labels)
    for place, rule in enumerate(rules.wilds):
        if isinstance(rule, FollowedWilds | SharedCardWilds):
            made_wild = rule.apply(NO_WILDS, Tableau([], boards, followed(rules, up_order)), 0).cards & ~rule.cards
            ranks = [plural for rank, plural in enumerate(RANK_PLURALS) if made_wild & rank_mask(rank)]
            labels[place] += f" (now {' and '.join(ranks)})" if ranks else ""
    return "; ".join(labels)
