# csrc/judge/rules.h and judge.h, for Cython.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rankhands_h cimport rh_ranking


cdef extern from "judge/judge.h" nogil:
    enum:
        RH_SEATS
        RH_BOARDS
        RH_CONTESTS
        RH_RECIPES
        RH_PICKS
        RH_WILD_RULES
        RH_AWARD_RULES

    ctypedef enum rh_contest_kind:
        RH_BEST_HAND

    ctypedef enum rh_unclaimed:
        RH_TO_OTHERS

    ctypedef enum rh_wild_kind:
        RH_FIXED_WILDS

    ctypedef enum rh_award_kind:
        RH_TRUMP

    ctypedef struct rh_pick:
        uint32_t sources
        int size

    ctypedef struct rh_recipe:
        int picks
        rh_pick pick[RH_PICKS]

    ctypedef struct rh_contest:
        rh_contest_kind kind
        rh_ranking ranking
        uint64_t cards
        uint8_t worth[13]
        uint32_t qualifier
        int weight
        int group
        uint64_t needs_card
        rh_unclaimed unclaimed
        int other_half
        int recipes
        rh_recipe recipe[RH_RECIPES]

    ctypedef struct rh_wild_rule:
        rh_wild_kind kind
        uint64_t cards
        uint64_t spoilers
        uint32_t sources

    ctypedef struct rh_award_rule:
        rh_award_kind kind
        uint64_t cards
        int count
        int contest

    ctypedef struct rh_single_cards:
        int face_ups
        uint8_t face_up[RH_BOARDS]
        bint follower_is_stated
        bint has_up_cards
        uint8_t up_card_of[RH_BOARDS]
        int spares
        int hand
        uint64_t extra_for
        bint down_cards_too

    ctypedef struct rh_rules:
        uint64_t deck
        int boards
        int contests
        int scored
        int wild_rules
        int award_rules
        rh_contest contest[RH_CONTESTS]
        rh_wild_rule wild_rule[RH_WILD_RULES]
        rh_award_rule award_rule[RH_AWARD_RULES]
        rh_single_cards layout
