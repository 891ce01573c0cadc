/* The dealing loops: known counts, and random games that every kernel must count as the portable one does. */
#include <string.h>

#include "check.h"
#include "kernels/kernel.h"
#include "equity/equity.h"

enum { MOST_SEATS = 5 };

typedef struct {
  uint64_t outcomes[MOST_SEATS * ((MOST_SEATS + 1) * (MOST_SEATS + 1) + 1)], strengths[MOST_SEATS * 2 * RH_STRENGTHS];
} Counts;

static rh_counts emptied(Counts *counts) {
  memset(counts, 0, sizeof *counts);
  return (rh_counts){counts->outcomes, counts->strengths};
}

static uint64_t mask_of(const char *text) {
  rh_cards cards;
  rh_fault fault;
  CHECK(rh_parse(text, strlen(text), false, &cards, &fault), "%s", text);
  return cards.mask;
}

static rh_game heads_up(const char *first, const char *second) {
  rh_game game = {.seats = 2, .parts = 1, .piles = 1, .pile_size = {5}, .deck = RH_FULL_DECK};
  for (int seat = 0; seat < 2; seat++) {
    game.seat[seat] = (rh_seat){.own = {mask_of(seat ? second : first), 0, 2}, .shared = {0, 1, 5}};
    game.deck &= ~game.seat[seat].own.known;
  }
  return game;
}

static void known_answers(const rh_kernel *kernel) {
  rh_random bits; /* Random123's known answer for Philox4x32-7, with key and counter zero */
  kernel->random_block(0, 0, 0, &bits);
  CHECK(bits.words[0] == 0x0d893f645f6fb709 && bits.words[RH_RANDOM_WORDS / 2] == 0x4f730a484f121f81, "%s", "Philox");

  Counts counts;
  rh_game game = heads_up("AcAs", "KhKd");
  CHECK(rh_enumerate(kernel, &game, NULL, 0, 0, true, 0, UINT64_MAX, emptied(&counts)), "%s", "memory");
  CHECK(counts.outcomes[1] == 1388072 && counts.outcomes[2] == 6538 && counts.outcomes[4] == 317694, "%s", "AA v KK");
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

/* The first seat's down cards are pile 0, which a range fills; the board's last cards are pile 1. */
static rh_game random_game(void) {
  rh_ranking ranking = below(3) ? RH_HIGH : below(RH_RANKINGS);
  bool wild = ranking != RH_BADUGI && below(2), omaha = ranking != RH_BADUGI && below(3) == 0;
  rh_game game = {
      .seats = 2 + below(MOST_SEATS - 1), .parts = 1 + below(2), .piles = 2, .pile_size = {2, 1 + below(2)}};
  game.deck = rh_deck(ranking) & (wild ? UINT64_MAX : RH_FULL_DECK);
  game.wild = wild ? (RH_JOKERS | mask_of("Jc Jd Jh Js Kc Kd Kh Ks")) : 0;
  game.queens = wild && below(2) ? mask_of("Qc Qd Qh Qs") : 0, game.harem_size = 3, game.mutany = below(4) == 0;
  game.from_own = omaha ? 2 : 0, game.from_shared = omaha ? 3 : 0;
  game.part[0].ranking = ranking;
  game.part[1] = (rh_part){below(2) ? RH_EIGHT_OR_BETTER : RH_HOUSE_LOW, below(3) ? 0 : 0x1fff, below(2)};
  rh_holding board = {take_cards(&game.deck, 5 - game.pile_size[1]), 2, 5};
  for (int seat = 0; seat < game.seats; seat++) {
    rh_holding own = {take_cards(&game.deck, seat ? 4 : 2), seat == 0, 4};
    game.seat[seat] = (rh_seat){own, board, own};
  }
  return game;
}

static void random_games(const rh_kernel *kernel) {
  for (int round = 0; round < 150; round++) {
    rh_game game = random_game();
    uint64_t masks[3], keep[3];
    uint32_t alias[3];
    uint8_t positions[3][2];
    for (int entry = 0; entry < 3; entry++) {
      uint64_t deck = game.deck;
      masks[entry] = take_cards(&deck, 2);
      for (int id = 0, place = 0, found = 0; id < RH_CARDS; place += !!(game.deck & rh_bit(id++))) {
        if (masks[entry] & rh_bit(id)) positions[entry][found++] = (uint8_t)place;
      }
    }
    CHECK(rh_alias_table((double[]){1, 0.25, 3}, 3, keep, alias), "%s", "memory");
    rh_draw draw = {3, 2, masks, positions[0], keep, alias};
    rh_range range = {3, masks};

    Counts sampled[2], exact[2];
    for (int i = 0; i < 2; i++) {
      const rh_kernel *each = i ? kernel : &rh_portable;
      CHECK(rh_sample(each, &game, &draw, 1, round, 9, 600, emptied(&sampled[i])), "%s", "memory");
      CHECK(rh_enumerate(each, &game, &range, 1, 0, false, 0, 400, emptied(&exact[i])), "%s", "memory");
    }
    uint64_t deals = 0;
    for (size_t outcome = 0; outcome < rh_outcomes(&game); outcome++) deals += sampled[1].outcomes[outcome];
    CHECK(deals == 600 && !memcmp(&sampled[0], &sampled[1], sizeof(Counts)), "sampled, round %d", round);
    CHECK(!memcmp(&exact[0], &exact[1], sizeof(Counts)), "exact, round %d", round);
  }
}

void kernel_deals_and_judges(const rh_kernel *kernel) {
  known_answers(kernel);
  random_games(kernel);
}
