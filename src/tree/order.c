/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/order.h"

void duvet_order_climb(const DuvetStore *store, DuvetSpot *a, DuvetSpot *b)
{
  while (a->parent != b->parent) {
    const DuvetFolder *over_a = duvet_store_folder(store, a->parent);
    const DuvetFolder *over_b = duvet_store_folder(store, b->parent);
    if (over_a->depth >= over_b->depth)
      *a = (DuvetSpot){over_a->id, over_a->parent};
    else
      *b = (DuvetSpot){over_b->id, over_b->parent};
  }
}

int duvet_order_paths(const DuvetStore *store, DuvetSpot a, DuvetSpot b)
{
  duvet_order_climb(store, &a, &b);
  const guchar *name_a = (const guchar *)duvet_store_name(store, a.id);
  const guchar *name_b = (const guchar *)duvet_store_name(store, b.id);
  while (*name_a && *name_a == *name_b) {
    name_a++;
    name_b++;
  }
  /* A slash follows a folder's name, so "a-b" is before "a/b". */
  int next_a = *name_a || duvet_store_entry(store, a.id)->type != DUVET_TYPE_FOLDER ? *name_a : '/';
  int next_b = *name_b || duvet_store_entry(store, b.id)->type != DUVET_TYPE_FOLDER ? *name_b : '/';
  return next_a != next_b ? next_a - next_b : (a.id > b.id) - (a.id < b.id);
}
