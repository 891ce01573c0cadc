/* The evaluator's one public header. Call rh_init once; after that every function is safe from any thread.
 *
 * id     rank * 4 + suit. Ranks 0 (deuce) to 12 (ace); suits clubs, diamonds, hearts, spades. 52 and 53 are jokers.
 *
 * mask    63       48 47       32 31       16 15        0
 *        |   spades  |   hearts  |  diamonds |   clubs   |   In each suit, bit r is rank r. The jokers are bit 13 of
 *                                                            clubs and of diamonds. Every other bit is zero.
 *
 * score   29      26 25       13 12        0
 *        | strength |   major   |   minor   |   Major and minor are sets of ranks. Major is the ranks that repeat, or a
 *                                               straight's top card; minor is the rest. A low is stored with all 30
 *        bits flipped, so that the greater score always wins. Users store scores: docs/reference/scores.md is the
 * contract.
 */
#ifndef RANKHANDS_H
#define RANKHANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RH_JOKER = 52, RH_CARDS = 54, RH_UNKNOWN = 254, RH_PAD = 255 };

#define RH_FULL_DECK UINT64_C(0x1fff1fff1fff1fff)
#define RH_SHORT_DECK_CARDS UINT64_C(0x1ff01ff01ff01ff0)
#define RH_JOKERS UINT64_C(0x0000000020002000)

typedef enum {
  RH_HIGH,
  RH_HOUSE_LOW,
  RH_ACE_TO_FIVE,
  RH_ACE_TO_SIX,
  RH_DEUCE_TO_SEVEN,
  RH_EIGHT_OR_BETTER,
  RH_BADUGI,
  RH_SHORT_DECK,
  RH_SHORT_DECK_TRIPS,
  RH_BADUGI_ACES_HIGH,
  RH_RANKINGS
} rh_ranking;

/* How hands are judged. Jokers are wild whether or not `wild`, a mask, names them. Badugi takes no wilds. */
typedef struct {
  rh_ranking ranking;
  uint64_t wild;
} rh_rule;

typedef enum {
  RH_OK,
  RH_EMPTY,       /* a hand with no cards */
  RH_BAD_ID,      /* `value` is no card's id */
  RH_STRAY_BIT,   /* bit `value` of a mask is no card's */
  RH_REPEATED,    /* card `value` comes twice */
  RH_NOT_IN_DECK, /* card `value` is outside the ranking's deck */
  RH_BAD_TEXT,    /* bytes `start` to `end` spell no card */
  RH_THIRD_JOKER,
  RH_NOT_KNOWN,   /* `??` where every card must be known */
  RH_TOO_MANY,    /* more than RH_CARDS cards */
  RH_PARENTHESES, /* parentheses that nest or do not pair */
} rh_problem;

/* Why a function returned false. */
typedef struct {
  rh_problem problem;
  int value;
  size_t row, start, end;
} rh_fault;

/* The cards of one text, in order. Bit i of `down` says that ids[i] stood in parentheses. */
typedef struct {
  uint8_t ids[RH_CARDS];
  int count;
  uint64_t down, mask;
} rh_cards;

typedef struct rh_kernel rh_kernel;

/* Fills the lookup tables, in some tens of microseconds. */
void rh_init(void);

static inline uint64_t rh_bit(int id) { return UINT64_C(1) << ((id & 3) * 16 + (id >> 2)); }

static inline bool rh_is_short_deck(rh_ranking ranking) {
  return ranking == RH_SHORT_DECK || ranking == RH_SHORT_DECK_TRIPS;
}
static inline bool rh_is_high(rh_ranking ranking) { return ranking == RH_HIGH || rh_is_short_deck(ranking); }
static inline bool rh_is_badugi(rh_ranking ranking) { return ranking == RH_BADUGI || ranking == RH_BADUGI_ACES_HIGH; }

/* The cards that a ranking accepts, jokers included. */
static inline uint64_t rh_deck(rh_ranking ranking) {
  if (rh_is_badugi(ranking)) return RH_FULL_DECK;
  return (rh_is_short_deck(ranking) ? RH_SHORT_DECK_CARDS : RH_FULL_DECK) | RH_JOKERS;
}

/* One hand. */

/* Reads UTF-8 card text, which need not end in a zero. `??` gives RH_UNKNOWN if `unknown` allows it. */
bool rh_parse(const char *text, size_t length, bool unknown, rh_cards *cards, rh_fault *fault);
/* The mask of a row of ids, skipping RH_PAD. Refuses an id that is no card's, and a repeat. */
bool rh_ids_to_mask(const uint8_t *ids, size_t count, uint64_t *mask, rh_fault *fault);
/* Refuses an empty hand, a stray bit, and a card that is not in `deck`. */
bool rh_check(uint64_t mask, uint64_t deck, rh_fault *fault);
/* The score of a mask that passed rh_check. Any other mask gives a meaningless score, and does no harm. */
uint32_t rh_score(uint64_t mask, rh_rule rule);
/* The same, where a joker is the bug: for high it is an ace, or completes a straight or a flush. */
uint32_t rh_score_with_bug(uint64_t mask, rh_rule rule);

/* Batches. Every row is checked; `fault` names the first bad one, and `out` is then incomplete. */

/* The kernels that this CPU can run, fastest first; NULL past the last. */
const rh_kernel *rh_kernel_at(int index);
const char *rh_kernel_name(const rh_kernel *kernel);

bool rh_score_masks(const rh_kernel *kernel, const uint64_t *masks, size_t rows, rh_rule rule, uint32_t *out,
                    rh_fault *fault);
bool rh_score_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, rh_rule rule, uint32_t *out,
                  rh_fault *fault);
bool rh_masks_from_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, uint64_t *out,
                       rh_fault *fault);

#endif
