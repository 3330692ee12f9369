/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Sets the locale and binds the translations. Call first in main(). */
void duvet_i18n_init(void);
