/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/builder.h"

#include "base/error.h"
#include "tree/links.h"
#include "tree/totals.h"

#include <glib/gi18n.h>
#include <stdatomic.h>
#include <string.h>

#define MAX_OWNERS (1U << 16)
#define SPARE_SIZE 65536

/* Children that wait for their folder to close, so that they can get consecutive ids. */
typedef struct {
  guint32 length;
  guint32 capacity;
  DuvetEntry entries[];
} Waiting;

struct DuvetBuilder {
  DuvetStore store;
  DuvetInfo *info;
  guint64 lineage;
  DuvetId next_id;
  GByteArray *stale;   /* by folder: whether its totals need adding up again */
  GHashTable *waiting; /* folder index → Waiting */
  GHashTable *owners;  /* uid → row */
  guint32 last_uid;
  guint32 last_owner;
  DuvetLinkIndex links;
  GError *failure;
  gpointer spare; /* given up when memory runs out, since saying so takes some too */
};

static guint64 next_serial(void)
{
  static _Atomic guint64 serial;
  return ++serial;
}

static void fail(DuvetBuilder *self, const char *message)
{
  if (!self->failure)
    duvet_error_set(&self->failure, DUVET_ERROR_LIMIT, "%s", message);
}

static void fail_for_memory(DuvetBuilder *self)
{
  g_clear_pointer(&self->spare, g_free);
  fail(self, _("There is not enough memory to hold all the entries"));
}

static gboolean write_row(DuvetBuilder *self, DuvetTable *table, guint32 index, gconstpointer row)
{
  gpointer slot = duvet_table_claim(table, index);
  if (slot)
    memcpy(slot, row, table->row_size);
  else
    fail_for_memory(self);
  return slot != NULL;
}

static gboolean append_row(DuvetBuilder *self, DuvetTable *table, gconstpointer row)
{
  return write_row(self, table, table->length, row);
}

static DuvetFolder *edit_folder(DuvetBuilder *self, DuvetFolderIndex index)
{
  self->stale->data[index] = TRUE;
  return duvet_table_edit(&self->store.folders, index);
}

static guint32 store_name(DuvetBuilder *self, const char *name, gsize length)
{
  const guint64 chunk_size = 1U << DUVET_NAME_SHIFT;
  DuvetTable *names = &self->store.names;
  guint64 offset = names->length;
  if (offset % chunk_size + length + 1 > chunk_size)
    offset += chunk_size - offset % chunk_size;

  if (length > DUVET_MAX_NAME) {
    fail(self, _("A name is longer than 4,095 bytes"));
    return 0;
  }
  if (offset + length + 1 > G_MAXUINT32) {
    fail(self, _("The names take more than 4 GiB"));
    return 0;
  }
  char *last = duvet_table_claim(names, offset + length);
  if (last)
    memcpy(last - length, name, length + 1);
  else
    fail_for_memory(self);
  return offset;
}

/* Row 0 is the unknown owner, which also stands for any past the table's size. */
static guint32 store_owner(DuvetBuilder *self, guint32 uid)
{
  if (uid == self->last_uid)
    return self->last_owner;
  guint32 row = GPOINTER_TO_UINT(g_hash_table_lookup(self->owners, GUINT_TO_POINTER(uid)));
  if (row == 0 && uid != DUVET_NO_OWNER && self->store.owners.length < MAX_OWNERS) {
    row = self->store.owners.length;
    append_row(self, &self->store.owners, &uid);
    g_hash_table_insert(self->owners, GUINT_TO_POINTER(uid), GUINT_TO_POINTER(row));
  }
  self->last_uid = uid;
  self->last_owner = row;
  return row;
}

static guint32 store_inode(DuvetBuilder *self, const DuvetItem *item, gboolean linked)
{
  guint32 row = self->store.inodes.length;
  if (linked) {
    guint32 *slot = duvet_link_index_slot(&self->links, &self->store, item->device, item->inode);
    if (!slot) {
      fail_for_memory(self);
      return 0;
    }
    if (*slot != DUVET_NO_ID)
      return *slot;
    *slot = row;
  }
  DuvetInode inode = {
      .size = {MIN(item->allocated, DUVET_MAX_SIZE), MIN(item->apparent, DUVET_MAX_SIZE)},
      .device = linked ? item->device : 0,
      .inode = linked ? item->inode : 0,
      .links = linked ? item->links : 1,
      .carrier = DUVET_NO_ID,
  };
  append_row(self, &self->store.inodes, &inode);
  return row;
}

static DuvetEntry pack_entry(DuvetBuilder *self, const DuvetItem *item, gsize name_length)
{
  gboolean is_folder = item->type == DUVET_TYPE_FOLDER;
  gboolean linked = !is_folder && item->links > 1;
  gint64 mtime = item->mtime == DUVET_NO_TIME ? DUVET_NO_TIME
                                              : CLAMP(item->mtime, -DUVET_MAX_TIME, DUVET_MAX_TIME);
  DuvetEntry entry = {
      .name = store_name(self, item->name, name_length),
      .allocated = item->allocated,
      .apparent = item->apparent,
      .mtime_low = (guint32)mtime,
      .mtime_high = (gint32)(mtime >> 32),
      .owner = store_owner(self, item->owner),
      .type = item->type,
      .has_inode =
          linked || item->allocated > G_MAXUINT32 || item->apparent > (is_folder ? 0 : G_MAXUINT32),
  };
  if (entry.has_inode)
    entry.allocated = store_inode(self, item, linked);
  return entry;
}

static void open_folder(DuvetBuilder *self, DuvetEntry *entry, DuvetFolderIndex parent,
                        guint32 depth, DuvetPlace place)
{
  const guint8 stale = TRUE;
  DuvetFolder folder = {.flags = DUVET_FOLDER_OPEN,
                        .place = place,
                        .id = DUVET_NO_ID,
                        .parent = parent,
                        .depth = depth};
  entry->apparent = self->store.folders.length;
  entry->kind = duvet_place_kind(place);
  if (append_row(self, &self->store.folders, &folder))
    g_byte_array_append(self->stale, &stale, 1);
}

static void place_entry(DuvetBuilder *self, DuvetId id, const DuvetEntry *entry)
{
  DuvetStore *store = &self->store;
  if (self->failure || !write_row(self, &store->entries, id, entry))
    return;
  if (entry->type == DUVET_TYPE_FOLDER)
    edit_folder(self, entry->apparent)->id = id;
  if (entry->has_inode && duvet_store_inode(store, entry->allocated)->carrier == DUVET_NO_ID)
    ((DuvetInode *)duvet_table_edit(&store->inodes, entry->allocated))->carrier = id;
}

static void hold_entry(DuvetBuilder *self, DuvetFolderIndex folder, const DuvetEntry *entry)
{
  gpointer key = GUINT_TO_POINTER(folder);
  Waiting *waiting = g_hash_table_lookup(self->waiting, key);
  if (!waiting || waiting->length == waiting->capacity) {
    guint32 length = waiting ? waiting->length : 0;
    guint32 capacity = length + length / 2 + 8;
    waiting = g_try_realloc(waiting, sizeof *waiting + capacity * sizeof *entry);
    if (!waiting) {
      fail_for_memory(self);
      return;
    }
    waiting->length = length;
    waiting->capacity = capacity;
    g_hash_table_steal(self->waiting, key);
    g_hash_table_insert(self->waiting, key, waiting);
  }
  waiting->entries[waiting->length++] = *entry;
}

static void place_waiting(DuvetBuilder *self, DuvetFolderIndex index)
{
  const Waiting *waiting = g_hash_table_lookup(self->waiting, GUINT_TO_POINTER(index));
  if (!waiting)
    return;
  DuvetId first = self->next_id;
  duvet_builder_reserve(self, index, waiting->length);
  for (guint32 i = 0; i < waiting->length; i++)
    place_entry(self, first + i, &waiting->entries[i]);
  edit_folder(self, index)->n_children = waiting->length;
  g_hash_table_remove(self->waiting, GUINT_TO_POINTER(index));
}

DuvetBuilder *duvet_builder_new(const DuvetInfo *info, const DuvetItem *root)
{
  DuvetBuilder *self = g_new0(DuvetBuilder, 1);
  self->spare = g_try_malloc(SPARE_SIZE);
  duvet_store_init(&self->store);
  self->info = duvet_info_copy(info);
  self->lineage = next_serial();
  self->next_id = DUVET_ROOT + 1;
  self->stale = g_byte_array_new();
  self->waiting = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  self->owners = g_hash_table_new(NULL, NULL);
  self->last_uid = DUVET_NO_OWNER;
  append_row(self, &self->store.owners, &self->last_uid);

  g_autofree char *name = g_path_get_basename(info->root);
  DuvetItem item = *root;
  item.name = name;
  item.type = DUVET_TYPE_FOLDER;
  DuvetEntry entry = pack_entry(self, &item, strlen(name));
  open_folder(self, &entry, DUVET_NO_FOLDER, 0, duvet_place_of_path(info->root));
  place_entry(self, DUVET_ROOT, &entry);
  return self;
}

void duvet_builder_free(DuvetBuilder *self)
{
  duvet_store_clear(&self->store);
  duvet_info_free(self->info);
  g_byte_array_unref(self->stale);
  g_hash_table_unref(self->waiting);
  g_hash_table_unref(self->owners);
  duvet_link_index_clear(&self->links);
  g_clear_error(&self->failure);
  g_free(self->spare);
  g_free(self);
}

void duvet_builder_reserve(DuvetBuilder *self, DuvetFolderIndex index, guint32 count)
{
  if (count > DUVET_MAX_ENTRIES - self->next_id)
    fail(self, _("There are more than two billion entries"));
  if (self->failure || count == 0)
    return;
  DuvetFolder *folder = edit_folder(self, index);
  folder->first_child = self->next_id;
  folder->flags |= DUVET_FOLDER_PLACED;
  append_row(self, &self->store.runs, &(DuvetRun){self->next_id, index});
  self->next_id += count;
}

DuvetFolderIndex duvet_builder_add(DuvetBuilder *self, DuvetFolderIndex index,
                                   const DuvetItem *item)
{
  if (self->failure)
    return DUVET_NO_FOLDER;
  DuvetFolder *folder = edit_folder(self, index);
  gsize name_length = strlen(item->name);
  DuvetEntry entry = pack_entry(self, item, name_length);

  if (item->type == DUVET_TYPE_FOLDER)
    open_folder(self, &entry, index, folder->depth + 1,
                duvet_place_enter(folder->place, item->name));
  else
    entry.kind = duvet_kind_of_file(folder->place, item->name, name_length);

  if (folder->flags & DUVET_FOLDER_PLACED)
    place_entry(self, folder->first_child + folder->n_children++, &entry);
  else
    hold_entry(self, index, &entry);
  return item->type == DUVET_TYPE_FOLDER && !self->failure ? entry.apparent : DUVET_NO_FOLDER;
}

void duvet_builder_close(DuvetBuilder *self, DuvetFolderIndex index)
{
  if (self->failure)
    return;
  place_waiting(self, index);
  edit_folder(self, index)->flags &= ~DUVET_FOLDER_OPEN;
}

void duvet_builder_omit(DuvetBuilder *self, DuvetFolderIndex folder, const char *name,
                        DuvetOmissionReason reason, int error)
{
  if (self->failure)
    return;
  DuvetOmissionRow row = {folder, store_name(self, name, strlen(name)), reason, error};
  append_row(self, &self->store.omissions, &row);
  if (reason == DUVET_OMISSION_UNREADABLE)
    edit_folder(self, folder)->flags |= DUVET_FOLDER_UNREADABLE;
}

gboolean duvet_builder_check(const DuvetBuilder *self, GError **error)
{
  if (self->failure)
    g_propagate_error(error, g_error_copy(self->failure));
  return !self->failure;
}

DuvetSnapshot *duvet_builder_snapshot(DuvetBuilder *self)
{
  g_return_val_if_fail(g_hash_table_size(self->waiting) == 0, NULL);
  if (self->failure)
    return NULL;
  duvet_totals_update(&self->store, self->stale->data);
  return duvet_snapshot_new(&self->store, self->info, self->lineage, next_serial());
}

DuvetSnapshot *duvet_builder_finish(DuvetBuilder *self, GError **error)
{
  for (guint32 i = 0; !self->failure && g_hash_table_size(self->waiting) > 0; i++)
    place_waiting(self, i);
  gboolean has_links = self->links.used > 0;
  duvet_link_index_clear(&self->links);
  if (!self->failure && has_links && !duvet_links_settle(&self->store, self->stale->data))
    fail_for_memory(self);
  return duvet_builder_check(self, error) ? duvet_builder_snapshot(self) : NULL;
}
