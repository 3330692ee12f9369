/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/store.h"

#define FOR_EACH_TABLE(DO)                                                                         \
  DO(names) DO(entries) DO(folders) DO(inodes) DO(runs) DO(owners) DO(omissions) DO(shares)

const char *duvet_type_id(DuvetType type)
{
  static const char *const ids[] = {"file", "folder", "link", "other"};
  return ids[type];
}

void duvet_store_init(DuvetStore *store)
{
  duvet_table_init(&store->names, 1, DUVET_NAME_SHIFT);
  duvet_table_init(&store->entries, sizeof(DuvetEntry), DUVET_ENTRY_SHIFT);
  duvet_table_init(&store->folders, sizeof(DuvetFolder), DUVET_ROW_SHIFT);
  duvet_table_init(&store->inodes, sizeof(DuvetInode), DUVET_ROW_SHIFT);
  duvet_table_init(&store->runs, sizeof(DuvetRun), DUVET_ROW_SHIFT);
  duvet_table_init(&store->owners, sizeof(guint32), DUVET_ROW_SHIFT);
  duvet_table_init(&store->omissions, sizeof(DuvetOmissionRow), DUVET_ROW_SHIFT);
  duvet_table_init(&store->shares, sizeof(DuvetShare), DUVET_ROW_SHIFT);
}

void duvet_store_clear(DuvetStore *store)
{
#define CLEAR(table) duvet_table_clear(&store->table);
  FOR_EACH_TABLE(CLEAR)
}

void duvet_store_share(const DuvetStore *store, DuvetStore *copy)
{
#define SHARE(table) duvet_table_share(&store->table, &copy->table);
  FOR_EACH_TABLE(SHARE)
}

DuvetFolderIndex duvet_store_run_of(const DuvetStore *store, DuvetId id)
{
  guint32 low = 0, high = store->runs.length;
  while (high - low > 1) {
    guint32 middle = low + (high - low) / 2;
    if (DUVET_TABLE_ROW(&store->runs, DuvetRun, DUVET_ROW_SHIFT, middle)->first <= id)
      low = middle;
    else
      high = middle;
  }
  return DUVET_TABLE_ROW(&store->runs, DuvetRun, DUVET_ROW_SHIFT, low)->folder;
}

DuvetFolderIndex duvet_store_parent(const DuvetStore *store, DuvetId id)
{
  const DuvetEntry *entry = duvet_store_entry(store, id);
  if (entry->type == DUVET_TYPE_FOLDER)
    return duvet_store_folder(store, entry->apparent)->parent;
  return duvet_store_run_of(store, id);
}
