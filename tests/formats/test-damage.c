/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory.h"

#define ROUNDS 1500

static char *read_sample(const char *name, gsize *length)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "formats", "samples", name, NULL);
  char *bytes = NULL;
  g_assert_true(g_file_get_contents(path, &bytes, length, NULL));
  return bytes;
}

/* JSON that is cut anywhere is refused. A cache has no end mark, so a cut at the end of a line, or
 * of a field that may be a line's last, cannot be seen. */
static void test_cuts(gconstpointer name)
{
  gsize length = 0;
  g_autofree char *bytes = read_sample(name, &length);
  gboolean is_cache = g_str_has_suffix(name, ".cache");
  for (gsize at = 0; at < length - 1; at++) {
    g_autoptr(DuvetSnapshot) loaded = test_format_survive(bytes, at);
    if (loaded)
      g_assert_true(is_cache && (g_ascii_isspace(bytes[at]) || g_ascii_isspace(bytes[at - 1])));
  }
  g_autoptr(DuvetSnapshot) whole = test_format_survive(bytes, length - 1);
  g_assert_nonnull(whole);
}

static void test_corruptions(gconstpointer name)
{
  static const char syntax[] = "[]{}\",:/.%\\-e09 \n#";
  gsize length = 0;
  g_autofree char *bytes = read_sample(name, &length);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint n_loaded = 0;
  for (guint round = 0; round < ROUNDS; round++) {
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    for (guint edit = 0; edit <= round % 3; edit++) {
      int at = g_rand_int_range(random, 0, (int)text->len - 8);
      g_string_erase(text, at, g_rand_int_range(random, 0, 8));
      if (g_rand_boolean(random))
        g_string_insert_c(text, at, syntax[g_rand_int_range(random, 0, sizeof syntax)]);
      else if (g_rand_boolean(random))
        g_string_insert_c(text, at, (char)g_rand_int(random));
    }
    g_autoptr(DuvetSnapshot) loaded = test_format_survive(text->str, text->len);
    n_loaded += loaded != NULL;
  }
  g_assert_true(n_loaded > 0 && n_loaded < ROUNDS);
}

int main(int argc, char **argv)
{
  static const char *const samples[] = {"ncdu.json", "gdu-cumulative.json", "qdirstat-1.cache",
                                        "qdirstat-2.cache"};
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *cuts = g_strconcat("/damage/cuts/", samples[i], NULL);
    g_autofree char *corruptions = g_strconcat("/damage/corruptions/", samples[i], NULL);
    g_test_add_data_func(cuts, samples[i], test_cuts);
    g_test_add_data_func(corruptions, samples[i], test_corruptions);
  }
  return g_test_run();
}
