/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/view.h"
#include "render/frame.h"

#include <adwaita.h>

/* One window, with one document and its view. */
#define DUVET_TYPE_WINDOW (duvet_window_get_type())
G_DECLARE_FINAL_TYPE(DuvetWindow, duvet_window, DUVET, WINDOW, AdwApplicationWindow)

DuvetWindow *duvet_window_new(GtkApplication *application);
void duvet_window_open(DuvetWindow *window, const char *source);

/* These are borrowed. */
DuvetView *duvet_window_view(DuvetWindow *window);
DuvetFrame *duvet_window_frame(DuvetWindow *window); /* or NULL */

/* Cancelled when the window closes: for the tasks that it owns. */
GCancellable *duvet_window_lifetime(DuvetWindow *window);

/* Calls `callback` now, and after each change to the document or the view, but for hover. */
void duvet_window_watch(DuvetWindow *window, void (*callback)(DuvetWindow *window));

/* Whether the focus is in a text field, a menu or a dialog, where plain keys are not the map's. */
gboolean duvet_window_is_busy_with_keys(DuvetWindow *window);

/* Whether it is too narrow to show the sidebar unasked. */
gboolean duvet_window_is_narrow(DuvetWindow *window);

/* Before a control that may have the focus is hidden or disabled. */
void duvet_window_focus_map(DuvetWindow *window);
