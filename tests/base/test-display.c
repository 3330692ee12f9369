/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/display.h"
#include "base/json.h"
#include "base/path.h"
#include "support/text.h"
#include "support/trees.h"

static void test_sizes(void)
{
  TEST_ASSERT_TEXT(duvet_display_size(0), "0 bytes");
  TEST_ASSERT_TEXT(duvet_display_size(1), "1 byte");
  TEST_ASSERT_TEXT(duvet_display_size(1536000), "1.5 MB");
  TEST_ASSERT_TEXT(duvet_display_size(DUVET_MAX_SIZE), "9.2 EB");
  TEST_ASSERT_TEXT(duvet_display_total(1200000000, TRUE), "≥ 1.2 GB");
  TEST_ASSERT_TEXT(duvet_display_total(1200000000, FALSE), "1.2 GB");
  duvet_display_set_binary_units(TRUE);
  TEST_ASSERT_TEXT(duvet_display_size(1536), "1.5 KiB");
  duvet_display_set_binary_units(FALSE);
}

static void test_counts_and_shares(void)
{
  TEST_ASSERT_TEXT(duvet_display_files(1), "1 file");
  TEST_ASSERT_TEXT(duvet_display_files(0), "0 files");
  TEST_ASSERT_TEXT(duvet_display_files(4294967297), "4294967297 files");
  TEST_ASSERT_TEXT(duvet_display_share(1, 8), "12.5%");
  TEST_ASSERT_TEXT(duvet_display_share(1, 100000), "< 0.1%");
  TEST_ASSERT_TEXT(duvet_display_share(0, 0), "0.0%");
  TEST_ASSERT_TEXT(duvet_display_share(G_MAXUINT64, G_MAXUINT64), "100.0%");
}

static void test_ages(void)
{
  static const struct {
    gint64 age;
    const char *text;
  } cases[] = {
      {-2 * TEST_DAY, "in the future"},
      {-3600, "just now"},
      {59, "just now"},
      {60, "1 minute ago"},
      {3599, "59 minutes ago"},
      {3600, "1 hour ago"},
      {3 * TEST_DAY, "3 days ago"},
      {60 * TEST_DAY, "2 months ago"},
      {730 * TEST_DAY, "2 years ago"},
      {36500 * TEST_DAY, "100 years ago"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    TEST_ASSERT_TEXT(duvet_display_age(TEST_NOW - cases[i].age, TEST_NOW), cases[i].text);
  TEST_ASSERT_TEXT(duvet_display_age(G_MAXINT64, G_MININT64), "in the future");
  TEST_ASSERT_TEXT(duvet_display_age(G_MININT64, G_MAXINT64), "2147483647 years ago");
}

static void test_names(void)
{
  static const char *const cases[][2] = {
      {"größe 写真 🙂 <b>&%s", "größe 写真 🙂 <b>&%s"},
      {"a\nb\tc\rd", "a\\nb\\tc\\x0dd"},
      {"\033[31m\177", "\\x1b[31m\\x7f"},
      {"caf\xe9", "caf\\xe9"},
      {"cut \xe5\x86", "cut \\xe5\\x86"},
      {"\xc0\xaf", "\\xc0\\xaf"},
      {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
      {"\xc2\x9b", "\\u009b"},
      {"\xe2\x80\xaegpj\xe2\x80\xac", "\\u202egpj\\u202c"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    TEST_ASSERT_TEXT(duvet_display_name(cases[i][0]), cases[i][1]);
  g_assert_cmpint(duvet_display_width("a写e\u0301"), ==, 4);
}

static void test_any_bytes_display_as_one_line(void)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int round = 0; round < 20000; round++) {
    char bytes[9] = {0};
    for (gsize i = 0; i + 1 < sizeof bytes; i++)
      bytes[i] = (char)g_rand_int_range(rand, 1, 256);
    g_autofree char *text = duvet_display_name(bytes);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    for (const char *at = text; *at; at = g_utf8_next_char(at))
      g_assert_false(g_unichar_iscntrl(g_utf8_get_char(at)));
  }
}

static void test_json(void)
{
  char *text = NULL;
  size_t length = 0;
  DuvetJson json = {open_memstream(&text, &length)};
  duvet_json_open(&json, NULL, '{');
  duvet_json_path(&json, "a", "é\"\\\n");
  duvet_json_path(&json, "b", "x\xff");
  duvet_json_integer(&json, "c", G_MININT64);
  duvet_json_reals(&json, "d", (double[]){0.5, -0.0}, 2);
  duvet_json_reals(&json, "e", NULL, 0);
  duvet_json_boolean(&json, "f", TRUE);
  duvet_json_null(&json, "g");
  duvet_json_end(&json);
  g_assert_no_errno(fclose(json.file));
  TEST_ASSERT_TEXT(text, "{\"a\": \"é\\\"\\\\\\u000a\", \"b\": \"x\\\\xff\", \"b_hex\": \"78ff\", "
                         "\"c\": -9223372036854775808, \"d\": [0.5, 0], \"e\": [], \"f\": true, "
                         "\"g\": null}\n");
}

static void test_paths(void)
{
  g_assert_cmpstr(duvet_path_below("/a/b/c", "/a"), ==, "b/c");
  g_assert_cmpstr(duvet_path_below("/a", "/a"), ==, "");
  g_assert_cmpstr(duvet_path_below("/a", "/"), ==, "a");
  g_assert_cmpstr(duvet_path_below("a/b", ""), ==, "a/b");
  g_assert_null(duvet_path_below("/ab", "/a"));
  g_assert_null(duvet_path_below("/a", "/a/b"));
  TEST_ASSERT_TEXT(duvet_path_join("/a", "b"), "/a/b");
  TEST_ASSERT_TEXT(duvet_path_join("/", "b"), "/b");
  TEST_ASSERT_TEXT(duvet_path_join("", "b"), "b");
  TEST_ASSERT_TEXT(duvet_path_join("/a", ""), "/a");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/display/sizes", test_sizes);
  g_test_add_func("/display/counts-and-shares", test_counts_and_shares);
  g_test_add_func("/display/ages", test_ages);
  g_test_add_func("/display/names", test_names);
  g_test_add_func("/display/any-bytes-as-one-line", test_any_bytes_display_as_one_line);
  g_test_add_func("/display/json", test_json);
  g_test_add_func("/display/paths", test_paths);
  return g_test_run();
}
