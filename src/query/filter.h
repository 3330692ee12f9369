/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/snapshot.h"

/* A search query, parsed. docs/search.md has the language. */

#define DUVET_MAX_QUERY 4096

typedef enum {
  DUVET_TERM_NAME,
  DUVET_TERM_PATH,
  DUVET_TERM_FULL_PATH,
  DUVET_TERM_EXTENSION,
  DUVET_TERM_KIND,
  DUVET_TERM_OWNER,
  DUVET_TERM_SIZE,
  DUVET_TERM_AGE,
} DuvetTermType;

typedef struct {
  DuvetTermType type;
  gboolean negated;
  char *text; /* folded, but for an owner */
  gboolean is_glob;
  GPatternSpec *glob;  /* compiled, unless it needs fnmatch() */
  guint kinds;         /* a bit for each DuvetKind */
  double amount;       /* bytes or seconds */
  gboolean accepts[3]; /* a value below, equal to and above `amount` */
} DuvetTerm;

/* Refcounted and immutable. */
typedef struct {
  GArray *terms;
} DuvetFilter;

/* The error names the term that cannot be understood. A blank query matches everything. */
DuvetFilter *duvet_filter_parse(const char *query, GError **error);
DuvetFilter *duvet_filter_ref(DuvetFilter *filter);
void duvet_filter_unref(DuvetFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetFilter, duvet_filter_unref)

/* Appends `bytes` in the form in which text is compared: any letter case and composition alike. */
void duvet_filter_fold(GString *into, const char *bytes);
