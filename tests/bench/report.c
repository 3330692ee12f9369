/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

void bench_report(const char *name, double value)
{
  printf("%s\t%.15g\n", name, value);
}

void bench_report_since(const char *name, gint64 start)
{
  bench_report(name, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
}

void bench_check(const GError *error)
{
  if (error) {
    fprintf(stderr, "%s\n", error->message);
    exit(2);
  }
}

void bench_check_errno(gboolean succeeded, const char *what)
{
  if (!succeeded) {
    perror(what);
    exit(2);
  }
}

void bench_check_usage(gboolean correct, const char *usage)
{
  if (!correct) {
    fprintf(stderr, "Usage: %s\n", usage);
    exit(2);
  }
}

guint32 bench_number(const char *text)
{
  g_autoptr(GError) error = NULL;
  guint64 number = 0;
  g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT32, &number, &error);
  bench_check(error);
  return number;
}
