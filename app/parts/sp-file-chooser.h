/* Asks for one file at a time on behalf of a window. */
#pragma once

#include <gtk/gtk.h>

#include "model/include/sp-document.h"

typedef struct _SpWindow SpWindow;
typedef struct _SpFileRequest SpFileRequest;

struct _SpFileRequest
{
  const char *title;
  GtkFileChooserAction action;
  SpFormat format; /* of an export */
  void (*chosen) (SpWindow *window, GFile *file, const SpFileRequest *request);
  void (*given_up) (SpWindow *window); /* or NULL */
};

#define SP_TYPE_FILE_CHOOSER (sp_file_chooser_get_type ())

G_DECLARE_FINAL_TYPE (SpFileChooser, sp_file_chooser, SP, FILE_CHOOSER, GObject)

/* Dropping it withdraws an open question. */
SpFileChooser *sp_file_chooser_new (void);

/* It starts in @folder, and suggests @name unless that is NULL. It does nothing while it is already open. */
void sp_file_chooser_ask (SpFileChooser *self,
                          SpWindow *window,
                          const SpFileRequest *request,
                          GFile *folder,
                          const char *name);

gboolean sp_file_chooser_is_open (SpFileChooser *self);
