/* Making diagrams and cutting them at a score. Any call may move the nodes, so no pointer to one is kept across it. */
#include "census/diagrams.h"

typedef struct {
  Key key;
  Diagram both;
  bool known;
} Joined;

/* A leaf has no children. Its `mark` tells it from the other leaves: 0 is REJECT, 1 ACCEPT, and then come the scores.
 */
static Diagram leaf(Census *census, uint32_t mark, uint32_t score) {
  Diagram made = rh_table_find(&census->nodes, (Key){.word[CHILDREN] = mark});
  Node *node = node_at(census, made);
  node->sizes = made != REJECT;
  node->next = score;
  node->passed = NO_SCORE;
  return made;
}

void rh_diagrams_open(Census *census) {
  rh_table_open(&census->nodes, sizeof(Node), census);
  rh_table_open(&census->joined, sizeof(Joined), census);
  leaf(census, 0, NO_SCORE); /* REJECT, which a node with no other child also comes to */
  leaf(census, 1, NO_SCORE); /* ACCEPT */
}

Diagram rh_diagram_leaf(Census *census, uint32_t score) { return leaf(census, score + 2, score); }

static uint32_t next_score(const Census *census, Key children) {
  uint32_t next = NO_SCORE;
  for (int cards = 0; cards < CHILDREN; cards++) {
    uint32_t score = node_at(census, children.word[cards])->next;
    if (score < next) next = score;
  }
  return next;
}

Diagram rh_diagram_node(Census *census, Key children) {
  size_t known = census->nodes.count;
  Diagram made = rh_table_find(&census->nodes, children);
  if (made < known) return made;
  Node *node = node_at(census, made);
  for (int cards = 0; cards < CHILDREN; cards++) node->sizes |= node_at(census, children.word[cards])->sizes << cards;
  node->next = next_score(census, children);
  node->passed = NO_SCORE;
  return made;
}

Diagram rh_diagram_pass(Census *census, Diagram scores, uint32_t score) {
  Node *node = node_at(census, scores);
  if (node->next != score) return node->passed == score ? node->exactly : REJECT;
  Key children = node->key, cut = {{0}};
  Diagram exactly = ACCEPT;
  if (!children.word[CHILDREN]) {
    for (int cards = 0; cards < CHILDREN; cards++) {
      cut.word[cards] = rh_diagram_pass(census, children.word[cards], score);
    }
    exactly = rh_diagram_node(census, cut);
  }
  node = node_at(census, scores);
  node->next = next_score(census, children);
  node->passed = score;
  node->stale = true;
  return node->exactly = exactly;
}

Diagram rh_diagram_passed(Census *census, Diagram scores) {
  Node *node = node_at(census, scores);
  if (!node->stale) return node->at_most;
  Key children = node->key, cut = {{0}};
  Diagram at_most = ACCEPT;
  if (!children.word[CHILDREN]) {
    for (int cards = 0; cards < CHILDREN; cards++) cut.word[cards] = rh_diagram_passed(census, children.word[cards]);
    at_most = rh_diagram_node(census, cut);
  }
  node = node_at(census, scores);
  node->stale = false;
  return node->at_most = at_most;
}

Diagram rh_diagram_both(Census *census, Diagram one, Diagram other) {
  if (one == REJECT || other == REJECT) return REJECT;
  if (one == other) return one;
  Key pair = {{one, other}}, children = {{0}};
  Joined *joined = record_of(&census->joined, pair);
  if (joined->known) return joined->both;
  for (int cards = 0; cards < CHILDREN; cards++) {
    children.word[cards] =
        rh_diagram_both(census, node_at(census, one)->key.word[cards], node_at(census, other)->key.word[cards]);
  }
  Diagram both = rh_diagram_node(census, children);
  *(Joined *)record_of(&census->joined, pair) = (Joined){pair, both, true};
  return both;
}
