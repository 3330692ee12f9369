/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/view.h"

#include <gtk/gtk.h>

/* The parts of the sidebar. `view` is borrowed, and must outlive them. */

/* The current folder as an expandable, sortable list. */
GtkWidget *duvet_folders_page_new(DuvetView *view);

/* The largest files under the current folder. */
GtkWidget *duvet_largest_page_new(DuvetView *view);

/* Totals by kind and by extension. */
GtkWidget *duvet_types_page_new(DuvetView *view);

/* The filesystem as this scan, other use and free space. Hidden unless the scan is live. */
GtkWidget *duvet_filesystem_bar_new(DuvetView *view);
