/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/snapshot.h"

#include "base/path.h"

#include <string.h>

DuvetSnapshot *duvet_snapshot_new(const DuvetStore *store, const DuvetInfo *info, guint64 lineage,
                                  guint64 generation)
{
  DuvetSnapshot *self = g_new(DuvetSnapshot, 1);
  duvet_store_share(store, &self->store);
  self->info = duvet_info_copy(info);
  self->lineage = lineage;
  self->generation = generation;
  self->references = 1;
  return self;
}

DuvetSnapshot *duvet_snapshot_ref(DuvetSnapshot *self)
{
  self->references++;
  return self;
}

void duvet_snapshot_unref(DuvetSnapshot *self)
{
  if (--self->references > 0)
    return;
  duvet_store_clear(&self->store);
  duvet_info_free(self->info);
  g_free(self);
}

gboolean duvet_snapshot_has(const DuvetSnapshot *self, DuvetId id)
{
  if (id == DUVET_ROOT || id >= duvet_snapshot_id_limit(self))
    return id == DUVET_ROOT;
  const DuvetFolder *folder = duvet_snapshot_folder_at(self, duvet_store_run_of(&self->store, id));
  return id - folder->first_child < folder->n_children;
}

DuvetItem duvet_snapshot_item(const DuvetSnapshot *self, DuvetId id)
{
  const DuvetEntry *entry = duvet_store_entry(&self->store, id);
  DuvetItem item = {
      .name = duvet_snapshot_name(self, id),
      .type = entry->type,
      .allocated = entry->allocated,
      .apparent = entry->type == DUVET_TYPE_FOLDER ? 0 : entry->apparent,
      .mtime = duvet_entry_mtime(entry),
      .owner = duvet_snapshot_owner(self, id),
      .links = 1,
  };
  if (entry->has_inode) {
    const DuvetInode *inode = duvet_store_inode(&self->store, entry->allocated);
    item.allocated = inode->size[DUVET_MEASURE_ALLOCATED];
    item.apparent = inode->size[DUVET_MEASURE_APPARENT];
    item.links = inode->links;
    item.device = inode->device;
    item.inode = inode->inode;
  }
  return item;
}

gint64 duvet_snapshot_newest(const DuvetSnapshot *self, DuvetId id)
{
  const DuvetFolder *folder = duvet_snapshot_folder(self, id);
  return folder ? folder->newest : duvet_snapshot_mtime(self, id);
}

gboolean duvet_snapshot_is_incomplete(const DuvetSnapshot *self, DuvetId id)
{
  const DuvetFolder *folder = duvet_snapshot_folder(self, id);
  return folder && (folder->flags & (DUVET_FOLDER_OPEN_BELOW | DUVET_FOLDER_UNREADABLE_BELOW));
}

gboolean duvet_snapshot_is_unfinished(const DuvetSnapshot *self)
{
  return (duvet_snapshot_folder_at(self, 0)->flags & DUVET_FOLDER_OPEN_BELOW) != 0;
}

DuvetId duvet_snapshot_parent(const DuvetSnapshot *self, DuvetId id)
{
  DuvetFolderIndex parent = duvet_store_parent(&self->store, id);
  return parent == DUVET_NO_FOLDER ? DUVET_NO_ID : duvet_snapshot_folder_at(self, parent)->id;
}

gboolean duvet_snapshot_is_within(const DuvetSnapshot *self, DuvetId id, DuvetId ancestor)
{
  while (id != ancestor && id != DUVET_NO_ID)
    id = duvet_snapshot_parent(self, id);
  return id != DUVET_NO_ID;
}

char *duvet_snapshot_path(const DuvetSnapshot *self, DuvetId id)
{
  gsize size = 0;
  for (DuvetId part = id; part != DUVET_ROOT; part = duvet_snapshot_parent(self, part))
    size += strlen(duvet_snapshot_name(self, part)) + 1;

  char *path = g_malloc0(size + 1);
  for (DuvetId part = id; part != DUVET_ROOT; part = duvet_snapshot_parent(self, part)) {
    const char *name = duvet_snapshot_name(self, part);
    size -= strlen(name) + 1;
    *stpcpy(path + size, name) = part == id ? '\0' : '/';
  }
  return path;
}

char *duvet_snapshot_full_path(const DuvetSnapshot *self, DuvetId id)
{
  g_autofree char *path = duvet_snapshot_path(self, id);
  return duvet_path_join(self->info->root, path);
}

static DuvetId find_child(const DuvetSnapshot *self, DuvetId parent, const char *name)
{
  const DuvetFolder *folder = duvet_snapshot_folder(self, parent);
  for (guint32 i = 0; folder && i < folder->n_children; i++)
    if (strcmp(duvet_snapshot_name(self, folder->first_child + i), name) == 0)
      return folder->first_child + i;
  return DUVET_NO_ID;
}

DuvetId duvet_snapshot_lookup(const DuvetSnapshot *self, const char *path, DuvetId *nearest)
{
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  DuvetId id = DUVET_ROOT, last = DUVET_ROOT;
  for (char **part = parts; *part && id != DUVET_NO_ID; part++) {
    if (**part && !g_str_equal(*part, "."))
      id = find_child(self, id, *part);
    if (id != DUVET_NO_ID)
      last = id;
  }
  if (nearest)
    *nearest = last;
  return id;
}

GArray *duvet_snapshot_folders_within(const DuvetSnapshot *self, DuvetId top)
{
  DuvetFolderIndex first = duvet_snapshot_folder_index(self, top);
  guint32 count = duvet_snapshot_folder_at(self, first)->folders + 1;
  GArray *found = g_array_sized_new(FALSE, FALSE, sizeof(DuvetFolderIndex), count);
  g_autofree guint8 *inside = g_malloc0(duvet_snapshot_n_folders(self));
  for (DuvetFolderIndex index = first; found->len < count; index++) {
    inside[index] = index == first || inside[duvet_snapshot_folder_at(self, index)->parent];
    if (inside[index])
      g_array_append_val(found, index);
  }
  return found;
}

static gboolean find_folder_share(const DuvetTable *shares, DuvetFolderIndex folder,
                                  DuvetShare *share)
{
  for (guint32 low = 0, high = shares->length; low < high;) {
    guint32 middle = low + (high - low) / 2;
    *share = *DUVET_TABLE_ROW(shares, DuvetShare, DUVET_ROW_SHIFT, middle);
    if (share->folder == folder)
      return TRUE;
    if (share->folder < folder)
      low = middle + 1;
    else
      high = middle;
  }
  return FALSE;
}

gboolean duvet_snapshot_share(const DuvetSnapshot *self, DuvetId id, DuvetShare *share)
{
  const DuvetEntry *entry = duvet_store_entry(&self->store, id);
  if (entry->type == DUVET_TYPE_FOLDER)
    return find_folder_share(&self->store.shares, entry->apparent, share);

  const DuvetInode *inode =
      entry->has_inode ? duvet_store_inode(&self->store, entry->allocated) : NULL;
  if (!inode || inode->carrier == id)
    return FALSE;
  *share = (DuvetShare){.size = {inode->size[0], inode->size[1]},
                        .folder = DUVET_NO_FOLDER,
                        .partner = inode->carrier};
  return TRUE;
}
