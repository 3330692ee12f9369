/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "../memory.h"
#include "target.h"

/* For ncdu's and QDirStat's files, plain and compressed. The seeds decide which it explores. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  DuvetSnapshot *snapshot = test_format_survive(data, size);
  g_clear_pointer(&snapshot, duvet_snapshot_unref);
  return 0;
}
