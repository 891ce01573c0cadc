/* Decision diagrams over the ranks, from the aces down.
 *
 * A node has a child for each number of cards, 0 to 4, that a hand may take of its rank. After the deuces comes a leaf.
 * In a diagram of scores each leaf is a score; in a diagram of hands the one leaf is ACCEPT. A diagram is its root's
 * number, and equal diagrams have equal numbers. In the diagram of cards of a kind, A-A-K-9-9 takes child 2 of the
 * root, child 1 at the kings, child 0 down to the nines, child 2 there, and child 0 on to the leaf "aces and nines".
 *
 * A census sweeps through the scores from the lowest up. To pass a score is to move the sweep over it. If the leaves
 * are 10, 20 and 30, and 20 has just been passed, then the root has `passed` 20 and `next` 30; `exactly` is the diagram
 * of the hands that lead to 20, and `at_most` of those that lead to 10 or 20. */
#ifndef RH_CENSUS_DIAGRAMS_H
#define RH_CENSUS_DIAGRAMS_H

#include "census/work.h"

typedef uint32_t Diagram;

enum { REJECT, ACCEPT };
enum { CHILDREN = 5 };

#define NO_SCORE UINT32_MAX

typedef struct {
  Key key;         /* the children; or, in its last word, what marks a leaf */
  uint32_t sizes;  /* bit n: some path to a leaf takes n cards */
  uint32_t next;   /* the lowest score under this node that the sweep has yet to pass */
  uint32_t passed; /* the last one that it did pass */
  Diagram exactly; /* the hands that score `passed` */
  Diagram at_most; /* the hands that score `passed` or less, unless `stale` */
  bool stale;      /* the sweep has moved since `at_most` was worked out */
} Node;

static inline Node *node_at(const Census *census, Diagram diagram) { return (Node *)census->nodes.records + diagram; }

void rh_diagrams_open(Census *census);
Diagram rh_diagram_leaf(Census *census, uint32_t score);
Diagram rh_diagram_node(Census *census, Key children);

/* Moves the sweep over `score`, and returns the hands that have exactly that. No leaf may be skipped: with leaves 10,
 * 20 and 30, pass 10 before 20. A score that is no leaf here, such as 15, gives REJECT. */
Diagram rh_diagram_pass(Census *census, Diagram scores, uint32_t score);
/* The hands whose scores have been passed. */
Diagram rh_diagram_passed(Census *census, Diagram scores);
/* The hands that are in both. */
Diagram rh_diagram_both(Census *census, Diagram one, Diagram other);

/* A high hand's score is the greatest of six, each of which looks at one side of the hand. For
 * Ah Kh 9h 4h 2h As, KINDS scores a pair of aces, the side of hearts a flush, and the other four nothing. */
enum { KINDS, STRAIGHTS, FIRST_SUIT, SIDES = FIRST_SUIT + 4 };

/* The diagram of scores for each side. */
void rh_diagram_sides(Census *census, Diagram sides[SIDES]);

#endif
