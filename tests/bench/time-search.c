/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Types queries a character at a time, and times the search for each that can be understood. */
#include "query/matches.h"
#include "report.h"
#include "seeded.h"

static void search(DuvetSnapshot *snapshot, const char *query)
{
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  g_autoptr(DuvetFilter) filter = duvet_filter_parse(query, NULL);
  if (!filter)
    return;
  g_autoptr(DuvetMatches) matches =
      duvet_matches_find(snapshot, filter, DUVET_MEASURE_ALLOCATED, NULL, &error);
  bench_report_since(query, start);
  bench_check(error);
}

int main(int argc, char **argv)
{
  static const char *const queries[] = {"Banana", "*.json", "size>1M age>2y", "kind:video -mo",
                                        "path:ka"};
  bench_check_usage(argc == 3, "time-search ENTRIES|FOLDER ROUNDS");
  g_autoptr(DuvetSnapshot) snapshot = bench_snapshot(argv[1]);

  for (guint round = bench_number(argv[2]); round > 0; round--) {
    for (gsize i = 0; i < G_N_ELEMENTS(queries); i++) {
      for (gsize length = 1; queries[i][length - 1]; length++) {
        g_autofree char *typed = g_strndup(queries[i], length);
        search(snapshot, typed);
      }
    }
  }
  return 0;
}
