/* Giving the seats the single cards that lie in zones of their own: see `rh_single_cards` in rules.h. */

static void give_up_cards(Tableau *tableau, int seat) {
  const rh_judge *judge = tableau->judge;
  ZoneList list;
  start_list(&list);
  list_zone(&list, &judge->seat[seat].up, 1);
  for (int zone = 0; zone < judge->rules->boards; zone++) {
    if (judge->rules->layout.up_card_of[zone] == seat + 1) list_zone(&list, &judge->board[zone], 1);
  }
  tableau->laid_out[seat].up = (rh_zone){0, join_zones(&list, &judge->room[2 * seat + 1]), list.size};
}

/* Each spare card goes to the first seat that is still owed one. It may itself bring another, where down cards do. */
static void give_spare_cards(Tableau *tableau) {
  const rh_judge *judge = tableau->judge;
  const rh_single_cards *layout = &judge->rules->layout;
  const rh_zone *spares = judge->board + judge->rules->boards - layout->spares;
  uint64_t down_triggers = layout->down_cards_too ? layout->extra_for : 0;
  for (int at = 0; at < RH_TILE; at += LANES) {
    V next = all(0); /* in each lane, how many spare cards have gone */
    for (int seat = 0; seat < judge->seats; seat++) {
      Hand down = zone_at(&judge->seat[seat].down, at), up = zone_at(&tableau->laid_out[seat].up, at);
      V owed = cards_in(joined(only(up, layout->extra_for), only(down, down_triggers)));
      owed += (int16_t)layout->hand - cards_in(joined(down, up));
      for (int16_t spare = 0; spare < layout->spares && any_set(owed > 0); spare++) {
        V takes = (owed > 0) & (next == spare);
        Hand card = only_where(takes, zone_at(&spares[spare], at));
        down = joined(down, card), next -= takes;
        owed += takes - (groups_of(only(card, down_triggers)).any != 0);
      }
      set_hand(&judge->room[2 * seat], at, down);
    }
  }
  for (int seat = 0; seat < judge->seats; seat++) {
    tableau->laid_out[seat].down = (rh_zone){0, &judge->room[2 * seat], RH_SIZE_VARIES};
  }
}

static void start_tableau(Tableau *tableau, const rh_judge *judge) {
  const rh_single_cards *layout = &judge->rules->layout;
  tableau->judge = judge, tableau->seat = judge->seat;
  tableau->is_joined[0] = tableau->is_joined[1] = tableau->knows_followed = false;
  if (!layout->has_up_cards && !layout->spares) return;
  tableau->seat = tableau->laid_out;
  for (int seat = 0; seat < judge->seats; seat++) {
    tableau->laid_out[seat] = judge->seat[seat];
    if (layout->has_up_cards) give_up_cards(tableau, seat);
  }
  if (layout->spares) give_spare_cards(tableau);
}
