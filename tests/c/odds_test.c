/* The dealing loops: known counts, and random games that every kernel must count as the portable one does. */
#include <string.h>

#include "check.h"
#include "kernels/kernel.h"
#include "equity/equity.h"

/* The table's zones in a random game: the board, a card that is the first seat's up card, and a spare card. */
enum { SINGLE_CARD = 1, SPARE_CARD, ZONES };
enum { MOST_SEATS = 5, OWN = RH_OWN_DOWN | RH_OWN_UP, EVERYTHING = OWN | RH_FIRST_BOARD };

typedef struct {
  rh_counts counts;
  uint64_t strengths[MOST_SEATS * RH_CONTESTS * RH_STRENGTHS];
} Counts;

static rh_counts *emptied(Counts *counts) {
  memset(counts, 0, sizeof *counts);
  counts->counts.strengths = counts->strengths;
  return &counts->counts;
}

static uint64_t deals_with(Counts *counts, int seat, int winners) {
  const rh_outcomes *outcomes = &counts->counts.outcomes[seat];
  for (uint32_t i = 0; i < outcomes->count; i++) {
    if (outcomes->list[i].cut[0] == RH_CLAIMED + winners) return outcomes->list[i].deals;
  }
  return 0;
}

static bool are_same(const Counts *a, const Counts *b) {
  for (int seat = 0; seat < MOST_SEATS; seat++) {
    const rh_outcomes *mine = &a->counts.outcomes[seat], *other = &b->counts.outcomes[seat];
    if (mine->count != other->count) return false;
    if (mine->count && memcmp(mine->list, other->list, mine->count * sizeof *mine->list)) return false;
  }
  return !memcmp(a->strengths, b->strengths, sizeof a->strengths);
}

static uint64_t mask_of(const char *text) {
  rh_cards cards;
  rh_fault fault;
  CHECK(rh_parse(text, strlen(text), false, &cards, &fault), "%s", text);
  return cards.mask;
}

static rh_spot heads_up(const char *first, const char *second) {
  rh_spot spot = {.seats = 2, .piles = 1, .known = {mask_of(first), 0, mask_of(second)}, .pile = {{4, 5}}};
  spot.rules = (rh_rules){.deck = RH_FULL_DECK, .boards = 1, .contests = 1, .scored = 1};
  spot.rules.contest[0] = (rh_contest){.weight = 1, .recipes = 1, .recipe = {{1, {{EVERYTHING, RH_ALL_CARDS}}}}};
  spot.deck = RH_FULL_DECK & ~spot.known[0] & ~spot.known[2];
  return spot;
}

static void known_answers(const rh_kernel *kernel) {
  rh_random bits; /* Random123's known answer for Philox4x32-7, with key and counter zero */
  kernel->random_block(0, 0, 0, &bits);
  CHECK(bits.words[0] == 0x0d893f645f6fb709 && bits.words[RH_RANDOM_WORDS / 2] == 0x4f730a484f121f81, "%s", "Philox");

  Counts counts;
  rh_spot spot = heads_up("AcAs", "KhKd");
  CHECK(rh_enumerate(kernel, &spot, NULL, 0, 0, true, 0, UINT64_MAX, emptied(&counts)), "%s", "memory");
  CHECK(deals_with(&counts, 0, 1) == 1388072 && deals_with(&counts, 1, 1) == 317694, "%s", "AA v KK");
  CHECK(deals_with(&counts, 0, 2) == 6538, "%s", "AA v KK, tied");
  rh_free_counts(&counts.counts);
}

/* As in Punjab, each seat plays its rivals' up cards. The second seat has folded in the odd lanes, and its ace still
 * pairs the third's for the first seat. */
static void folded_cards_count(const rh_kernel *kernel) {
  rh_rules rules = {.deck = RH_FULL_DECK, .contests = 1, .scored = 1};
  rules.contest[0] = (rh_contest){.weight = 1, .recipes = 1, .recipe = {{1, {{RH_RIVALS_UP, RH_ALL_CARDS}}}}};
  rh_judge *judge = rh_new_judge(kernel, &rules, 3);
  CHECK(judge, "%s", "memory");
  rh_flags live;
  for (int lane = 0; lane < RH_TILE; lane++) live[lane] = lane % 2 == 0;
  judge->seat[0].up = (rh_zone){.known = mask_of("Kc"), .size = 1};
  judge->seat[1] = (rh_seat){.up = {.known = mask_of("Ac"), .size = 1}, .live = live};
  judge->seat[2].up = (rh_zone){.known = mask_of("Ad"), .size = RH_SIZE_VARIES};
  rh_shares shares[3];
  rh_judge_tile(judge);
  rh_find_shares(judge, shares);
  uint32_t aces = rh_score(mask_of("Ac Ad"), (rh_rule){RH_HIGH, 0}),
           ace_king = rh_score(mask_of("Ad Kc"), (rh_rule){RH_HIGH, 0});
  for (int lane = 0; lane < RH_TILE; lane++) {
    CHECK(rh_scores_of(judge, 0, 0)[lane] == aces && shares[0][lane] == 1, "lane %d", lane);
    CHECK(rh_scores_of(judge, 1, 0)[lane] == (live[lane] ? ace_king : 0) && shares[1][lane] == 0, "lane %d", lane);
  }
  rh_free_judge(judge);
}

static uint64_t take_cards(uint64_t *deck, size_t count) {
  uint64_t cards = 0;
  while (count--) {
    uint64_t left = *deck;
    for (size_t skip = below(__builtin_popcountll(left)); skip; skip--) left &= left - 1;
    cards |= left & -left, *deck ^= left & -left;
  }
  return cards;
}

static rh_contest random_contest(bool wild) {
  static const rh_recipe recipes[] = {
      {1, {{EVERYTHING, RH_ALL_CARDS}}},
      {1, {{RH_OWN_DOWN, RH_ALL_CARDS}}},
      {1, {{RH_RIVALS_DOWN | RH_FIRST_BOARD, RH_ALL_CARDS}}},
      {2, {{OWN, 2}, {RH_FIRST_BOARD, 3}}},
      {2, {{OWN, 1}, {RH_FIRST_BOARD, RH_ALL_CARDS}}},
  };
  rh_contest contest = {.kind = below(5) ? RH_BEST_HAND : RH_BEST_CARD, .cards = 0x1fff, .recipes = 1 + !below(4)};
  contest.ranking = below(2) ? RH_HIGH : below(wild ? RH_BADUGI : RH_SHORT_DECK);
  contest.qualifier = below(2), contest.weight = 1 + below(2), contest.group = below(2);
  if (!wild && !below(8)) contest.ranking = RH_BADUGI_ACES_HIGH;
  if (!below(4)) contest.qualifier = rh_score(mask_of("9c 9d"), (rh_rule){RH_HIGH, 0}), contest.unclaimed = below(3);
  if (!below(8)) contest.needs_card = mask_of("As Ks Qs Js Ts 9s");
  for (int rank = 0; rank < 13; rank++) contest.worth[rank] = (uint8_t)(1 + rank);
  for (int r = 0; r < contest.recipes; r++) contest.recipe[r] = recipes[below(sizeof recipes / sizeof *recipes)];
  return contest;
}

static rh_rules random_rules(void) {
  bool wild = below(2);
  rh_rules rules = {.deck = RH_FULL_DECK | (wild ? RH_JOKERS : 0), .boards = ZONES};
  rules.layout = (rh_single_cards){.face_ups = 1, .face_up = {SINGLE_CARD}, .follower_is_stated = below(2)};
  rules.layout.has_up_cards = below(2), rules.layout.up_card_of[SINGLE_CARD] = 1;
  rules.layout.spares = below(2), rules.layout.hand = 4, rules.layout.extra_for = 0x1fff;
  rules.layout.down_cards_too = below(2);
  rules.contests = rules.scored = 1 + below(3);
  for (int c = 0; c < rules.contests; c++) rules.contest[c] = random_contest(wild);
  uint64_t queens = mask_of("Qc Qd Qh Qs"), jacks = mask_of("Jc Jd Jh Js");
  static const rh_wild_kind changing[] = {RH_BUG, RH_FOLLOWED_WILDS, RH_SHARED_CARD_WILDS, RH_LOWEST_CARD_WILDS};
  if (wild && below(3)) {
    rules.wild_rule[rules.wild_rules++] = (rh_wild_rule){changing[below(4)], queens, 0, RH_FIRST_BOARD << SINGLE_CARD};
  }
  if (wild && below(2)) {
    rh_wild_kind kind = below(2) ? RH_FIXED_WILDS : RH_SPOILED_WILDS;
    rules.wild_rule[rules.wild_rules++] = (rh_wild_rule){kind, jacks, queens, EVERYTHING};
  }
  if (!below(3)) rules.award_rule[rules.award_rules++] = (rh_award_rule){RH_TRUMP, queens, 2, 0};
  if (!below(4)) rules.award_rule[rules.award_rules++] = (rh_award_rule){.kind = RH_INVERSION};
  if (!below(4)) rules.award_rule[rules.award_rules++] = (rh_award_rule){.kind = RH_TIE_STAYS};
  return rules;
}

/* The first seat's last down cards are pile 0, which a range fills; the board's last cards are pile 1; and
 * pile 2 is a single card. */
static rh_spot random_spot(void) {
  rh_spot spot = {.rules = random_rules(), .seats = 2 + below(MOST_SEATS - 1), .piles = 3};
  int board = 2 * spot.seats;
  spot.pile[0] = (rh_pile){0, 2}, spot.pile[1] = (rh_pile){board, 1 + below(2)};
  spot.pile[2] = (rh_pile){board + SINGLE_CARD, 1};
  spot.deck = spot.rules.deck;
  spot.known[board + SPARE_CARD] = take_cards(&spot.deck, 1);
  spot.known[board] = take_cards(&spot.deck, 5 - spot.pile[1].size);
  for (int seat = 0; seat < spot.seats; seat++) spot.known[2 * seat] = take_cards(&spot.deck, seat ? 4 : 2);
  return spot;
}

static void random_games(const rh_kernel *kernel) {
  for (int round = 0; round < 150; round++) {
    rh_spot spot = random_spot();
    uint64_t masks[3], aliases[3];
    uint32_t fours[3] = {0};
    for (int entry = 0; entry < 3; entry++) {
      uint64_t deck = spot.deck;
      masks[entry] = take_cards(&deck, 2);
      for (int id = 0, place = 0; id < RH_CARDS; place += !!(spot.deck & rh_bit(id++))) {
        if (masks[entry] & rh_bit(id)) fours[entry] = fours[entry] << 8 | (uint32_t)place;
      }
    }
    CHECK(rh_alias_table((double[]){1, 0.25, 3}, 3, aliases), "%s", "memory");
    rh_range_table table = {3, 2, fours, aliases};
    rh_range range = {3, masks};

    Counts sampled[2], exact[2];
    for (int i = 0; i < 2; i++) {
      const rh_kernel *each = i ? kernel : &rh_portable;
      CHECK(rh_sample(each, &spot, (rh_range_tables){&table, 1, 0}, round, 9, 600, emptied(&sampled[i])), "%s",
            "memory");
      CHECK(rh_enumerate(each, &spot, &range, 1, 0, false, 0, 400, emptied(&exact[i])), "%s", "memory");
    }
    uint64_t deals = 0;
    const rh_outcomes *outcomes = &sampled[1].counts.outcomes[0];
    for (uint32_t i = 0; i < outcomes->count; i++) deals += outcomes->list[i].deals;
    CHECK(deals == 600 && are_same(&sampled[0], &sampled[1]), "sampled, round %d", round);
    CHECK(are_same(&exact[0], &exact[1]), "exact, round %d", round);
    for (int i = 0; i < 2; i++) rh_free_counts(&sampled[i].counts), rh_free_counts(&exact[i].counts);
  }
}

/* A table of any places, with any chances and aliases. */
static rh_range_table random_table(size_t entries, size_t cards, bool weighted) {
  size_t words = entries * ((cards + 3) / 4);
  uint32_t *fours = malloc(words * sizeof *fours);
  uint64_t *aliases = weighted ? malloc(entries * sizeof *aliases) : NULL;
  for (size_t i = 0; i < words; i++) fours[i] = random_bits() & 0x3f3f3f3f;
  for (size_t i = 0; weighted && i < entries; i++) {
    aliases[i] = (random_bits() << 32 | random_bits()) << RH_ENTRY_BITS | below(entries);
  }
  return (rh_range_table){entries, cards, fours, aliases};
}

/* The entry for a draw, from all of its bits. */
static size_t entry_for(rh_range_table table, uint32_t top, uint32_t rest) {
  const uint64_t one = UINT64_C(1) << RH_FRACTION_BITS;
  uint64_t scaled = (((uint64_t)top << 32) + rest) / RH_MOST_ENTRIES * table.entries, entry = scaled / one;
  bool is_kept = !table.aliases || scaled % one < table.aliases[entry] / RH_MOST_ENTRIES;
  return is_kept ? entry : table.aliases[entry] % RH_MOST_ENTRIES;
}

static void check_round(const rh_kernel *kernel, const rh_range_tables *ranges, uint64_t round) {
  _Alignas(64) uint8_t columns[RH_CARDS][RH_TILE], failed[RH_TRIES];
  int at = round % 2 * RH_TRIES, column = 0;
  kernel->try_ranges(ranges, 5, 6, round, columns, at, failed);
  uint64_t taken[RH_TRIES];
  bool collides[RH_TRIES] = {false};
  for (int i = 0; i < RH_TRIES; i++) taken[i] = ranges->gone;
  for (int number = 0; number < ranges->count; column += (int)ranges->table[number++].cards) {
    rh_range_table table = ranges->table[number];
    rh_random tops, rests;
    kernel->random_block(5, 6, rh_range_block(round, number), &tops);
    kernel->random_block(5, 6, rh_range_block(round, number) + 1, &rests);
    for (int i = 0; i < RH_TRIES; i++) {
      size_t entry = entry_for(table, tops.wholes[i], rests.wholes[i]);
      uint64_t mine = 0;
      for (size_t card = 0; card < table.cards; card++) {
        uint8_t place = (uint8_t)(table.fours[card / 4 * table.entries + entry] >> card % 4 * 8);
        CHECK(failed[i] || columns[column + card][at + i] == place, "table %d, try %d", number, i);
        mine |= UINT64_C(1) << place;
      }
      collides[i] |= (taken[i] & mine) != 0, taken[i] |= mine;
    }
  }
  for (int i = 0; i < RH_TRIES; i++) CHECK(failed[i] == (collides[i] ? 255 : 0), "try %d", i);
}

/* With a million entries, the top 32 bits of a draw give the wrong one about once in 8,000 tries. */
static void tries_use_every_bit(const rh_kernel *kernel) {
  rh_range_table tables[] = {random_table(1000003, 2, true), random_table(1000003, 3, false),
                             random_table(1, 1, false),      random_table(3, 4, true),
                             random_table(1326, 5, false),   random_table(70000, 9, true)};
  for (uint64_t round = 0; round < 800; round++) {
    int first = round < 600 ? round % 2 : below(6), count = round < 600 ? 1 : 1 + below(6 - first);
    check_round(kernel, &(rh_range_tables){tables + first, count, below(4) ? 0 : random_bits() & random_bits()}, round);
  }
  for (int i = 0; i < 6; i++) free((void *)tables[i].fours), free((void *)tables[i].aliases);
}

void kernel_deals_and_judges(const rh_kernel *kernel) {
  tries_use_every_bit(kernel);
  known_answers(kernel);
  folded_cards_count(kernel);
  random_games(kernel);
}
