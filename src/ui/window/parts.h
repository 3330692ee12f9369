/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/view.h"

#include <gtk/gtk.h>

/* The smaller parts of the window. `view` is borrowed, and must outlive them. */

/* The way from the root to the current folder, as buttons. */
GtkWidget *duvet_breadcrumbs_new(DuvetView *view);

/* Progress with Stop, or the totals, and the notice of places left out. */
GtkWidget *duvet_status_new(DuvetView *view);

/* Lists the unreadable and the skipped places of a snapshot in a dialog. */
void duvet_omissions_present(GtkWidget *parent, DuvetSnapshot *snapshot);

/* Home, the volumes and the recent places. */
GtkWidget *duvet_start_page_new(void);
