/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "fileops/target.h"

/* Measures the free space that filesystems gain. What other programs write meanwhile counts too. */
typedef struct DuvetGauge DuvetGauge;

DuvetGauge *duvet_gauge_new(void);
void duvet_gauge_free(DuvetGauge *gauge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetGauge, duvet_gauge_free)

/* Starts watching the target's filesystem, unless it is watched already. */
void duvet_gauge_watch(DuvetGauge *gauge, GPtrArray *mounts, const DuvetTarget *target);

/* The bytes gained since. Waits for filesystems that free space late. */
guint64 duvet_gauge_read(const DuvetGauge *gauge);
