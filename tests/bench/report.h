/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The benchmark's programs print a line "name<tab>value" for each sample, which harness.py reads.
 */

void bench_report(const char *name, double value);

/* Reports the seconds since `start`, a g_get_monotonic_time(). */
void bench_report_since(const char *name, gint64 start);

/* These end the program with a message: a figure from a failed run would be false. */
void bench_check(const GError *error);
void bench_check_errno(gboolean succeeded, const char *what);
void bench_check_usage(gboolean correct, const char *usage);
guint32 bench_number(const char *text);
