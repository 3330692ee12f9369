/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/search.h"

DuvetMatches *test_search(DuvetSnapshot *snapshot, const char *query, DuvetMeasure measure)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(DuvetFilter) filter = duvet_filter_parse(query, &error);
  g_assert_no_error(error);
  DuvetMatches *matches = duvet_matches_find(snapshot, filter, measure, NULL, &error);
  g_assert_no_error(error);
  return matches;
}
