/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/matches.h"

#include <string.h>

/* How much each entry counts for in a view. All borrowed. */
typedef struct {
  const DuvetSnapshot *snapshot;
  DuvetMeasure measure;
  const DuvetMatches *only; /* if set, nothing else counts; of the same snapshot and measure */
} DuvetWeights;

typedef struct {
  guint64 weight;
  DuvetId id;
} DuvetRanked;

/* Sizes are still told in bytes when areas stand for numbers of files. */
static inline DuvetMeasure duvet_measure_in_bytes(DuvetMeasure measure)
{
  return measure == DUVET_MEASURE_COUNT ? DUVET_MEASURE_ALLOCATED : measure;
}

static inline gboolean duvet_weights_include(const DuvetWeights *weights, DuvetId id)
{
  return !weights->only || weights->only->flags[id];
}

static inline guint64 duvet_weight(const DuvetWeights *weights, DuvetId id)
{
  if (weights->only) {
    DuvetFolderIndex folder = duvet_snapshot_folder_index(weights->snapshot, id);
    if (folder != DUVET_NO_FOLDER)
      return weights->only->totals[folder].size;
    if (!weights->only->flags[id])
      return 0;
  }
  return duvet_snapshot_size(weights->snapshot, id, weights->measure);
}

/* The entry whose colour stands for `id`: itself, or a folder's largest item, recursively. */
static inline DuvetId duvet_weights_emblem(const DuvetWeights *weights, DuvetId id)
{
  DuvetFolderIndex folder = duvet_snapshot_folder_index(weights->snapshot, id);
  if (folder == DUVET_NO_FOLDER)
    return id;
  return weights->only
             ? weights->only->totals[folder].emblem
             : duvet_snapshot_folder_at(weights->snapshot, folder)->emblem[weights->measure];
}

/* The order of siblings everywhere: largest first, ties by name. */
static inline gboolean duvet_ranked_before(const DuvetSnapshot *snapshot, const DuvetRanked *a,
                                           const DuvetRanked *b)
{
  if (a->weight != b->weight)
    return a->weight > b->weight;
  int by_name = strcmp(duvet_snapshot_name(snapshot, a->id), duvet_snapshot_name(snapshot, b->id));
  return by_name != 0 ? by_name < 0 : a->id < b->id;
}

/* Sorts siblings into that order. */
void duvet_ranked_sort(const DuvetSnapshot *snapshot, DuvetRanked *items, gsize count);
