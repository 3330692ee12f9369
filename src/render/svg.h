/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "render/frame.h"

/* A swarm as SVG: one sphere template, four shared gradients, and a <use> for each file. The sun
 * shows in the gradients and nowhere else. */
char *duvet_svg_of_swarm(const DuvetFrame *frame);
