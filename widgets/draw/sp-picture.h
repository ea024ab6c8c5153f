/* The whole machine as a picture with a title, the figures and a legend, painted as the canvas paints it. */
#pragma once

#include "model/document/sp-document-private.h"
#include "widgets/draw/scene/sp-overlay.h"

typedef enum
{
  SP_PICTURE_SVG,
  SP_PICTURE_PNG,
  SP_PICTURE_PDF,
} SpPictureFormat;

typedef struct
{
  SpPictureFormat format;
  const char *title;    /* or NULL for the document's name, or else its file's */
  SpDocument *baseline; /* to compare with, or NULL */
  SpOverlay overlay;
  SpFocus focus;
  const SpTaskId *selection;
  gsize n_selected;
  gboolean dark;
} SpPictureOptions;

#define SP_PICTURE_OPTIONS_DEFAULT ((SpPictureOptions){ .overlay = SP_OVERLAY_DEFAULT })

/* By the ending of a file's name, in any letter case. The error lists the endings. */
gboolean sp_picture_format_from_name (const char *name, SpPictureFormat *format, GError **error);

/* The bytes of the file, for sp_files_save_bytes(). It may run on a worker, given snapshots of the
 * documents. */
GBytes *sp_picture_render (SpDocument *document, const SpPictureOptions *options, GError **error);
