/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "cli/source.h"

/* Whether `source` is a folder of this machine, and not a saved scan. */
gboolean duvet_folder_is_live(const char *source);

/* Parses the arguments of a command that needs the real files of one FOLDER, and scans that. */
DuvetSnapshot *duvet_folder_scan(DuvetSourceOptions *options, GOptionContext *context,
                                 GStrv *arguments, GError **error);
