/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/matches.h"

/* The matches of a query that must be valid. */
DuvetMatches *test_search(DuvetSnapshot *snapshot, const char *query, DuvetMeasure measure);
