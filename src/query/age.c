/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/age.h"

#include "tree/types.h"

#include <glib/gi18n.h>

static const struct {
  gint64 days; /* up to, and not including */
  const char *label;
  const char *query;
} bands[DUVET_N_AGE_BANDS] = {
    {7, N_("Under a week"), "age<1w"},           {30, N_("1–4 weeks"), "age>=1w age<1mo"},
    {180, N_("1–6 months"), "age>=1mo age<6mo"}, {365, N_("6–12 months"), "age>=6mo age<1y"},
    {730, N_("1–2 years"), "age>=1y age<2y"},    {1825, N_("2–5 years"), "age>=2y age<5y"},
    {0, N_("Over 5 years"), "age>=5y"},          {0, N_("No date"), "-age>=1d -age<1d"},
};

guint duvet_age_band(gint64 mtime, gint64 now)
{
  if (mtime == DUVET_NO_TIME)
    return DUVET_N_AGE_BANDS - 1;
  guint band = 0;
  while (bands[band].days > 0 && mtime + bands[band].days * 86400 <= now)
    band++;
  return band;
}

const char *duvet_age_band_label(guint band)
{
  return _(bands[band].label);
}

const char *duvet_age_band_query(guint band)
{
  return bands[band].query;
}
