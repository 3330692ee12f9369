/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/cleanup/review.h"
#include "query/space.h"

/* Looks at the trash and the filesystem round a scan. All of these block, and change nothing. A
 * snapshot must be live. */

/* The home trash, and those of the filesystems in the scan. */
GStrv duvet_survey_trash_folders(const DuvetSnapshot *snapshot);

/* The review for emptying just these trash `folders`; it has their size. What is trashed afterwards
 * is no part of it, and stays. */
DuvetReview *duvet_survey_trash(const char *const *folders, GCancellable *cancellable,
                                GError **error);

/* The used space of the root's filesystem, itemised, with the trash that lies on it. */
DuvetSpace *duvet_survey_space(const DuvetSnapshot *snapshot, GCancellable *cancellable,
                               GError **error);
