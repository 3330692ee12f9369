/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Runs the default main context until `condition` holds. Fails the test after two minutes. */
#define TEST_SPIN_UNTIL(condition)                                                                 \
  for (gint64 spin_start = g_get_monotonic_time(); !(condition);)                                  \
  test_spin_once(spin_start, #condition)

void test_spin_once(gint64 start, const char *condition);

/* Runs whatever is ready on the default main context, without waiting. */
void test_spin_pending(void);
