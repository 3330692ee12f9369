/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/loop.h"

#define PATIENCE (120 * G_TIME_SPAN_SECOND)

void test_spin_once(gint64 start, const char *condition)
{
  if (g_get_monotonic_time() - start > PATIENCE)
    g_error("Gave up waiting for %s", condition);
  /* Not blocking: another thread may meet the condition without waking the context. */
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(500);
}

void test_spin_pending(void)
{
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}
