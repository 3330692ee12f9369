/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* The busy indicator: a glass sphere, shaded once, with a sweep going round over it. It moves only
 * while it is mapped and the desktop wants animations. */
#define DUVET_TYPE_ORB (duvet_orb_get_type())
G_DECLARE_FINAL_TYPE(DuvetOrb, duvet_orb, DUVET, ORB, GtkWidget)

/* `size` is its diameter in logical pixels. */
GtkWidget *duvet_orb_new(int size);
