/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "shade/reference.h"

#include <stdlib.h>

static inline void test_assert_color_within_1(DuvetColor actual, DuvetColor expected)
{
  for (guint channel = 0; channel < 3; channel++)
    if (abs((int)duvet_color_channel(actual, channel) -
            (int)duvet_color_channel(expected, channel)) > 1)
      g_error("#%06x is not within 1 of #%06x", actual & 0xffffff, expected);
}
