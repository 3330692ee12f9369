/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* The calls whose API differs between the oldest and the newest GTK and libadwaita supported. */

typedef struct {
  const char *title;
  gboolean folder;
  const char *save_name; /* if set, a file to write is chosen, with this name suggested */
} DuvetChooser;

/* Calls `chosen` with a local path, unless the user cancels or `owner` has left its window. */
void duvet_compat_choose(GtkWidget *owner, const DuvetChooser *chooser,
                         void (*chosen)(GtkWidget *owner, const char *path));

typedef struct {
  const char *heading; /* plain text, as is the body */
  const char *body;
  GtkWidget *extra;   /* or NULL */
  const char *accept; /* the button beside Cancel; without one there is only Close */
  gboolean destructive;
} DuvetAlert;

/* Cancel is the default. `answered`, if given, is called exactly once. */
void duvet_compat_alert(GtkWidget *parent, const DuvetAlert *alert,
                        void (*answered)(gboolean accepted, gpointer data), gpointer data);

/* Shows a page of rows as a dialog. */
void duvet_compat_present_page(GtkWidget *parent, const char *title, AdwPreferencesPage *page);

void duvet_compat_present_about(GtkWidget *parent);

void duvet_compat_scroll_to_row(GtkListView *list, guint row);

/* Device pixels to a logical one. */
double duvet_compat_scale(GtkWidget *widget);
