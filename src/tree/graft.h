/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/snapshot.h"

/* A new tree, of a new lineage, in which each of the relative `paths` is as `fresh` has it:
 * changed, new, omitted or gone. `fresh` is a scan of the same root that holds only those paths and
 * the folders on the way to them, all of which `old` has too. Hard links and totals are worked out
 * anew. The result takes its time from `old` and its exclusions from `fresh`. */
DuvetSnapshot *duvet_graft(const DuvetSnapshot *old, const DuvetSnapshot *fresh,
                           const char *const *paths, GError **error);

/* `path`, cut after the first part that `old` does not have as a folder: one that a graft takes. */
char *duvet_graft_anchor(const DuvetSnapshot *old, const char *path);

/* The paths of files that had one link in `old`, and may be the same file as a hard link in
 * `fresh`. They must be scanned again too, or they would count twice. */
GPtrArray *duvet_graft_find_twins(const DuvetSnapshot *old, const DuvetSnapshot *fresh);
