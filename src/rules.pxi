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
    rh_pick,
    rh_rules,
    rh_wild_kind,
    rh_wild_rule,
)
from rankhands_h cimport rh_ranking


cdef int checked_count(int count, int fewest, int most, str what) except -1:
    if not fewest <= count <= most:
        raise ValueError(f"the judge takes {fewest} to {most} {what}, not {count}")
    return count


cdef int read_contest(encoded, rh_contest *contest) except -1:
    cdef int i, j
    kind, ranking, contest.cards, worth, contest.qualifier, contest.weight, contest.group, recipes = encoded
    contest.kind, contest.ranking = <rh_contest_kind><int>kind, <rh_ranking><int>ranking
    for i in range(13):
        contest.worth[i] = worth[i]
    contest.recipes = checked_count(len(recipes), 1, RH_RECIPES, "recipes in a contest")
    for i, picks in enumerate(recipes):
        contest.recipe[i].picks = checked_count(len(picks), 1, RH_PICKS, "picks in a recipe")
        for j, (sources, size) in enumerate(picks):
            contest.recipe[i].pick[j] = rh_pick(sources, size)
    return 0


cdef int read_rules(encoded, rh_rules *rules) except -1:
    cdef int i
    rules.deck, boards, parts, contests, wilds, awards = encoded
    rules.boards = checked_count(boards, 0, RH_BOARDS, "zones on the table")
    rules.scored = checked_count(len(contests), 1, RH_CONTESTS, "contests")
    rules.contests = checked_count(parts, 1, rules.scored, "contests")
    rules.wild_rules = checked_count(len(wilds), 0, RH_WILD_RULES, "wild rules")
    rules.award_rules = checked_count(len(awards), 0, RH_AWARD_RULES, "award rules")
    for i, contest in enumerate(contests):
        read_contest(contest, &rules.contest[i])
    for i, (kind, cards, spoilers, sources) in enumerate(wilds):
        rules.wild_rule[i] = rh_wild_rule(<rh_wild_kind><int>kind, cards, spoilers, sources)
    for i, (kind, cards, count, contest) in enumerate(awards):
        rules.award_rule[i] = rh_award_rule(<rh_award_kind><int>kind, cards, count, contest)
    return 0
