/* A game's rules, block by block. Each type here mirrors the class of the same name in python/rankhands/_rules/, which
 * says what it means. `encode` in _showdown/encoded.py and `read_rules` in src/rules.pxi bring them across. */
#ifndef RH_RULES_H
#define RH_RULES_H

#include "rankhands.h"

/* The most that a game may have of each. Recipes are counted by contest, and picks by recipe. */
enum { RH_BOARDS = 16, RH_CONTESTS = 16, RH_RECIPES = 16, RH_PICKS = 4, RH_WILD_RULES = 8, RH_AWARD_RULES = 8 };

/* Some cards, named from one seat: a set of these bits. The table's zone n is RH_FIRST_BOARD << n. */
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

typedef struct {
  rh_contest_kind kind;
  rh_ranking ranking; /* RH_BEST_HAND */
  uint64_t cards;     /* RH_BEST_CARD: the cards that count, */
  uint8_t worth[13];  /* and the score of each rank, below 16 */
  uint32_t qualifier;
  int weight, group; /* groups are numbered from 0, and below RH_CONTESTS */
  int recipes;
  rh_recipe recipe[RH_RECIPES];
} rh_contest;

typedef enum { RH_FIXED_WILDS, RH_SPOILED_WILDS } rh_wild_kind;

typedef struct {
  rh_wild_kind kind;
  uint64_t cards;
  uint64_t spoilers;  /* RH_SPOILED_WILDS, */
  rh_sources sources; /* and where they count */
} rh_wild_rule;

typedef enum { RH_TRUMP, RH_INVERSION, RH_TIE_STAYS } rh_award_kind;

typedef struct {
  rh_award_kind kind;
  uint64_t cards; /* RH_TRUMP: `count` of these cards, */
  int count;
  int contest; /* among the sources of this contest, whose scores decide between two who hold them */
} rh_award_rule;

typedef struct {
  uint64_t deck;
  int boards;   /* the table's zones, in the order of `Rules.boards` */
  int contests; /* those that win a part of the pot */
  int scored;   /* those, and after them any that only an award rule reads */
  int wild_rules, award_rules;
  rh_contest contest[RH_CONTESTS];
  rh_wild_rule wild_rule[RH_WILD_RULES];
  rh_award_rule award_rule[RH_AWARD_RULES];
} rh_rules;

#endif
