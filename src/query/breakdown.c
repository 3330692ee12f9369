/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/breakdown.h"

static void count_kind_and_age(const DuvetSnapshot *snapshot, DuvetId id, guint64 bytes,
                               gpointer data)
{
  DuvetBreakdown *breakdown = data;
  duvet_tally_add(&breakdown->all, bytes);
  duvet_tally_add(&breakdown->kinds[duvet_snapshot_kind(snapshot, id)], bytes);
  duvet_tally_add(
      &breakdown->ages[duvet_age_band(duvet_snapshot_mtime(snapshot, id), snapshot->info->time)],
      bytes);
}

DuvetBreakdown duvet_breakdown(const DuvetWeights *weights, DuvetId top)
{
  DuvetBreakdown breakdown = {0};
  duvet_for_each_file(weights, top, count_kind_and_age, &breakdown);
  return breakdown;
}

static void count_extension(const DuvetSnapshot *snapshot, DuvetId id, guint64 bytes,
                            gpointer by_extension)
{
  DuvetExtensionTally first = {.kind = duvet_snapshot_kind(snapshot, id)};
  const char *name = duvet_snapshot_name(snapshot, id);
  duvet_extension_of(name, strlen(name), first.extension);
  DuvetExtensionTally *row = g_hash_table_lookup(by_extension, first.extension);
  if (!row) {
    row = g_memdup2(&first, sizeof first);
    g_hash_table_insert(by_extension, row->extension, row);
  }
  duvet_tally_add(&row->tally, bytes);
  if (bytes > row->largest) {
    row->largest = bytes;
    row->kind = first.kind;
  }
}

static int compare_extensions(gconstpointer first, gconstpointer second, gpointer weights)
{
  const DuvetExtensionTally *a = first, *b = second;
  DuvetMeasure measure = ((const DuvetWeights *)weights)->measure;
  guint64 weight_a = duvet_tally_weight(&a->tally, measure),
          weight_b = duvet_tally_weight(&b->tally, measure);
  if (weight_a != weight_b)
    return weight_a > weight_b ? -1 : 1;
  return strcmp(a->extension, b->extension);
}

GArray *duvet_breakdown_extensions(const DuvetWeights *weights, DuvetId top)
{
  g_autoptr(GHashTable) by_extension = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  duvet_for_each_file(weights, top, count_extension, by_extension);

  GArray *rows = g_array_new(FALSE, FALSE, sizeof(DuvetExtensionTally));
  GHashTableIter iter;
  gpointer row;
  g_hash_table_iter_init(&iter, by_extension);
  while (g_hash_table_iter_next(&iter, NULL, &row))
    g_array_append_vals(rows, row, 1);
  g_array_sort_with_data(rows, compare_extensions, (gpointer)weights);
  return rows;
}
