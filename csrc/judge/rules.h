/* A game's rules, block by block. Each type here mirrors the class of the same name in python/rankhands/_rules/, which
 * says what it means. `encode` in _showdown/encoded.py and `read_rules` in src/rules.pxi bring them across. */
#ifndef RH_RULES_H
#define RH_RULES_H

#include "rankhands.h"

/* The most that a game may have of each. Recipes are counted by contest, and picks by recipe. */
enum { RH_BOARDS = 80, RH_CONTESTS = 16, RH_RECIPES = 16, RH_PICKS = 4, RH_WILD_RULES = 8, RH_AWARD_RULES = 8 };

/* Some cards, named from one seat: a set of these bits. The table's zone n is RH_FIRST_BOARD << n, so
 * only the first 28 can be named. */
typedef uint32_t rh_sources;
enum { RH_OWN_DOWN = 1, RH_OWN_UP = 2, RH_RIVALS_DOWN = 4, RH_RIVALS_UP = 8, RH_FIRST_BOARD = 16 };

enum { RH_ALL_CARDS = -1 };

typedef struct {
  rh_sources sources;
  int size; /* or RH_ALL_CARDS */
} rh_pick;

typedef struct {
  int picks;
  rh_pick pick[RH_PICKS];
} rh_recipe;

typedef enum { RH_BEST_HAND, RH_BEST_CARD } rh_contest_kind;

typedef enum { RH_TO_OTHERS, RH_CARRY, RH_DEAL_AGAIN } rh_unclaimed;

/* What a seat declared: a set of these bits. */
enum { RH_FOR_HIGH = 1, RH_FOR_LOW = 2, RH_FOR_BOTH = 3 };

typedef struct {
  rh_contest_kind kind;
  rh_ranking ranking; /* RH_BEST_HAND */
  uint64_t cards;     /* RH_BEST_CARD: the cards that count, */
  uint8_t worth[13];  /* and the score of each rank, below 16 */
  uint32_t qualifier;
  int weight, group; /* groups are numbered from 0, and below RH_CONTESTS */
  uint64_t needs_card;
  rh_unclaimed unclaimed;
  int other_half; /* where players declare, the low contest that goes with this high one, plus one; else 0 */
  int recipes;
  rh_recipe recipe[RH_RECIPES];
} rh_contest;

typedef enum {
  RH_FIXED_WILDS,
  RH_SPOILED_WILDS,
  RH_BUG,
  RH_FOLLOWED_WILDS,
  RH_SHARED_CARD_WILDS,
  RH_LOWEST_CARD_WILDS
} rh_wild_kind;

typedef struct {
  rh_wild_kind kind;
  uint64_t cards;
  uint64_t spoilers;  /* RH_SPOILED_WILDS */
  rh_sources sources; /* of the spoilers, the shared card or the lowest card */
} rh_wild_rule;

typedef enum { RH_TRUMP, RH_INVERSION, RH_TIE_STAYS } rh_award_kind;

typedef struct {
  rh_award_kind kind;
  uint64_t cards; /* RH_TRUMP: `count` of these cards, */
  int count;
  int contest; /* among the sources of this contest, whose scores decide between two who hold them */
} rh_award_rule;

/* Zones have no order, and a dealer gives each a fixed number of cards. Where that is not enough, single cards lie in
 * further zones of the table's, and this says what they are. All zeros is a game that needs none. */
typedef struct {
  int face_ups; /* the zones that hold the cards that came face up, in order, for RH_FOLLOWED_WILDS */
  uint8_t face_up[RH_BOARDS];
  bool follower_is_stated; /* there is just one, which has a card of the rank that follows, or none */

  bool has_up_cards;
  uint8_t up_card_of[RH_BOARDS]; /* for each zone, the seat whose up card it holds, plus one; or 0 */

  int spares;          /* The last zones hold so many spare cards. A seat takes them, in order, as down cards, */
  int hand;            /* until it has this many cards, */
  uint64_t extra_for;  /* and one more for each of these */
  bool down_cards_too; /* among its up cards, or if this is set among all. */
} rh_single_cards;

typedef struct {
  uint64_t deck;
  int boards;   /* the table's zones, which begin with `Rules.piles` */
  int contests; /* those that win a part of the pot */
  int scored;   /* those, and after them any that only an award rule reads */
  int wild_rules, award_rules;
  rh_contest contest[RH_CONTESTS];
  rh_wild_rule wild_rule[RH_WILD_RULES];
  rh_award_rule award_rule[RH_AWARD_RULES];
  rh_single_cards layout;
} rh_rules;

#endif
