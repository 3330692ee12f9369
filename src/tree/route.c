/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/route.h"

static DuvetRoute *node_new(void)
{
  DuvetRoute *node = g_new0(DuvetRoute, 1);
  node->children = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return node;
}

static void node_free(gpointer node)
{
  g_hash_table_unref(((DuvetRoute *)node)->children);
  g_free(node);
}

DuvetRoute *duvet_route_new(void)
{
  DuvetRoute *root = node_new();
  root->nodes = g_ptr_array_new_with_free_func(node_free);
  return root;
}

DuvetRoute *duvet_route_new_for_paths(const char *const *paths)
{
  DuvetRoute *root = duvet_route_new();
  for (; *paths; paths++)
    duvet_route_mark(root, *paths, TRUE);
  return root;
}

void duvet_route_free(DuvetRoute *root)
{
  g_ptr_array_unref(root->nodes);
  node_free(root);
}

void duvet_route_mark(DuvetRoute *root, const char *path, int mark)
{
  g_auto(GStrv) names = g_strsplit(path, "/", -1);
  DuvetRoute *node = root;
  for (char **name = names; *name; name++) {
    DuvetRoute *child = g_hash_table_lookup(node->children, *name);
    if (!child) {
      child = node_new();
      g_ptr_array_add(root->nodes, child);
      g_hash_table_insert(node->children, g_strdup(*name), child);
    }
    node = child;
  }
  node->mark = mark;
}

const DuvetRoute *duvet_route_step(const DuvetRoute *route, const char *name)
{
  return route ? g_hash_table_lookup(route->children, name) : NULL;
}
