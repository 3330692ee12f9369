/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/compat/compat.h"

typedef struct {
  GtkWidget *owner; /* owned */
  void (*chosen)(GtkWidget *owner, const char *path);
  DuvetChooser chooser; /* its texts are not kept alive */
} Request;

static void finish(Request *request, GFile *file)
{
  g_autofree char *path = file ? g_file_get_path(file) : NULL;
  if (path && gtk_widget_get_realized(request->owner))
    request->chosen(request->owner, path);
  g_object_unref(request->owner);
  g_free(request);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void on_answer(GObject *source, GAsyncResult *result, gpointer data)
{
  Request *request = data;
  GtkFileDialog *dialog = GTK_FILE_DIALOG(source);
  g_autoptr(GFile) file = NULL;
  if (request->chooser.save_name)
    file = gtk_file_dialog_save_finish(dialog, result, NULL);
  else if (request->chooser.folder)
    file = gtk_file_dialog_select_folder_finish(dialog, result, NULL);
  else
    file = gtk_file_dialog_open_finish(dialog, result, NULL);
  finish(request, file);
}

static void present(GtkWindow *window, Request *request)
{
  g_autoptr(GtkFileDialog) dialog = gtk_file_dialog_new();
  gtk_file_dialog_set_title(dialog, request->chooser.title);
  gtk_file_dialog_set_initial_name(dialog, request->chooser.save_name);
  if (request->chooser.save_name)
    gtk_file_dialog_save(dialog, window, NULL, on_answer, request);
  else if (request->chooser.folder)
    gtk_file_dialog_select_folder(dialog, window, NULL, on_answer, request);
  else
    gtk_file_dialog_open(dialog, window, NULL, on_answer, request);
}

#else

static void on_answer(GtkFileChooser *dialog, int response, Request *request)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(dialog) : NULL;
  finish(request, file);
  g_object_unref(dialog);
}

static void present(GtkWindow *window, Request *request)
{
  const DuvetChooser *chooser = &request->chooser;
  GtkFileChooserAction action =
      chooser->folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      chooser->title, window, chooser->save_name ? GTK_FILE_CHOOSER_ACTION_SAVE : action, NULL,
      NULL);
  if (chooser->save_name)
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), chooser->save_name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  g_signal_connect(dialog, "response", G_CALLBACK(on_answer), request);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

#endif

void duvet_compat_choose(GtkWidget *owner, const DuvetChooser *chooser,
                         void (*chosen)(GtkWidget *owner, const char *path))
{
  Request request = {g_object_ref(owner), chosen, *chooser};
  present(GTK_WINDOW(gtk_widget_get_root(owner)), g_memdup2(&request, sizeof request));
}
