/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/display.h"
#include "ui/actions/actions.h"
#include "ui/app/settings.h"
#include "ui/cleanup/cleanup.h"
#include "ui/map/legend.h"
#include "ui/widgets/helpers.h"
#include "ui/widgets/toast.h"
#include "ui/window/parts.h"
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(DuvetWindow, duvet_window, ADW_TYPE_APPLICATION_WINDOW)

typedef void (*Watcher)(DuvetWindow *window);

static void tell_watchers(DuvetWindow *self)
{
  for (guint i = 0; !g_cancellable_is_cancelled(self->lifetime) && i < self->watchers->len; i++)
    g_array_index(self->watchers, Watcher, i)(self);
}

static void on_view_changed(DuvetWindow *self, DuvetViewChanges changes)
{
  if (changes != DUVET_VIEW_HOVER)
    tell_watchers(self);
}

static void update_title(DuvetWindow *self)
{
  const DuvetViewState *state = duvet_view_state(self->view);
  const char *source = duvet_document_source(self->document);
  g_autofree char *base = source ? g_path_get_basename(source) : NULL;
  g_autofree char *name =
      base ? duvet_display_name(
                 state->snapshot ? duvet_snapshot_name(state->snapshot, state->zoom.folder) : base)
           : NULL;
  g_autofree char *title = name ? g_strconcat(name, " – Duvet", NULL) : g_strdup("Duvet");
  if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void show_error(DuvetWindow *self, const GError *error)
{
  gboolean stopped = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text =
      duvet_display_name(stopped ? _("Nothing had been read yet.") : error->message);
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_status_page_set_title(self->error_page, stopped ? _("Stopped") : _("Cannot Open This"));
  adw_status_page_set_description(self->error_page, markup);
}

static void update_page(DuvetWindow *self)
{
  DuvetDocumentState state = duvet_document_state(self->document), before = self->shown_state;
  gboolean has_scan = state == DUVET_DOCUMENT_READING || state == DUVET_DOCUMENT_READY;
  GtkWidget *page =
      state == DUVET_DOCUMENT_FAILED ? GTK_WIDGET(self->error_page) : self->start_page;
  if (has_scan)
    page = GTK_WIDGET(self->scan_page);
  self->shown_state = state;
  if (state == DUVET_DOCUMENT_FAILED)
    show_error(self, duvet_document_error(self->document));
  if (state == DUVET_DOCUMENT_READY && before != state && duvet_document_can_reload(self->document))
    duvet_settings_add_recent(duvet_document_source(self->document));

  duvet_enable_action(self, "find", has_scan);
  duvet_enable_action(self, "switch-pane", has_scan);
  duvet_enable_action(self, "cleanup", has_scan);
  gtk_widget_set_visible(self->tools, has_scan);
  gtk_widget_set_visible(GTK_WIDGET(self->navigation), has_scan);
  gtk_widget_set_visible(self->app_name, !has_scan);
  if (page != gtk_stack_get_visible_child(self->pages) || !gtk_root_get_focus(GTK_ROOT(self))) {
    /* Hiding the focused widget would make GTK move the focus on again, after the next paint. */
    gtk_root_set_focus(GTK_ROOT(self), NULL);
    gtk_stack_set_visible_child(self->pages, page);
    gtk_widget_grab_focus(has_scan ? GTK_WIDGET(self->map) : page);
  }
}

static void apply_scan_options(DuvetDocument *document)
{
  g_auto(GStrv) excludes = g_settings_get_strv(duvet_settings(), "exclusions");
  duvet_document_set_options(document, g_settings_get_boolean(duvet_settings(), "cross-mounts"),
                             (const char *const *)excludes,
                             g_settings_get_boolean(duvet_settings(), "history"));
}

static void activate_find(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  duvet_search_start(DUVET_WINDOW(self)->search);
}

static gboolean on_drop(DuvetWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed(value);
  g_autofree char *path = files ? g_file_get_path(files->data) : NULL;
  if (path)
    duvet_window_open(self, path);
  else
    duvet_toast(self, _("Only local folders and files can be opened"));
  return path != NULL;
}

void duvet_window_open(DuvetWindow *self, const char *source)
{
  gtk_toggle_button_set_active(self->search_toggle, FALSE);
  duvet_document_open(self->document, source);
}

DuvetView *duvet_window_view(DuvetWindow *self)
{
  return self->view;
}

DuvetFrame *duvet_window_frame(DuvetWindow *self)
{
  return duvet_map_frame(self->map);
}

void duvet_window_focus_map(DuvetWindow *self)
{
  gtk_widget_grab_focus(GTK_WIDGET(self->map));
}

GCancellable *duvet_window_lifetime(DuvetWindow *self)
{
  return self->lifetime;
}

void duvet_window_watch(DuvetWindow *self, Watcher callback)
{
  g_array_append_val(self->watchers, callback);
  callback(self);
}

gboolean duvet_window_is_busy_with_keys(DuvetWindow *self)
{
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
  GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(self));
  return focus && (GTK_IS_EDITABLE(focus) || gtk_widget_get_native(focus) != GTK_NATIVE(self) ||
                   !gtk_widget_is_ancestor(focus, content));
}

/* Tasks stop here, though the window's memory may be held for longer. */
static void duvet_window_unrealize(GtkWidget *widget)
{
  DuvetWindow *self = DUVET_WINDOW(widget);
  int width = 0, height = 0;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set_int(duvet_settings(), "window-width", width);
  g_settings_set_int(duvet_settings(), "window-height", height);
  g_settings_set_boolean(duvet_settings(), "window-maximized",
                         gtk_window_is_maximized(GTK_WINDOW(self)));
  g_cancellable_cancel(self->lifetime);
  duvet_document_close(self->document);
  GTK_WIDGET_CLASS(duvet_window_parent_class)->unrealize(widget);
}

static void duvet_window_finalize(GObject *object)
{
  DuvetWindow *self = DUVET_WINDOW(object);
  g_object_unref(self->view);
  g_object_unref(self->document);
  g_object_unref(self->lifetime);
  g_array_unref(self->watchers);
  G_OBJECT_CLASS(duvet_window_parent_class)->finalize(object);
}

static void duvet_window_class_init(DuvetWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = duvet_window_finalize;
  widget_class->unrealize = duvet_window_unrealize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/io/github/duvet_app/Duvet/window/window.ui");
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, app_name);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, navigation);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, tools);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, search_toggle);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, error_page);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, scan_page);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, panes);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, side);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, sidebar);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, sidebar_pages);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, main_pane);
  gtk_widget_class_bind_template_child(widget_class, DuvetWindow, status_bar);
}

static void add_parts(DuvetWindow *self)
{
  DuvetDetails *details = g_object_new(DUVET_TYPE_DETAILS, NULL);
  self->legend = duvet_legend_new(self->view);
  self->cleanup_toggle = duvet_cleanup_toggle_new();
  self->start_page = duvet_start_page_new();
  self->search = duvet_search_new(self->view, self->search_toggle);
  self->map = duvet_map_new(self->view, duvet_cleanup_of(self)->collection, details);
  gtk_stack_add_child(self->pages, self->start_page);
  gtk_box_append(self->navigation, duvet_breadcrumbs_new(self->view));
  gtk_box_prepend(self->scan_page, GTK_WIDGET(self->search));
  gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->toasts))),
                 duvet_cleanup_bar_new(duvet_cleanup_of(self)));
  gtk_box_prepend(self->status_bar, self->cleanup_toggle);
  gtk_box_prepend(self->status_bar, duvet_status_new(self->view));
  gtk_box_append(self->main_pane, GTK_WIDGET(self->map));
  gtk_box_append(self->main_pane, self->legend);
  gtk_box_append(self->main_pane, GTK_WIDGET(details));
  duvet_window_set_up_panes(self);
}

static void duvet_window_init(DuvetWindow *self)
{
  static const GActionEntry actions[] = {{"find", activate_find}};
  GSettings *settings = duvet_settings();
  self->document = duvet_document_new();
  self->view = duvet_view_new(self->document);
  self->lifetime = g_cancellable_new();
  self->watchers = g_array_new(FALSE, FALSE, sizeof(Watcher));
  duvet_settings_watch(self->document, G_CALLBACK(apply_scan_options), "exclusions", "cross-mounts",
                       "history", NULL);
  apply_scan_options(self->document);

  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_set(self, "default-width", g_settings_get_int(settings, "window-width"),
               "default-height", g_settings_get_int(settings, "window-height"), "maximized",
               g_settings_get_boolean(settings, "window-maximized"), NULL);
  duvet_toast_install(GTK_WINDOW(self), self->toasts);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  duvet_document_actions_add(self);
  duvet_view_actions_add(self);
  duvet_item_actions_add(self);
  duvet_cleanup_install(self);
  add_parts(self);
  duvet_window_watch(self, update_title);
  duvet_window_watch(self, update_page);

  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->toasts), GTK_EVENT_CONTROLLER(drop));
  g_signal_connect_object(self->document, "changed", G_CALLBACK(tell_watchers), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "failed", G_CALLBACK(duvet_toast), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->view, "changed", G_CALLBACK(on_view_changed), self,
                          G_CONNECT_SWAPPED);
}

DuvetWindow *duvet_window_new(GtkApplication *application)
{
  return g_object_new(DUVET_TYPE_WINDOW, "application", application, NULL);
}
