/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Streams JSON that is always valid UTF-8. Within an array, `key` is NULL. */
typedef struct {
  FILE *file;
  gboolean needs_comma;
} DuvetJson;

/* `bracket` is one of { [ and of } ]. */
void duvet_json_open(DuvetJson *json, const char *key, char bracket);
void duvet_json_close(DuvetJson *json, char bracket);

/* Closes the outermost object and ends the line. */
void duvet_json_end(DuvetJson *json);

/* Bytes that are not UTF-8 are written in their display form. */
void duvet_json_text(DuvetJson *json, const char *key, const char *text);

/* As text, and when that loses bytes, again in hexadecimal under `key` + "_hex". */
void duvet_json_path(DuvetJson *json, const char *key, const char *bytes);

void duvet_json_integer(DuvetJson *json, const char *key, gint64 value);
void duvet_json_real(DuvetJson *json, const char *key, double value);
void duvet_json_reals(DuvetJson *json, const char *key, const double *values, gsize count);
void duvet_json_boolean(DuvetJson *json, const char *key, gboolean value);
void duvet_json_null(DuvetJson *json, const char *key);
