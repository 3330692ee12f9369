/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/largest.h"

#include "tree/order.h"

typedef struct {
  guint64 size;
  DuvetSpot spot;
} Candidate;

static int compare_candidates(gconstpointer first, gconstpointer second, gpointer store)
{
  const Candidate *a = first, *b = second;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  return duvet_order_paths(store, a->spot, b->spot);
}

static void keep_best(GArray *candidates, guint32 limit, gpointer store)
{
  g_array_sort_with_data(candidates, compare_candidates, store);
  g_array_set_size(candidates, MIN(candidates->len, limit));
}

GArray *duvet_largest_files(const DuvetWeights *weights, DuvetId top, guint32 limit)
{
  const DuvetSnapshot *snapshot = weights->snapshot;
  gpointer store = (gpointer)&snapshot->store;
  DuvetMeasure measure = duvet_measure_in_bytes(weights->measure);
  g_autoptr(GArray) folders = duvet_snapshot_folders_within(snapshot, top);
  g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(Candidate));
  Candidate bar = {.spot.id = DUVET_NO_ID}; /* the last of the best, once there are enough */

  for (guint i = 0; limit > 0 && i < folders->len; i++) {
    DuvetFolderIndex index = g_array_index(folders, DuvetFolderIndex, i);
    const DuvetFolder *folder = duvet_snapshot_folder_at(snapshot, index);
    if (folder->size[measure] < bar.size)
      continue;
    for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
      if (duvet_snapshot_type(snapshot, id) == DUVET_TYPE_FOLDER ||
          !duvet_weights_include(weights, id))
        continue;
      Candidate candidate = {duvet_snapshot_size(snapshot, id, measure), {id, index}};
      if (bar.spot.id != DUVET_NO_ID && compare_candidates(&candidate, &bar, store) > 0)
        continue;
      g_array_append_val(best, candidate);
      if (best->len / 2 >= limit) {
        keep_best(best, limit, store);
        bar = g_array_index(best, Candidate, limit - 1);
      }
    }
  }

  keep_best(best, limit, store);
  GArray *ids = g_array_sized_new(FALSE, FALSE, sizeof(DuvetId), best->len);
  for (guint i = 0; i < best->len; i++)
    g_array_append_val(ids, g_array_index(best, Candidate, i).spot.id);
  return ids;
}
