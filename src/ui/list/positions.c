/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/list/positions.h"

struct _DuvetPositions {
  GObject parent;
  guint length;
};

static GType get_item_type(GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
  return DUVET_POSITIONS(model)->length;
}

static gpointer get_item(GListModel *model, guint position)
{
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(DuvetPositions, duvet_positions, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

void duvet_positions_resize(DuvetPositions *self, guint length)
{
  guint before = self->length, kept = MIN(before, length);
  self->length = length;
  if (before != length)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, length - kept);
}

static void duvet_positions_class_init(DuvetPositionsClass *class)
{
}

static void duvet_positions_init(DuvetPositions *self)
{
}
