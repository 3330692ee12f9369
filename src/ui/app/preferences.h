/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

void duvet_preferences_present(GtkWidget *parent);
