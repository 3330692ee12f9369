/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum {
  DUVET_EXIT_DONE = 0,
  DUVET_EXIT_INCOMPLETE = 1, /* done, but something could not be read */
  DUVET_EXIT_FAILED = 2,     /* wrong usage or an unusable source */
} DuvetExit;

/* A command adds its options to `context`, parses `*arguments` with duvet_cli_parse(), and prints
 * its result. It sets `error` when it returns DUVET_EXIT_FAILED. */
typedef struct {
  const char *name;
  const char *operands; /* these two are translated when shown */
  const char *summary;
  DuvetExit (*run)(GOptionContext *context, GStrv *arguments, GError **error);
} DuvetCommand;

/* Leaves just the operands in `*arguments`, and checks their number. */
gboolean duvet_cli_parse(GOptionContext *context, GStrv *arguments, guint least, guint most,
                         GError **error);

/* Each reads the text given for `--option` into `value`, and leaves that alone if `text` is NULL.
 * The error names the option and what it allows. */
gboolean duvet_cli_number(const char *option, const char *text, double least, double most,
                          double *value, GError **error);
gboolean duvet_cli_whole(const char *option, const char *text, guint32 least, guint32 most,
                         guint32 *value, GError **error);
gboolean duvet_cli_choice(const char *option, const char *text, const char *const *choices,
                          guint *value, GError **error);
