/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory.h"
#include "support/trees.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* What samples/version-1.duvet holds. Neither may ever change. */
static DuvetSnapshot *sample_tree(void)
{
  g_autoptr(DuvetInfo) info = duvet_info_new("/srv/caf\xe9");
  info->host = g_strdup("server");
  info->time = 1700000000;
  info->cross_mounts = TRUE;
  g_strfreev(info->excludes);
  info->excludes = g_strsplit("*.o cache/tmp", " ", -1);
  info->user_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_hash_table_insert(info->user_names, GUINT_TO_POINTER(0), g_strdup("root"));
  g_hash_table_insert(info->user_names, GUINT_TO_POINTER(33), g_strdup("www-data"));

  const DuvetItem items[] = {
      {"sub", DUVET_TYPE_FOLDER, 4096, 0, 1690000000, 0, 1},
      {"unfinished", DUVET_TYPE_FOLDER, 0, 0, 1690000001, 33, 1},
      {"summed", DUVET_TYPE_FOLDER, 8192, 7000, DUVET_NO_TIME, DUVET_NO_OWNER, 1},
      {"disk.iso", DUVET_TYPE_FILE, 5000003584, 5000000000, 4102444800, 33, 1},
      {"disk.sparse", DUVET_TYPE_FILE, 0, (guint64)1 << 40, -100, 4000000000, 1},
      {"odd\n\xff", DUVET_TYPE_FILE, 512, 1, 0, 0, 1},
      {"link", DUVET_TYPE_LINK, 0, 7, 1690000000, 0, 1},
      {"pipe", DUVET_TYPE_OTHER, 0, 0, 1690000000, 0, 1},
      {"twin", DUVET_TYPE_FILE, 4096, 3, 1690000000, 0, 3, 2049, G_MAXUINT64},
  };
  g_autoptr(DuvetBuilder) builder = duvet_builder_new(info, &items[0]);
  for (gsize i = 0; i < G_N_ELEMENTS(items); i++)
    duvet_builder_add(builder, 0, &items[i]);
  duvet_builder_add(builder, 1, &items[G_N_ELEMENTS(items) - 1]);
  duvet_builder_omit(builder, 1, "", DUVET_OMISSION_UNREADABLE, 13);
  for (DuvetOmissionReason reason = 0; reason <= DUVET_OMISSION_SNAPSHOT; reason++)
    duvet_builder_omit(builder, 3, (char[]){(char)('a' + reason), '\0'}, reason, 0);
  duvet_builder_close(builder, 0);
  duvet_builder_close(builder, 1);
  duvet_builder_close(builder, 3);
  return duvet_builder_finish(builder, NULL);
}

static void assert_sample_info(const DuvetInfo *info)
{
  g_autofree char *excludes = g_strjoinv(",", info->excludes);
  g_assert_cmpstr(info->root, ==, "/srv/caf\xe9");
  g_assert_cmpstr(info->host, ==, "server");
  g_assert_cmpint(info->time, ==, 1700000000);
  g_assert_true(info->cross_mounts);
  g_assert_false(info->estimated);
  g_assert_cmpstr(excludes, ==, "*.o,cache/tmp");
  g_assert_cmpuint(g_hash_table_size(info->user_names), ==, 2);
  g_assert_cmpstr(g_hash_table_lookup(info->user_names, GUINT_TO_POINTER(33)), ==, "www-data");
}

static int open_sample(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "formats", "samples", "version-1.duvet", NULL);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  g_assert_cmpint(fd, >=, 0);
  return fd;
}

static void test_version_1(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(DuvetSnapshot) expected = sample_tree();
  int fd = open_sample();
  g_autoptr(DuvetSnapshot) loaded = duvet_formats_read(fd, NULL, NULL, NULL, &error);
  close(fd);
  g_assert_no_error(error);
  test_assert_same_tree(loaded, expected, TEST_COMPARE_ALL);
  assert_sample_info(loaded->info);

  g_autoptr(DuvetSnapshot) copy = test_format_round_trip(expected, DUVET_FORMAT_DUVET);
  test_assert_same_tree(copy, expected, TEST_COMPARE_ALL);
  assert_sample_info(copy->info);
}

static void test_summary(void)
{
  g_autoptr(GError) error = NULL;
  int fd = open_sample();
  g_autoptr(DuvetSummary) summary = duvet_formats_read_summary(fd, &error);
  close(fd);
  g_assert_no_error(error);
  assert_sample_info(summary->info);
  g_assert_cmpuint(summary->size[DUVET_MEASURE_ALLOCATED], ==, 5000003584 + 20992);
  g_assert_cmpuint(summary->size[DUVET_MEASURE_APPARENT], ==, 5000007011 + ((guint64)1 << 40));
  g_assert_cmpuint(summary->size[DUVET_MEASURE_COUNT], ==, 7);
  g_assert_cmpuint(summary->folders, ==, 4);
  g_assert_true(summary->incomplete && summary->unfinished);
}

static void assert_round_trips(DuvetSnapshot *taken)
{
  g_autoptr(DuvetSnapshot) tree = taken;
  for (DuvetFormat format = DUVET_FORMAT_DUVET; format <= DUVET_FORMAT_NCDU; format++) {
    g_autoptr(DuvetSnapshot) copy = test_format_round_trip(tree, format);
    test_assert_same_tree(copy, tree, format == DUVET_FORMAT_NCDU ? TEST_IGNORE_OWNERS : 0);
    g_assert_cmpint(copy->info->time, ==, TEST_NOW);
  }
}

static void test_round_trips(void)
{
  for (guint32 seed = 0; seed < 30; seed++)
    assert_round_trips(test_tree_random(seed, seed * seed));
}

static void test_deep(void)
{
  g_autoptr(DuvetSnapshot) tree = test_tree_chain(5000);
  for (DuvetFormat format = DUVET_FORMAT_DUVET; format <= DUVET_FORMAT_NCDU; format++) {
    g_autoptr(DuvetSnapshot) copy = test_format_round_trip(tree, format);
    g_assert_cmpuint(duvet_snapshot_folder_at(copy, 5000)->depth, ==, 5000);
    g_assert_cmpuint(duvet_snapshot_folder_at(copy, 5000)->size[DUVET_MEASURE_ALLOCATED], ==, 4096);
  }
}

static void test_several_blocks(void)
{
  g_autoptr(DuvetSnapshot) tree = test_tree_random(1, 70000);
  g_autoptr(DuvetSnapshot) copy = test_format_round_trip(tree, DUVET_FORMAT_DUVET);
  test_assert_same_tree(copy, tree, TEST_COMPARE_ALL);
}

static void test_size(void)
{
  const guint32 n_folders = 100, n_files = 1000;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  DuvetBuilder *builder = test_builder_new();
  for (guint32 i = 0, folder = 0; i < n_folders * n_files; i++) {
    char name[17] = {0};
    for (gsize at = 0; at < sizeof name - 1; at++)
      name[at] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS[g_rand_int_range(random, 0, 62)];
    guint64 size = g_rand_int_range(random, 0, 1 << 20);
    DuvetItem item = {name, i % n_files ? DUVET_TYPE_FILE : DUVET_TYPE_FOLDER,
                      (size + 4095) / 4096 * 4096, size,
                      TEST_NOW - g_rand_int_range(random, 0, 1 << 25)};
    if (item.type == DUVET_TYPE_FOLDER)
      folder = duvet_builder_add(builder, 0, &item);
    else
      duvet_builder_add(builder, folder, &item);
  }
  g_autoptr(DuvetSnapshot) tree = duvet_builder_finish(builder, NULL);
  duvet_builder_free(builder);
  g_autoptr(GBytes) bytes = test_format_write(tree, DUVET_FORMAT_DUVET);
  g_assert_cmpuint(g_bytes_get_size(bytes), <=, (gsize)20 * n_folders * n_files);
}

/* 280 MB of names that compress to almost nothing: from anyone else, a decompression bomb. */
static void test_regular_tree(void)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  g_autofree char *name = g_strnfill(4000, 'x');
  for (guint i = 0; i < 70000; i++) {
    g_snprintf(name + 3990, 11, "%010u", i);
    duvet_builder_add(builder, 0, &(DuvetItem){name});
  }
  g_autoptr(DuvetSnapshot) tree = duvet_builder_finish(builder, NULL);
  g_autoptr(DuvetSnapshot) copy = test_format_round_trip(tree, DUVET_FORMAT_DUVET);
  g_assert_cmpuint(duvet_snapshot_size(copy, DUVET_ROOT, DUVET_MEASURE_COUNT), ==, 70000);
}

static void test_cuts_and_flips(void)
{
  g_autoptr(DuvetSnapshot) tree = sample_tree();
  gsize length = 0;
  g_autofree guint8 *bytes =
      g_bytes_unref_to_data(test_format_write(tree, DUVET_FORMAT_DUVET), &length);
  for (gsize at = 0; at < length; at++) {
    g_assert_null(test_format_survive(bytes, at));
    for (guint bit = 1U << at % 4; bit <= 0x80; bit <<= 4) {
      bytes[at] ^= bit;
      g_autoptr(DuvetSnapshot) loaded = test_format_survive(bytes, length);
      bytes[at] ^= bit;
      /* A zstd frame has bits that mean nothing. */
      if (loaded) {
        test_assert_same_tree(loaded, tree, TEST_COMPARE_ALL);
        assert_sample_info(loaded->info);
      }
    }
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/saved/version-1", test_version_1);
  g_test_add_func("/saved/summary", test_summary);
  g_test_add_func("/saved/round-trips", test_round_trips);
  g_test_add_func("/saved/deep", test_deep);
  g_test_add_func("/saved/several-blocks", test_several_blocks);
  g_test_add_func("/saved/at-most-20-bytes-an-entry", test_size);
  g_test_add_func("/saved/regular-tree-is-no-bomb", test_regular_tree);
  g_test_add_func("/saved/cuts-and-flips", test_cuts_and_flips);
  return g_test_run();
}
