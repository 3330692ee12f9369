/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/text.h"

const char *test_text_keep(char *text)
{
  static char *kept;
  g_free(kept);
  kept = text;
  return text;
}

int test_text_compare(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *test_text_sorted(GPtrArray *texts)
{
  g_ptr_array_sort(texts, test_text_compare);
  return texts->len > 0 ? g_strjoinv(" ", (char **)texts->pdata) : g_strdup("");
}
