/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "render/frame.h"

/* The yardstick for shading: the textbook cushion loop over the tiles of `frame`, on one thread and
 * a pixel at a time, in single precision. It does less than Duvet: no highlight, and no linear
 * light. */
void bench_lambert(const DuvetFrame *frame, guint32 *pixels);
