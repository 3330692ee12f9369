/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/wrap.h"

struct _DuvetWrapLayout {
  GtkLayoutManager parent;
  int width; /* last allocated, with the most rows that were needed at it */
  int rows;
};

G_DEFINE_FINAL_TYPE(DuvetWrapLayout, duvet_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

static int largest_child(GtkWidget *widget, GtkOrientation orientation)
{
  int most = 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    int natural = 0;
    gtk_widget_measure(child, orientation, -1, NULL, &natural, NULL, NULL);
    most = MAX(most, natural);
  }
  return most;
}

/* Returns the number of rows. Given `row_height`, it shows and allocates those that fit. */
static int flow(GtkWidget *widget, int width, int height, int row_height)
{
  int x = 0, rows = 1;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    int natural = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &natural, NULL, NULL);
    if (x > 0 && natural > 0 && x + natural > width) {
      x = 0;
      rows++;
    }
    int left = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL ? width - x - natural : x;
    if (row_height > 0)
      gtk_widget_set_child_visible(child, rows * row_height <= height);
    if (row_height > 0 && gtk_widget_should_layout(child))
      gtk_widget_size_allocate(
          child, &(GtkAllocation){left, (rows - 1) * row_height, natural, row_height}, -1);
    x += natural;
  }
  return rows;
}

static GtkSizeRequestMode get_request_mode(GtkLayoutManager *manager, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkLayoutManager *manager, GtkWidget *widget, GtkOrientation orientation,
                    int for_size, int *minimum, int *natural, int *minimum_baseline,
                    int *natural_baseline)
{
  DuvetWrapLayout *self = DUVET_WRAP_LAYOUT(manager);
  int rows = 1;
  if (orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0)
    rows = MAX(flow(widget, for_size, 0, 0), for_size <= self->width ? self->rows : 1);
  *minimum = largest_child(widget, orientation);
  *natural = rows * *minimum;
}

static void allocate(GtkLayoutManager *manager, GtkWidget *widget, int width, int height,
                     int baseline)
{
  DuvetWrapLayout *self = DUVET_WRAP_LAYOUT(manager);
  int rows = flow(widget, width, height, largest_child(widget, GTK_ORIENTATION_VERTICAL));
  self->rows = width == self->width ? MAX(rows, self->rows) : rows;
  self->width = width;
}

static void duvet_wrap_layout_class_init(DuvetWrapLayoutClass *class)
{
  GTK_LAYOUT_MANAGER_CLASS(class)->get_request_mode = get_request_mode;
  GTK_LAYOUT_MANAGER_CLASS(class)->measure = measure;
  GTK_LAYOUT_MANAGER_CLASS(class)->allocate = allocate;
}

static void duvet_wrap_layout_init(DuvetWrapLayout *self)
{
}
