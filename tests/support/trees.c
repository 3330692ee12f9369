/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/trees.h"

#include "support/text.h"
#include "tree/omissions.h"
#include "tree/walk.h"

#include <string.h>

static DuvetItem folder_item(const char *name)
{
  return (DuvetItem){.name = name, .type = DUVET_TYPE_FOLDER, .mtime = TEST_NOW, .links = 1};
}

DuvetBuilder *test_builder_new(void)
{
  g_autoptr(DuvetInfo) info = duvet_info_new(TEST_ROOT);
  info->time = TEST_NOW;
  DuvetItem root = folder_item("");
  return duvet_builder_new(info, &root);
}

DuvetSnapshot *test_builder_finish(DuvetBuilder *builder)
{
  g_autoptr(GError) error = NULL;
  DuvetSnapshot *snapshot = duvet_builder_finish(builder, &error);
  g_assert_no_error(error);
  return snapshot;
}

static DuvetSnapshot *close_and_finish(DuvetBuilder *builder, guint n_folders)
{
  for (DuvetFolderIndex folder = 0; folder < n_folders; folder++)
    duvet_builder_close(builder, folder);
  return test_builder_finish(builder);
}

static DuvetItem described_item(const TestEntry *entries, const TestEntry *entry, const char *name)
{
  gboolean is_folder = entry->type == DUVET_TYPE_FOLDER || g_str_has_suffix(entry->path, "/");
  guint32 links = 0;
  for (const TestEntry *other = entries; entry->inode && other->path; other++)
    links += other->inode == entry->inode;
  return (DuvetItem){
      .name = name,
      .type = is_folder ? DUVET_TYPE_FOLDER : entry->type,
      .allocated = entry->size,
      .apparent = entry->apparent || is_folder ? entry->apparent : entry->size,
      .mtime = TEST_NOW - entry->age,
      .owner = entry->owner,
      .links = entry->inode ? MAX(links, 2) : 1,
      .device = 1,
      .inode = entry->inode,
  };
}

DuvetSnapshot *test_tree_new(const TestEntry *entries)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (const TestEntry *entry = entries; entry->path; entry++) {
    g_auto(GStrv) parts = g_strsplit(entry->path, "/", -1);
    DuvetFolderIndex parent = 0;
    for (char **part = parts; *part && **part; part++) {
      g_autofree char *key = g_strdup_printf("%u/%s", parent, *part);
      const DuvetFolderIndex *known = g_hash_table_lookup(folders, key);
      if (known) {
        parent = *known;
        continue;
      }
      gboolean last = !part[1] || !*part[1];
      DuvetItem item = last ? described_item(entries, entry, *part) : folder_item(*part);
      parent = duvet_builder_add(builder, parent, &item);
      if (parent != DUVET_NO_FOLDER)
        g_hash_table_insert(folders, g_steal_pointer(&key), g_memdup2(&parent, sizeof parent));
    }
  }
  return close_and_finish(builder, g_hash_table_size(folders) + 1);
}

#define PICK(rand, array) ((array)[g_rand_int_range(rand, 0, G_N_ELEMENTS(array))])

static char *random_name(GRand *rand, guint serial)
{
  static const char *const stems[] = {"report", "Holiday",   "a",         "a b",         "a-",
                                      "größe",  "写真",      "new\nline", "bad\xff\xfe", "<b>&\"'",
                                      "-rf",    "=1+1,\\%s", ".hidden"};
  static const char *const endings[] = {"",     ".mp4", ".JPG", ".flac", ".pdf", ".tar.gz",
                                        ".iso", ".c",   ".so",  ".db",   ".txt", ".unknown"};
  const char *stem = PICK(rand, stems);
  return g_strdup_printf("%s%u%s", stem, serial, PICK(rand, endings));
}

static DuvetItem random_item(GRand *rand)
{
  static const guint32 owners[] = {0, 1000, 1000, 1001};
  DuvetItem item = {.owner = PICK(rand, owners), .links = 1};
  item.mtime = TEST_NOW - g_rand_int_range(rand, 0, 1500 * TEST_DAY);
  int roll = g_rand_int_range(rand, 0, 100);
  if (roll < 15) {
    item.type = DUVET_TYPE_FOLDER;
    item.allocated = 4096;
  } else if (roll < 18) {
    item.type = DUVET_TYPE_LINK;
    item.apparent = g_rand_int_range(rand, 1, 60);
  } else if (roll < 19) {
    item.type = DUVET_TYPE_OTHER;
  } else if (roll >= 23) {
    item.apparent = (guint64)g_rand_int(rand) << 1 >> g_rand_int_range(rand, 0, 32);
    item.allocated = roll < 26 ? 4096 : (item.apparent + 4095) / 4096 * 4096;
  }
  return item;
}

/* Links come in pairs, so that each one's count is true. */
DuvetSnapshot *test_tree_random(guint32 seed, guint count)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  gint32 n_folders = 1;
  DuvetItem item = {0};
  gboolean owes_link = FALSE;
  for (guint i = 0; i < count; i++) {
    if (!owes_link)
      item = random_item(rand);
    owes_link = !owes_link && item.type == DUVET_TYPE_FILE && i + 1 < count &&
                g_rand_int_range(rand, 0, 20) == 0;
    if (owes_link) {
      item.links = 2;
      item.device = 1;
      item.inode = i + 1;
    }
    g_autofree char *name = random_name(rand, i);
    item.name = name;
    duvet_builder_add(builder, g_rand_int_range(rand, 0, n_folders), &item);
    n_folders += item.type == DUVET_TYPE_FOLDER;
  }
  return close_and_finish(builder, n_folders);
}

DuvetSnapshot *test_tree_chain(guint depth)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  DuvetItem item = folder_item("d");
  for (DuvetFolderIndex folder = 0; folder < depth; folder++)
    duvet_builder_add(builder, folder, &item);
  item = (DuvetItem){"leaf", DUVET_TYPE_FILE, 4096, 4096, TEST_NOW, .links = 1};
  duvet_builder_add(builder, depth, &item);
  return close_and_finish(builder, depth + 1);
}

DuvetId test_tree_id(const DuvetSnapshot *snapshot, const char *path)
{
  DuvetId id = duvet_snapshot_lookup(snapshot, path, NULL);
  if (id == DUVET_NO_ID)
    g_error("The tree has no “%s”", path);
  return id;
}

static void add_field(GString *line, const char *name, guint64 value)
{
  g_string_append_printf(line, " %s=%" G_GINT64_FORMAT, name, (gint64)value);
}

static void add_links(GString *line, const DuvetSnapshot *snapshot, DuvetId id)
{
  DuvetItem item = duvet_snapshot_item(snapshot, id);
  if (item.links > 1) {
    add_field(line, "links", item.links);
    add_field(line, "device", item.device);
    add_field(line, "inode", item.inode);
    add_field(line, "full-allocated", item.allocated);
    add_field(line, "full-apparent", item.apparent);
  }
  DuvetShare share;
  if (duvet_snapshot_share(snapshot, id, &share)) {
    add_field(line, "shared-allocated", share.size[DUVET_MEASURE_ALLOCATED]);
    add_field(line, "shared-apparent", share.size[DUVET_MEASURE_APPARENT]);
  }
}

static char *dump_entry(const DuvetSnapshot *snapshot, const DuvetWalk *walk, TestIgnore ignore)
{
  DuvetId id = walk->id;
  GString *line = g_string_new(NULL);
  g_autofree char *path = g_strescape(walk->path->str, NULL);
  g_string_printf(line, "“%s” %s %s", path, duvet_type_id(duvet_snapshot_type(snapshot, id)),
                  duvet_kind_id(duvet_snapshot_kind(snapshot, id)));
  add_field(line, "allocated", duvet_snapshot_size(snapshot, id, DUVET_MEASURE_ALLOCATED));
  add_field(line, "apparent", duvet_snapshot_size(snapshot, id, DUVET_MEASURE_APPARENT));
  add_field(line, "files", duvet_snapshot_size(snapshot, id, DUVET_MEASURE_COUNT));
  add_field(line, "incomplete", duvet_snapshot_is_incomplete(snapshot, id));
  const DuvetFolder *folder = duvet_snapshot_folder(snapshot, id);
  if (folder)
    add_field(line, "folders", folder->folders);
  if (!(ignore & TEST_IGNORE_TIMES)) {
    add_field(line, "mtime", duvet_snapshot_mtime(snapshot, id));
    add_field(line, "newest", duvet_snapshot_newest(snapshot, id));
  }
  if (!(ignore & TEST_IGNORE_OWNERS))
    add_field(line, "owner", duvet_snapshot_owner(snapshot, id));
  if (!(ignore & TEST_IGNORE_LINKS))
    add_links(line, snapshot, id);
  return g_string_free(line, FALSE);
}

GStrv test_tree_dump(const DuvetSnapshot *snapshot, TestIgnore ignore)
{
  GPtrArray *lines = g_ptr_array_new();
  g_auto(DuvetWalk) walk = duvet_walk_start(snapshot, DUVET_ROOT);
  while (duvet_walk_next(&walk))
    g_ptr_array_add(lines, dump_entry(snapshot, &walk, ignore));
  guint32 n_omissions = ignore & TEST_IGNORE_OMISSIONS ? 0 : duvet_omissions_count(snapshot);
  for (guint32 i = 0; i < n_omissions; i++) {
    DuvetOmission omission = duvet_omissions_get(snapshot, i);
    g_autofree char *bytes = duvet_omission_path(snapshot, &omission);
    g_autofree char *path = g_strescape(bytes, NULL);
    g_ptr_array_add(lines, g_strdup_printf("“%s” omitted: %s errno=%d", path,
                                           duvet_omission_id(omission.reason), omission.error));
  }
  g_ptr_array_sort(lines, test_text_compare);
  g_ptr_array_add(lines, NULL);
  return (GStrv)g_ptr_array_free(lines, FALSE);
}

void test_assert_same_tree(const DuvetSnapshot *actual, const DuvetSnapshot *expected,
                           TestIgnore ignore)
{
  g_auto(GStrv) actual_lines = test_tree_dump(actual, ignore);
  g_auto(GStrv) expected_lines = test_tree_dump(expected, ignore);
  for (gsize i = 0; actual_lines[i] || expected_lines[i]; i++)
    g_assert_cmpstr(actual_lines[i], ==, expected_lines[i]);
}
