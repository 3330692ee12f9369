/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/path.h"
#include "support/text.h"
#include "support/trees.h"

#define N_LINKS 60
#define N_FILES 12

static guint64 size_at(const DuvetSnapshot *tree, const char *path)
{
  return duvet_snapshot_size(tree, test_tree_id(tree, path), DUVET_MEASURE_ALLOCATED);
}

static void test_backups_say_what_they_share(void)
{
  g_autoptr(DuvetSnapshot) tree =
      TEST_TREE({"backup-3/big", 900, .inode = 1}, {"backup-3/small", 50, .inode = 2},
                {"backup-2/big", 900, .inode = 1}, {"backup-2/small", 50, .inode = 2},
                {"backup-1/big", 900, .inode = 1});
  g_assert_cmpuint(size_at(tree, ""), ==, 950);
  g_assert_cmpuint(size_at(tree, "backup-1"), ==, 900);
  DuvetShare share;
  g_assert_false(duvet_snapshot_share(tree, test_tree_id(tree, "backup-1"), &share));
  g_assert_true(duvet_snapshot_share(tree, test_tree_id(tree, "backup-2"), &share));
  g_assert_false(share.several);
  g_assert_true(duvet_snapshot_share(tree, test_tree_id(tree, "backup-3"), &share));
  g_assert_true(share.several);
  g_assert_cmpuint(share.size[DUVET_MEASURE_APPARENT], ==, 950);
  TEST_ASSERT_TEXT(duvet_snapshot_path(tree, share.partner), "backup-1");
}

static void test_identity_is_device_and_inode(void)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  for (guint i = 0; i < 8000; i++) {
    g_autofree char *name = g_strdup_printf("%u", i);
    DuvetItem item = {name, DUVET_TYPE_FILE, 1, .links = 2, .device = i % 2, .inode = i / 4};
    duvet_builder_add(builder, 0, &item);
  }
  g_autoptr(DuvetSnapshot) tree = test_builder_finish(builder);
  g_assert_cmpuint(size_at(tree, ""), ==, 4000);
}

/* Names around the slash in byte order, and one that is negative as a char. */
static char *random_path(GRand *rand, int serial)
{
  static const char *const folders[] = {"a/", "a-/", "a0/", "\xc3\xa4/"};
  GString *path = g_string_new(NULL);
  for (int depth = g_rand_int_range(rand, 0, 4); depth > 0; depth--)
    g_string_append(path, folders[g_rand_int_range(rand, 0, G_N_ELEMENTS(folders))]);
  g_string_append_printf(path, g_rand_boolean(rand) ? "a.%d" : "b%d", serial);
  return g_string_free(path, FALSE);
}

static void assert_folder_share(const DuvetSnapshot *tree, DuvetId id, const TestEntry *links,
                                const char *const *carriers)
{
  g_autofree char *folder = duvet_snapshot_path(tree, id);
  gboolean met[N_FILES + 1] = {0};
  guint64 expected = 0;
  for (const TestEntry *link = links; link->path; link++) {
    if (met[link->inode] || !duvet_path_below(link->path, folder))
      continue;
    met[link->inode] = TRUE;
    expected += duvet_path_below(carriers[link->inode], folder) ? 0 : link->size;
  }
  DuvetShare share;
  g_assert_cmpuint(duvet_snapshot_share(tree, id, &share) ? share.size[0] : 0, ==, expected);
}

static void test_carriers_and_shares_follow_the_paths(void)
{
  for (guint32 seed = 0; seed < 100; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    TestEntry links[N_LINKS + 1] = {0};
    const char *carriers[N_FILES + 1] = {0};
    for (int i = 0; i < N_LINKS; i++) {
      guint inode = g_rand_int_range(rand, 1, N_FILES + 1);
      g_ptr_array_add(paths, random_path(rand, i));
      links[i] = (TestEntry){paths->pdata[i], 1U << inode, .inode = inode};
      if (!carriers[inode] || strcmp(links[i].path, carriers[inode]) < 0)
        carriers[inode] = links[i].path;
    }
    g_autoptr(DuvetSnapshot) tree = test_tree_new(links);
    for (const TestEntry *link = links; link->path; link++)
      g_assert_cmpuint(size_at(tree, link->path), ==,
                       link->path == carriers[link->inode] ? link->size : 0);
    for (DuvetFolderIndex index = 0; index < duvet_snapshot_n_folders(tree); index++)
      assert_folder_share(tree, duvet_snapshot_folder_at(tree, index)->id, links, carriers);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/links/backups-say-what-they-share", test_backups_say_what_they_share);
  g_test_add_func("/links/identity-is-device-and-inode", test_identity_is_device_and_inode);
  g_test_add_func("/links/carriers-and-shares", test_carriers_and_shares_follow_the_paths);
  return g_test_run();
}
