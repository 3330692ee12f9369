/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

typedef struct {
  const char *text;        /* plain */
  guint seconds;           /* 0 for the usual time */
  GtkWidget *content;      /* shown in place of the text; may be NULL */
  const char *undo_action; /* adds an Undo button; may be NULL */
  GVariant *undo_target;   /* may be NULL */
} DuvetToast;

/* Shows a toast in the window of `widget`, which may be that window. It takes the place of the
 * one before, so an Undo button always belongs to the latest thing done. */
void duvet_toast_show(gpointer widget, const DuvetToast *toast);

/* The same, with only a text. */
void duvet_toast(gpointer widget, const char *text);

/* Makes `overlay` the one that toasts in `window` go to. */
void duvet_toast_install(GtkWindow *window, AdwToastOverlay *overlay);
