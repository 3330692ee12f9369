/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Makes a shortage of memory end the program with `message` and a failing status, and not by a
 * signal. Call it before any thread starts; `message` must last. */
void duvet_memory_guard(const char *message);
