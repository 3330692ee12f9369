/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A few paths as a tree of names, to be followed while a folder tree is walked. */
typedef struct {
  GHashTable *children; /* name → DuvetRoute */
  int mark;             /* 0 for a folder that is only on the way to a marked path */
  GPtrArray *nodes;     /* the root's owns all the others */
} DuvetRoute;

DuvetRoute *duvet_route_new(void);
void duvet_route_free(DuvetRoute *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetRoute, duvet_route_free)

/* `path` is relative; "" marks the root. */
void duvet_route_mark(DuvetRoute *root, const char *path, int mark);

/* NULL when `route` is, or no marked path goes that way. */
const DuvetRoute *duvet_route_step(const DuvetRoute *route, const char *name);

/* A route that marks each of the relative `paths` with TRUE. */
DuvetRoute *duvet_route_new_for_paths(const char *const *paths);
