/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/store.h"

/* An entry other than the root, with the folder that holds it. */
typedef struct {
  DuvetId id;
  DuvetFolderIndex parent;
} DuvetSpot;

/* Moves both up until they are siblings. */
void duvet_order_climb(const DuvetStore *store, DuvetSpot *a, DuvetSpot *b);

/* Compares the paths of two files by bytes, as strcmp() would, without building them. */
int duvet_order_paths(const DuvetStore *store, DuvetSpot a, DuvetSpot b);
