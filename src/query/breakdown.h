/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/age.h"
#include "query/weights.h"

typedef struct {
  guint64 bytes;
  guint32 files;
} DuvetTally;

typedef struct {
  char extension[DUVET_MAX_EXTENSION + 1]; /* "" for the names that have none */
  DuvetTally tally;
  DuvetKind kind; /* of its largest file */
  guint64 largest;
} DuvetExtensionTally;

/* The files under a folder, added up by kind and by age. */
typedef struct {
  DuvetTally all;
  DuvetTally kinds[DUVET_N_KINDS];
  DuvetTally ages[DUVET_N_AGE_BANDS];
} DuvetBreakdown;

DuvetBreakdown duvet_breakdown(const DuvetWeights *weights, DuvetId top);

/* The same by extension, as an array of DuvetExtensionTally, the greatest in the measure first. */
GArray *duvet_breakdown_extensions(const DuvetWeights *weights, DuvetId top);

static inline guint64 duvet_tally_weight(const DuvetTally *tally, DuvetMeasure measure)
{
  return measure == DUVET_MEASURE_COUNT ? tally->files : tally->bytes;
}
