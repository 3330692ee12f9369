/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/matches.h"
#include "support/trees.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  static DuvetSnapshot *tree;
  if (!tree)
    tree = test_tree_random(1, 20);
  g_autofree char *query = g_strndup((const char *)data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(DuvetFilter) filter = duvet_filter_parse(query, &error);
  g_autoptr(DuvetMatches) matches =
      filter ? duvet_matches_find(tree, filter, DUVET_MEASURE_ALLOCATED, NULL, &error) : NULL;
  g_assert_true(matches ? !error : error && g_utf8_validate(error->message, -1, NULL));
  return 0;
}
