/* A libFuzzer harness for the card-text parser: `scripts/check-c fuzz`. The self-test also runs it on its own texts.
 *
 * Any bytes are either refused, with a fault that points inside them, or read as different cards that read back the
 * same when they are printed. */
#include <string.h>

#include "check.h"
#include "rankhands.h"

static void check_fault(rh_fault fault, size_t length) {
  CHECK(fault.problem != RH_OK, "a refusal has a reason");
  if (fault.problem == RH_BAD_TEXT) CHECK(fault.start < fault.end && fault.end <= length, "the span is in the text");
  if (fault.problem == RH_REPEATED) CHECK(fault.value >= 0 && fault.value < RH_CARDS, "the repeat is a card");
}

static const char *print_card(int id, char text[2]) {
  if (id >= RH_JOKER) return id == RH_UNKNOWN ? "??" : "Jk";
  text[0] = "23456789TJQKA"[id / 4], text[1] = "cdhs"[id % 4];
  return text;
}

static void check_cards(const rh_cards *cards, bool unknown) {
  CHECK(cards->count >= 0 && cards->count <= RH_CARDS, "%d cards", cards->count);
  char text[4 * RH_CARDS], card[2];
  size_t length = 0;
  uint64_t mask = 0;
  for (int i = 0; i < cards->count; i++) {
    int id = cards->ids[i];
    CHECK(id == RH_UNKNOWN ? unknown : id < RH_CARDS && !(mask & rh_bit(id)), "id %d", id);
    if (id != RH_UNKNOWN) mask |= rh_bit(id);
    bool down = cards->down >> i & 1;
    text[length] = down ? '(' : ' ';
    memcpy(text + length + 1, print_card(id, card), 2);
    text[length + 3] = down ? ')' : ' ';
    length += 4;
  }
  CHECK(mask == cards->mask, "the mask holds the ids");

  rh_cards again;
  rh_fault fault;
  CHECK(rh_parse(length ? text : "", length, unknown, &again, &fault), "%.*s", (int)length, text);
  CHECK(again.count == cards->count && again.down == cards->down && !memcmp(again.ids, cards->ids, again.count),
        "%.*s reads back", (int)length, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
  for (int unknown = 0; unknown < 2; unknown++) {
    rh_cards cards;
    rh_fault fault = {0};
    if (rh_parse((const char *)data, length, unknown, &cards, &fault)) {
      check_cards(&cards, unknown);
    } else {
      check_fault(fault, length);
    }
  }
  return 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  rh_init();
  return 0;
}
