/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/cleanup/cleanup.h"
#include "ui/list/row.h"

GtkWidget *duvet_suggestions_page_new(DuvetCleanup *cleanup);
GtkWidget *duvet_duplicates_page_new(DuvetCleanup *cleanup);
GtkWidget *duvet_removal_bar_new(DuvetRemover *remover);

/* Puts the remover's questions to the user, and tells its outcomes. */
void duvet_reports_install(DuvetCleanup *cleanup);

/* Itemises the filesystem of a live snapshot in a dialog. */
void duvet_space_present(GtkWidget *parent, DuvetSnapshot *snapshot);

/* The check box of the row for a relative path, and what a click on it does. */
DuvetCheck duvet_cleanup_check(DuvetCleanup *cleanup, const char *path);
void duvet_cleanup_toggle(DuvetCleanup *cleanup, const char *path);
