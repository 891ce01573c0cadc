/* Gathering the cards that some sources hold for a seat: `Tableau` in _rules/zones.py.
 *
 * No card lies in two zones, so exclusive or both joins a zone and takes it out again. A seat's rivals' up cards are
 * then everybody's, which are joined once a tile, and the seat's own once more. */

/* The deals of one tile. */
typedef struct {
  const rh_judge *judge;
  const rh_seat *seat; /* the judge's, or `laid_out` */
  rh_seat laid_out[RH_SEATS];
  bool knows_followed;
  _Alignas(64) int16_t followed[RH_TILE]; /* the rank that follows the queen, as a set */
  bool is_joined[2];
  rh_zone everybody[2]; /* all the down cards and all the up cards, once something has asked for them */
  rh_tile room[2];
} Tableau;

/* Some cards in each lane, and bounds on how many. */
typedef struct {
  const rh_tile *tile;
  int fewest, most;
} Cards;

/* Zones that are to be joined. */
typedef struct {
  uint64_t known;
  int size, tiles;
  const rh_tile *tile[RH_SEATS + RH_BOARDS];
} ZoneList;

INLINE void start_list(ZoneList *list) { list->known = 0, list->size = 0, list->tiles = 0; }

/* `sign` is 1 to add a zone, and -1 to take out one that is there. */
INLINE void list_zone(ZoneList *list, const rh_zone *zone, int sign) {
  bool varies = list->size == RH_SIZE_VARIES || zone->size == RH_SIZE_VARIES;
  list->size = varies ? RH_SIZE_VARIES : list->size + sign * zone->size;
  list->known ^= zone->known;
  if (zone->tile) list->tile[list->tiles++] = zone->tile;
}

INLINE Hand toggled(Hand a, Hand b) {
  UNROLLED for (int s = 0; s < 4; s++) a.suit[s] ^= b.suit[s];
  return a;
}

INLINE void join_tiles(const ZoneList *list, int tiles, rh_tile *out) {
  Hand known = in_every_lane(list->known);
  for (int at = 0; at < RH_TILE; at += LANES) {
    Hand hand = known;
    for (int i = 0; i < tiles; i++) hand = toggled(hand, hand_at(list->tile[i], at));
    set_hand(out, at, hand);
  }
}

/* The listed cards as one tile, which is `room` unless there is one already. */
static const rh_tile *join_zones(const ZoneList *restrict list, rh_tile *restrict room) {
  if (list->tiles == 1 && !list->known) return list->tile[0];
  if (list->tiles == 1) {
    join_tiles(list, 1, room);
  } else if (list->tiles == 2) {
    join_tiles(list, 2, room);
  } else {
    join_tiles(list, list->tiles, room);
  }
  return room;
}

static const rh_zone *everybodys(Tableau *tableau, bool up) {
  if (!tableau->is_joined[up]) {
    const rh_judge *judge = tableau->judge;
    ZoneList list;
    start_list(&list);
    for (int seat = 0; seat < judge->seats; seat++) {
      list_zone(&list, up ? &tableau->seat[seat].up : &tableau->seat[seat].down, 1);
    }
    tableau->everybody[up] = (rh_zone){0, join_zones(&list, &tableau->room[up]), list.size};
    tableau->is_joined[up] = true;
  }
  return &tableau->everybody[up];
}

INLINE void list_players(Tableau *tableau, const rh_zone *mine, bool up, bool own, bool rivals, ZoneList *list) {
  if (rivals) list_zone(list, everybodys(tableau, up), 1);
  if (rivals && !own) list_zone(list, mine, -1);
  if (own && !rivals) list_zone(list, mine, 1);
}

INLINE void list_sources(Tableau *tableau, int seat, rh_sources sources, ZoneList *list) {
  const rh_seat *mine = &tableau->seat[seat];
  start_list(list);
  list_players(tableau, &mine->down, false, sources & RH_OWN_DOWN, sources & RH_RIVALS_DOWN, list);
  list_players(tableau, &mine->up, true, sources & RH_OWN_UP, sources & RH_RIVALS_UP, list);
  for (rh_sources boards = sources / RH_FIRST_BOARD; boards; boards &= boards - 1) {
    list_zone(list, &tableau->judge->board[__builtin_ctz(boards)], 1);
  }
}

/* The first `lanes` of a tile, counted. */
static Cards counted(const rh_tile *tile, int lanes) {
  V fewest = all(RH_CARDS), most = all(0);
  for (int at = 0; at < lanes; at += LANES) {
    V size = cards_in(hand_at(tile, at));
    fewest = smaller(fewest, size), most = larger(most, size);
  }
  int16_t least = RH_CARDS, greatest = 0;
  for (int i = 0; i < LANES; i++) {
    least = fewest[i] < least ? fewest[i] : least;
    greatest = most[i] > greatest ? most[i] : greatest;
  }
  return (Cards){tile, least, greatest};
}

/* The cards that some sources hold for a seat. They may be put in `room`. */
static Cards gather(Tableau *tableau, int seat, rh_sources sources, rh_tile *room) {
  ZoneList list;
  list_sources(tableau, seat, sources, &list);
  const rh_tile *tile = join_zones(&list, room);
  return list.size == RH_SIZE_VARIES ? counted(tile, RH_TILE) : (Cards){tile, list.size, list.size};
}

INLINE Hand zone_at(const rh_zone *zone, int at) {
  Hand known = in_every_lane(zone->known);
  return zone->tile ? joined(known, hand_at(zone->tile, at)) : known;
}

static rh_sources sources_in(const rh_recipe *recipe) {
  rh_sources sources = 0;
  for (int p = 0; p < recipe->picks; p++) sources |= recipe->pick[p].sources;
  return sources;
}

/* Everywhere that a card of a contest may come from. */
static rh_sources sources_of(const rh_contest *contest) {
  rh_sources sources = 0;
  for (int r = 0; r < contest->recipes; r++) sources |= sources_in(&contest->recipe[r]);
  return sources;
}

/* A vector's worth of flags, as a condition. */
INLINE V flags_at(const uint8_t *flags, int at) {
  typedef uint8_t Flags __attribute__((vector_size(LANES), aligned(1), may_alias));
  return -__builtin_convertvector(*(const Flags *)&flags[at], V);
}
