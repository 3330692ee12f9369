/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/memory.h"

#include "base/pages.h"
#include "cli/command.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *cause,
                           gpointer message)
{
  if (strstr(cause, "failed to allocate")) {
    fprintf(stderr, "duvet-cli: %s\n", (const char *)message);
    _exit(DUVET_EXIT_FAILED);
  }
  g_log_default_handler(domain, level, cause, NULL);
}

void duvet_memory_guard(const char *message)
{
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error,
                    (gpointer)message);
  /* A thread's own heap takes 64 MiB of address space. Denied that, it spends a page on each
   * allocation, and soon has none left even for an error. */
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    duvet_pages_share_one_heap();
}
