/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Runs the application, and returns its exit status. */
int duvet_application_run(int argc, char **argv);
