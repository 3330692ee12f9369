/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/totals.h"

#include <string.h>

static const DuvetFolder *folder_of(const DuvetStore *store, DuvetId id)
{
  const DuvetEntry *entry = duvet_store_entry(store, id);
  return entry->type == DUVET_TYPE_FOLDER ? duvet_store_folder(store, entry->apparent) : NULL;
}

static void add_up(const DuvetStore *store, DuvetFolder *folder)
{
  guint64 total[DUVET_N_MEASURES], most[DUVET_N_MEASURES] = {0};
  DuvetId largest[DUVET_N_MEASURES];
  gint64 newest = duvet_entry_mtime(duvet_store_entry(store, folder->id));
  guint flags = folder->flags & ~(DUVET_FOLDER_OPEN_BELOW | DUVET_FOLDER_UNREADABLE_BELOW);
  guint32 folders = 0;

  flags |= flags & DUVET_FOLDER_OPEN ? DUVET_FOLDER_OPEN_BELOW : 0;
  flags |= flags & DUVET_FOLDER_UNREADABLE ? DUVET_FOLDER_UNREADABLE_BELOW : 0;
  for (DuvetMeasure m = 0; m < DUVET_N_MEASURES; m++) {
    total[m] = duvet_store_own_size(store, folder->id, m);
    largest[m] = DUVET_NO_ID;
  }

  for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
    const DuvetFolder *inner = folder_of(store, id);
    if (inner) {
      folders += inner->folders + 1;
      flags |= inner->flags & (DUVET_FOLDER_OPEN_BELOW | DUVET_FOLDER_UNREADABLE_BELOW);
    }
    gint64 changed = inner ? inner->newest : duvet_entry_mtime(duvet_store_entry(store, id));
    newest = MAX(newest, changed);
    for (DuvetMeasure m = 0; m < DUVET_N_MEASURES; m++) {
      guint64 size = duvet_store_size(store, id, m);
      total[m] = duvet_size_add(total[m], size);
      if (size > most[m] ||
          (size == most[m] && size > 0 &&
           strcmp(duvet_store_name(store, id), duvet_store_name(store, largest[m])) < 0)) {
        most[m] = size;
        largest[m] = id;
      }
    }
  }

  for (DuvetMeasure m = 0; m < DUVET_N_MEASURES; m++) {
    DuvetId emblem = largest[m] == DUVET_NO_ID ? folder->id : largest[m];
    const DuvetFolder *inner = emblem == folder->id ? NULL : folder_of(store, emblem);
    folder->emblem[m] = inner ? inner->emblem[m] : emblem;
  }
  folder->size[DUVET_MEASURE_ALLOCATED] = total[DUVET_MEASURE_ALLOCATED];
  folder->size[DUVET_MEASURE_APPARENT] = total[DUVET_MEASURE_APPARENT];
  folder->files = total[DUVET_MEASURE_COUNT];
  folder->folders = folders;
  folder->newest = newest;
  folder->flags = flags;
}

void duvet_totals_update(DuvetStore *store, guint8 *stale)
{
  /* Backwards, so that every folder comes after all those inside it. */
  for (DuvetFolderIndex index = store->folders.length; index-- > 0;) {
    if (!stale[index])
      continue;
    DuvetFolder *folder = duvet_table_edit(&store->folders, index);
    add_up(store, folder);
    stale[index] = FALSE;
    if (folder->parent != DUVET_NO_FOLDER)
      stale[folder->parent] = TRUE;
  }
}
