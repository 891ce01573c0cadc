/* Decision diagrams over the ranks, from the aces down.
 *
 * A node has a child for each number of cards, 0 to 4, that a hand may take of its rank. After the deuces comes a leaf.
 * In a diagram of scores each leaf is a score; in a diagram of hands the one leaf is ACCEPT. A diagram is its root's
 * number, and equal diagrams have equal numbers. */
#ifndef RH_CENSUS_DIAGRAMS_H
#define RH_CENSUS_DIAGRAMS_H

#include "census/work.h"

typedef uint32_t Diagram;

enum { REJECT, ACCEPT };
enum { CHILDREN = 5 };

#define NO_SCORE UINT32_MAX

typedef struct {
  Key key;        /* the children; or, in its last word, what marks a leaf */
  uint32_t sizes; /* bit n: some path to a leaf takes n cards */
  /* Scores are passed from the lowest up. */
  uint32_t next, passed; /* the lowest under this node that is yet to be passed, and the last that was */
  Diagram exactly;       /* the hands that score `passed` */
  Diagram at_most;       /* the hands that score `passed` or less, unless `stale` */
  bool stale;
} Node;

static inline Node *node_at(const Census *census, Diagram diagram) { return (Node *)census->nodes.records + diagram; }

void rh_diagrams_open(Census *census);
Diagram rh_diagram_leaf(Census *census, uint32_t score);
Diagram rh_diagram_node(Census *census, Key children);

/* Passes a score, which no score yet to be passed may be under. Returns the hands that have it. */
Diagram rh_diagram_pass(Census *census, Diagram scores, uint32_t score);
/* The hands whose scores have been passed. */
Diagram rh_diagram_passed(Census *census, Diagram scores);
/* The hands that are in both. */
Diagram rh_diagram_both(Census *census, Diagram one, Diagram other);

/* A high hand's score is the greatest of six, each of which looks at one side of the hand. */
enum { KINDS, STRAIGHTS, FIRST_SUIT, SIDES = FIRST_SUIT + 4 };

/* The diagram of scores for each side. */
void rh_diagram_sides(Census *census, Diagram sides[SIDES]);

#endif
