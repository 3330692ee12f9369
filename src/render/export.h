/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "render/frame.h"

/* Checks that a view can be written under this name: PNG, or for the swarm SVG too. */
gboolean duvet_export_check_name(const char *path, DuvetViewType view, GError **error);

/* Writes the frame in the format that the name asks for, whole or not at all. */
gboolean duvet_export_frame(const DuvetFrame *frame, const char *path, GError **error);
