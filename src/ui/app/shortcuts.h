/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Binds the keys that work anywhere in a window. */
void duvet_shortcuts_install(GtkApplication *application);

/* Lists every key. */
void duvet_shortcuts_present(GtkWidget *parent);
