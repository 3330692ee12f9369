/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Lays out children like words in a paragraph, in rows of one height. At any one width it keeps the
 * most rows that it has needed, so that what is above it does not jump. */
#define DUVET_TYPE_WRAP_LAYOUT (duvet_wrap_layout_get_type())
G_DECLARE_FINAL_TYPE(DuvetWrapLayout, duvet_wrap_layout, DUVET, WRAP_LAYOUT, GtkLayoutManager)
