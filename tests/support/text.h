/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>
#include <string.h>

/* Compares a new string, and frees it. */
#define TEST_ASSERT_TEXT(new_text, expected) g_assert_cmpstr(test_text_keep(new_text), ==, expected)

#define TEST_ASSERT_CONTAINS(text, part)                                                           \
  g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* Takes `text`, and returns it. It lasts until the next call. */
const char *test_text_keep(char *text);

/* For g_ptr_array_sort(): strings, by their bytes. */
int test_text_compare(gconstpointer a, gconstpointer b);

/* Sorts the strings in `texts`, which must be NULL-terminated, and joins them with spaces. */
char *test_text_sorted(GPtrArray *texts);
