# From the `EncodedRules` of _showdown/encoded.py to the `rh_rules` of csrc/judge/rules.h.
from judge_h cimport (
    RH_AWARD_RULES,
    RH_BOARDS,
    RH_CONTESTS,
    RH_PICKS,
    RH_RECIPES,
    RH_WILD_RULES,
    rh_award_kind,
    rh_award_rule,
    rh_contest,
    rh_contest_kind,
    rh_single_cards,
    rh_pick,
    rh_rules,
    rh_unclaimed,
    rh_wild_kind,
    rh_wild_rule,
)
from rankhands_h cimport rh_ranking


cdef int checked_count(int count, int fewest, int most, str what) except -1:
    if not fewest <= count <= most:
        raise ValueError(f"the judge takes {fewest} to {most} {what}, not {count}")
    return count


cdef int read_contest(encoded, int parts, rh_contest *contest) except -1:
    cdef int i, j
    kind, ranking, contest.cards, worth, contest.qualifier, contest.weight, contest.group, recipes = encoded[:8]
    contest.needs_card, unclaimed, other_half = encoded[8:]
    contest.unclaimed, contest.other_half = <rh_unclaimed><int>unclaimed, checked_count(other_half, 0, parts, "halves")
    contest.kind, contest.ranking = <rh_contest_kind><int>kind, <rh_ranking><int>ranking
    for i in range(13):
        contest.worth[i] = worth[i]
    contest.recipes = checked_count(len(recipes), 1, RH_RECIPES, "recipes in a contest")
    for i, picks in enumerate(recipes):
        contest.recipe[i].picks = checked_count(len(picks), 1, RH_PICKS, "picks in a recipe")
        for j, (sources, size) in enumerate(picks):
            contest.recipe[i].pick[j] = rh_pick(sources, size)
    return 0


cdef int read_layout(encoded, int zones, rh_single_cards *layout) except -1:
    cdef int i
    face_up, layout.follower_is_stated, up_cards, spares, layout.hand, layout.extra_for, layout.down_cards_too = encoded
    layout.face_ups = checked_count(len(face_up), 0, zones, "cards face up")
    layout.spares = checked_count(spares, 0, zones, "spare cards")
    layout.has_up_cards = len(up_cards) > 0
    for i, zone in enumerate(face_up):
        layout.face_up[i] = checked_count(zone, 0, zones - 1, "zones")
    for i in range(zones):
        layout.up_card_of[i] = 0
    for zone, seat in up_cards:
        layout.up_card_of[checked_count(zone, 0, zones - 1, "zones")] = seat + 1
    return 0


cdef int read_rules(encoded, rh_rules *rules) except -1:
    cdef int i
    rules.deck, boards, parts, contests, wilds, awards, layout = encoded
    rules.boards = checked_count(boards, 0, RH_BOARDS, "zones on the table")
    rules.scored = checked_count(len(contests), 1, RH_CONTESTS, "contests")
    rules.contests = checked_count(parts, 1, rules.scored, "contests")
    rules.wild_rules = checked_count(len(wilds), 0, RH_WILD_RULES, "wild rules")
    rules.award_rules = checked_count(len(awards), 0, RH_AWARD_RULES, "award rules")
    read_layout(layout, boards, &rules.layout)
    for i, contest in enumerate(contests):
        read_contest(contest, parts, &rules.contest[i])
    for i, (kind, cards, spoilers, sources) in enumerate(wilds):
        rules.wild_rule[i] = rh_wild_rule(<rh_wild_kind><int>kind, cards, spoilers, sources)
    for i, (kind, cards, count, contest) in enumerate(awards):
        rules.award_rule[i] = rh_award_rule(<rh_award_kind><int>kind, cards, count, contest)
    return 0
