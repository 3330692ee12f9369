/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/document.h"
#include "query/duplicates.h"

/* The search for duplicates in a document, and its result, which follows the tree as files go.
 * Belongs to the main thread.
 *
 * Signals: "changed" when the search starts or ends, or the result differs; "progress". */
#define DUVET_TYPE_COPIES (duvet_copies_get_type())
G_DECLARE_FINAL_TYPE(DuvetCopies, duvet_copies, DUVET, COPIES, GObject)

DuvetCopies *duvet_copies_new(DuvetDocument *document);

gboolean duvet_copies_can_search(DuvetCopies *copies);
void duvet_copies_search(DuvetCopies *copies);
void duvet_copies_stop(DuvetCopies *copies);

/* NULL unless a search runs. */
const char *duvet_copies_progress(DuvetCopies *copies);

/* Borrowed, or NULL. For a moment after a change it is still of the snapshot before. */
DuvetDuplicates *duvet_copies_found(DuvetCopies *copies);

/* The paths of the group that an entry is in, for duvet_pick_new(); or NULL. Borrowed. */
GPtrArray *duvet_copies_group_of(DuvetCopies *copies, const DuvetSnapshot *snapshot, DuvetId id);
