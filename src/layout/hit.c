/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "layout/hit.h"

#include <math.h>

guint32 duvet_hit_leaf(const DuvetTreemap *map, int x, int y)
{
  guint32 index = 0;
  for (guint32 end = 1; index < end;) {
    const DuvetTile *tile = &map->tiles[index];
    DuvetBox box = duvet_rect_pixels(&tile->rect);
    if (!duvet_box_holds(&box, x, y)) {
      index++;
    } else if (duvet_tile_is_leaf(tile)) {
      return index;
    } else {
      index = tile->first;
      end = index + tile->count;
    }
  }
  return DUVET_NO_TILE;
}

guint32 duvet_hit_branch(const DuvetTreemap *map, guint32 tile)
{
  while (tile != DUVET_NO_TILE && map->tiles[tile].parent != 0)
    tile = map->tiles[tile].parent;
  return tile;
}

static guint32 find_child(const DuvetTreemap *map, const DuvetWeights *weights,
                          const DuvetTile *parent, DuvetId id)
{
  guint64 weight = duvet_weight(weights, id);
  guint32 small_items = DUVET_NO_TILE, groups = 0;
  for (guint32 index = parent->first; index < parent->first + parent->count; index++) {
    if (map->tiles[index].merged) {
      small_items = index;
      groups++;
    } else if (map->tiles[index].id == id) {
      return index;
    }
  }
  /* Which of several groups holds it would take a sort to tell. */
  return weight > 0 && groups == 1 && weight <= map->tiles[small_items].weight ? small_items
                                                                               : DUVET_NO_TILE;
}

guint32 duvet_hit_entry(const DuvetTreemap *map, const DuvetWeights *weights, DuvetId id)
{
  g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(DuvetId));
  for (; id != map->tiles[0].id; id = duvet_snapshot_parent(weights->snapshot, id)) {
    if (id == DUVET_NO_ID)
      return DUVET_NO_TILE;
    g_array_append_val(way, id);
  }
  guint32 index = 0;
  for (guint i = way->len;
       i-- > 0 && index != DUVET_NO_TILE && !duvet_tile_is_leaf(&map->tiles[index]);)
    index = find_child(map, weights, &map->tiles[index], g_array_index(way, DuvetId, i));
  return index;
}

guint32 duvet_hit_zoom(const DuvetTreemap *map, const DuvetWeights *weights, DuvetZoom zoom)
{
  guint32 index = duvet_hit_entry(map, weights, zoom.folder);
  if (index == DUVET_NO_TILE || zoom.count == 0 || duvet_tile_is_leaf(&map->tiles[index]))
    return index;
  const DuvetTile *folder = &map->tiles[index];
  for (guint32 child = folder->first + folder->count; child-- > folder->first;) {
    const DuvetTile *group = &map->tiles[child];
    if (group->merged && group->first <= zoom.first &&
        zoom.first + zoom.count <= group->first + group->count)
      return child;
  }
  return index;
}

/* Turned so that `direction` points to the right. */
static DuvetRect facing(DuvetRect rect, DuvetDirection direction)
{
  if (direction == DUVET_UP || direction == DUVET_DOWN)
    rect = (DuvetRect){rect.y0, rect.x0, rect.y1, rect.x1};
  if (direction == DUVET_LEFT || direction == DUVET_UP)
    rect = (DuvetRect){-rect.x1, rect.y0, -rect.x0, rect.y1};
  return rect;
}

guint32 duvet_hit_neighbor(const DuvetTreemap *map, guint32 tile, DuvetDirection direction)
{
  if (tile == 0)
    return DUVET_NO_TILE;
  const DuvetTile *parent = &map->tiles[map->tiles[tile].parent];
  DuvetRect from = facing(map->tiles[tile].rect, direction);

  /* Of those across the edge, the one at its start. Each tile starts an edge of another, so every
   * one can be reached. */
  guint32 best = DUVET_NO_TILE;
  double best_start = G_MAXDOUBLE;
  for (guint32 index = parent->first; index < parent->first + parent->count; index++) {
    DuvetRect to = facing(map->tiles[index].rect, direction);
    gboolean adjoins =
        fabs(to.x0 - from.x1) < 1e-9 && MIN(to.y1, from.y1) - MAX(to.y0, from.y0) > 1e-9;
    if (index != tile && adjoins && to.y0 < best_start) {
      best = index;
      best_start = to.y0;
    }
  }
  return best;
}
