/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/map/map.h"
#include "ui/search/search.h"
#include "ui/window/window.h"

struct _DuvetWindow {
  AdwApplicationWindow parent;
  DuvetDocument *document; /* owned, as are the next three; the rest are children */
  DuvetView *view;
  GCancellable *lifetime;
  GArray *watchers;
  DuvetDocumentState shown_state;
  int fitted_width; /* that the panes were last arranged for */

  GtkWidget *app_name;
  GtkBox *navigation;
  GtkWidget *tools;
  GtkToggleButton *search_toggle;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  AdwStatusPage *error_page;
  GtkBox *scan_page;
  GtkPaned *panes;
  GtkStack *side;
  GtkBox *sidebar;
  AdwViewStack *sidebar_pages;
  GtkBox *main_pane;
  GtkBox *status_bar;
  GtkWidget *start_page;
  DuvetSearch *search;
  DuvetMap *map;
  GtkWidget *legend;
  GtkWidget *cleanup_toggle;
};

/* Fills the side pane, adds its actions, and keeps it in proportion to the window. */
void duvet_window_set_up_panes(DuvetWindow *window);
