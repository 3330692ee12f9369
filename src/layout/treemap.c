/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "layout/treemap.h"

#define SMALLEST_DIVIDED 24.0 /* px² */
#define SMALLEST_SEEN 6.0
#define FOLDER_RIDGE 0.08
#define RIDGE_FALLOFF 0.8
#define LEAF_RIDGE 0.16
#define FETCH_AHEAD ((gsize)12) /* tiles */

/* Zoomed into small items, those that are still too small come in groups, so that every click
 * narrows them down even when a million are all alike. */
#define SMALLEST_GROUP 1000
#define MOST_GROUPS 48

typedef struct {
  const DuvetWeights *weights;
  const DuvetMatches *lit;
  DuvetTile *tiles;
  gsize n_tiles, capacity;
  GArray *small_items;
  /* Scratch space for the folder being divided. */
  DuvetRanked *ranked;
  double *shares;
  DuvetRect *rects;
  gsize room;
} Layout;

typedef struct {
  guint64 weight;
  DuvetSmallItems totals;
  guint32 count;
  DuvetRanked largest;
  gboolean holds_match;
} SmallItems;

static void make_room(Layout *layout, gsize children)
{
  if (children > layout->room) {
    layout->room = MAX(children, layout->room * 2);
    layout->ranked = g_renew(DuvetRanked, layout->ranked, layout->room);
    layout->shares = g_renew(double, layout->shares, layout->room);
    layout->rects = g_renew(DuvetRect, layout->rects, layout->room);
  }
}

static gboolean holds_match(const Layout *layout, DuvetId id)
{
  return !layout->lit || layout->lit->flags[id];
}

static DuvetTile *add_tile(Layout *layout, DuvetRanked item, guint32 parent)
{
  if (layout->n_tiles == layout->capacity) {
    layout->capacity = layout->capacity * 2 + 4096;
    layout->tiles = g_renew(DuvetTile, layout->tiles, layout->capacity);
  }
  DuvetTile *tile = &layout->tiles[layout->n_tiles++];
  *tile = (DuvetTile){.weight = item.weight,
                      .id = item.id,
                      .emblem = duvet_weights_emblem(layout->weights, item.id),
                      .parent = parent,
                      .holds_match = holds_match(layout, item.id)};
  return tile;
}

static void gather_small(const Layout *layout, SmallItems *small, DuvetRanked item)
{
  if (small->count++ == 0 || duvet_ranked_before(layout->weights->snapshot, &item, &small->largest))
    small->largest = item;
  small->weight = duvet_size_add(small->weight, item.weight);
  for (guint m = 0; m < G_N_ELEMENTS(small->totals.size); m++)
    small->totals.size[m] = duvet_size_add(
        small->totals.size[m], duvet_snapshot_size(layout->weights->snapshot, item.id, m));
  small->holds_match = small->holds_match || holds_match(layout, item.id);
}

static void add_small(Layout *layout, SmallItems *small, guint32 first_rank, guint32 parent)
{
  if (small->count == 0)
    return;
  DuvetTile *tile = add_tile(layout, small->largest, parent);
  if (small->count == 1)
    return;
  tile->id = layout->tiles[parent].id;
  tile->weight = small->weight;
  tile->merged = TRUE;
  tile->first = first_rank;
  tile->count = small->count;
  tile->holds_match = small->holds_match;
  small->totals.tile = layout->n_tiles - 1;
  g_array_append_val(layout->small_items, small->totals);
}

/* The weight below which a child of `tile` is too small to see. */
static double least_seen(const DuvetTile *tile, double children_weight)
{
  return children_weight * SMALLEST_SEEN / duvet_rect_area(&tile->rect);
}

/* Sorts only the children that will be seen. */
static void add_children(Layout *layout, guint32 index, const DuvetFolder *folder)
{
  const DuvetWeights *weights = layout->weights;
  const DuvetTile *tile = &layout->tiles[index];
  guint64 own = weights->only
                    ? 0
                    : duvet_store_own_size(&weights->snapshot->store, tile->id, weights->measure);
  double least = least_seen(tile, (double)(tile->weight - own));
  SmallItems small = {0};
  guint32 seen = 0;

  for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
    DuvetRanked child = {duvet_weight(weights, id), id};
    if (child.weight == 0)
      continue;
    if ((double)child.weight < least) {
      gather_small(layout, &small, child);
    } else {
      make_room(layout, seen + 1);
      layout->ranked[seen++] = child;
    }
  }
  duvet_ranked_sort(weights->snapshot, layout->ranked, seen);
  for (guint32 i = 0; i < seen; i++)
    add_tile(layout, layout->ranked[i], index);
  add_small(layout, &small, seen, index);
}

static void add_run_of_children(Layout *layout, const DuvetFolder *folder, DuvetZoom zoom)
{
  g_autofree DuvetRanked *ranked = g_new(DuvetRanked, folder->n_children + 1);
  guint32 count = 0;
  for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
    ranked[count] = (DuvetRanked){duvet_weight(layout->weights, id), id};
    count += ranked[count].weight > 0;
  }
  duvet_ranked_sort(layout->weights->snapshot, ranked, count);

  guint32 rank = MIN(zoom.first, count), end = rank + MIN(zoom.count, count - rank);
  guint64 total = 0;
  for (guint32 i = rank; i < end; i++)
    total = duvet_size_add(total, ranked[i].weight);
  layout->tiles[0].weight = total;

  double least = least_seen(&layout->tiles[0], (double)total);
  for (; rank < end && (double)ranked[rank].weight >= least; rank++)
    add_tile(layout, ranked[rank], 0);
  guint32 group = MAX(MIN(SMALLEST_GROUP, zoom.count / 2), (end - rank) / MOST_GROUPS + 1);
  while (rank < end) {
    SmallItems small = {0};
    guint32 first = rank;
    while (rank < end && small.count < group)
      gather_small(layout, &small, ranked[rank++]);
    add_small(layout, &small, first, 0);
  }
}

static void place_children(Layout *layout, guint32 index, gsize first)
{
  DuvetTile *tile = &layout->tiles[index], *children = &layout->tiles[first];
  tile->first = first;
  tile->count = layout->n_tiles - first;
  make_room(layout, tile->count);
  for (guint32 i = 0; i < tile->count; i++)
    layout->shares[i] = (double)children[i].weight;
  duvet_squarify(tile->rect, layout->shares, tile->count, layout->rects);
  for (guint32 i = 0; i < tile->count; i++)
    children[i].rect = layout->rects[i];
}

static void add_ridge(double *a, double *b, double from, double to, double height)
{
  if (to > from) {
    double steepness = 4 * height / (to - from);
    *a -= steepness;
    *b += steepness * (from + to);
  }
}

static void raise_cushion(DuvetTile *tile, const DuvetTile *parent)
{
  double height = 0;
  tile->cushion = parent->cushion;
  tile->ridges = parent->ridges;
  if (duvet_tile_is_leaf(tile)) {
    height = LEAF_RIDGE;
  } else if (tile->count > 1) {
    height = FOLDER_RIDGE * __builtin_powi(RIDGE_FALLOFF, tile->ridges);
    tile->ridges += tile->ridges < G_MAXUINT16;
  }
  add_ridge(&tile->cushion.ax, &tile->cushion.bx, tile->rect.x0, tile->rect.x1, height);
  add_ridge(&tile->cushion.ay, &tile->cushion.by, tile->rect.y0, tile->rect.y1, height);
}

/* A map of a million entries reads most of them, in an order that no cache foresees. So each step
 * on the way to a tile's children is fetched a few tiles before it is needed. */
static void fetch_ahead(const Layout *layout, gsize index)
{
  const DuvetSnapshot *snapshot = layout->weights->snapshot;
  if (index + 3 * FETCH_AHEAD >= layout->n_tiles)
    return;
  const DuvetTile *tiles = &layout->tiles[index];
  __builtin_prefetch(duvet_store_entry(&snapshot->store, tiles[3 * FETCH_AHEAD].id));
  __builtin_prefetch(duvet_snapshot_folder(snapshot, tiles[2 * FETCH_AHEAD].id));
  const DuvetFolder *folder = duvet_snapshot_folder(snapshot, tiles[FETCH_AHEAD].id);
  for (guint32 i = 0; folder && i < MIN(folder->n_children, 16); i += 3)
    __builtin_prefetch(duvet_store_entry(&snapshot->store, folder->first_child + i));
}

static void divide(Layout *layout, guint32 index, DuvetZoom zoom)
{
  const DuvetTile *tile = &layout->tiles[index];
  if (tile->merged || (index > 0 && duvet_rect_area(&tile->rect) < SMALLEST_DIVIDED))
    return;
  const DuvetFolder *folder = duvet_snapshot_folder(layout->weights->snapshot, tile->id);
  if (!folder)
    return;
  gsize first = layout->n_tiles;
  if (index == 0 && zoom.count > 0)
    add_run_of_children(layout, folder, zoom);
  else
    add_children(layout, index, folder);
  place_children(layout, index, first);
}

DuvetTreemap *duvet_treemap_new(const DuvetWeights *weights, DuvetZoom zoom,
                                const DuvetMatches *lit, int width, int height,
                                GCancellable *cancellable)
{
  Layout layout = {.weights = weights,
                   .lit = lit,
                   .small_items = g_array_new(FALSE, FALSE, sizeof(DuvetSmallItems))};
  DuvetRanked top = {duvet_weight(weights, zoom.folder), zoom.folder};
  add_tile(&layout, top, DUVET_NO_TILE)->rect = (DuvetRect){0, 0, width, height};

  /* Breadth first: the tiles are their own queue. */
  gsize index = 0;
  for (; index < layout.n_tiles && (index % 1024 || !g_cancellable_is_cancelled(cancellable));
       index++) {
    fetch_ahead(&layout, index);
    divide(&layout, index, zoom);
    if (index > 0)
      raise_cushion(&layout.tiles[index], &layout.tiles[layout.tiles[index].parent]);
  }
  g_free(layout.ranked);
  g_free(layout.shares);
  g_free(layout.rects);

  DuvetTreemap *map = g_new(DuvetTreemap, 1);
  *map = (DuvetTreemap){layout.tiles, layout.n_tiles, layout.small_items, width, height, 1};
  if (index < layout.n_tiles)
    g_clear_pointer(&map, duvet_treemap_unref);
  return map;
}

DuvetTreemap *duvet_treemap_ref(DuvetTreemap *map)
{
  map->references++;
  return map;
}

void duvet_treemap_unref(DuvetTreemap *map)
{
  if (--map->references > 0)
    return;
  g_free(map->tiles);
  g_array_unref(map->small_items);
  g_free(map);
}

static int compare_small_items(gconstpointer first, gconstpointer second)
{
  guint32 a = ((const DuvetSmallItems *)first)->tile, b = ((const DuvetSmallItems *)second)->tile;
  return (a > b) - (a < b);
}

guint64 duvet_treemap_tile_size(const DuvetTreemap *map, const DuvetSnapshot *snapshot,
                                guint32 tile, DuvetMeasure measure)
{
  guint row = 0;
  if (g_array_binary_search(map->small_items, &(DuvetSmallItems){tile}, compare_small_items, &row))
    return g_array_index(map->small_items, DuvetSmallItems, row).size[measure];
  return duvet_snapshot_size(snapshot, map->tiles[tile].id, measure);
}
