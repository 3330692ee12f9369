/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "fileops/target.h"

/* What must never be removed: the root, the home folder and its ancestors, a mount, and a folder
 * that holds one. */
typedef struct {
  GPtrArray *mounts;
  GArray *protected; /* struct statx */
} DuvetRefusals;

DuvetRefusals duvet_refusals_read(void);
void duvet_refusals_clear(DuvetRefusals *refusals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DuvetRefusals, duvet_refusals_clear)

/* As duvet_target_hold(), but also fails for what must not be removed. Every removal starts here.
 */
gboolean duvet_refusals_hold(const DuvetRefusals *refusals, const DuvetTarget *target,
                             DuvetHold *hold, GError **error);
