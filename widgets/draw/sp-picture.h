/* A view of a document as a picture, painted as the editor paints it. */
#pragma once

#include "model/diagram/sp-diagram.h"
#include "model/document/sp-document-private.h"
#include "model/timeline/sp-timeline.h"
#include "widgets/draw/scene/sp-overlay.h"

typedef enum
{
  SP_PICTURE_SVG,
  SP_PICTURE_PNG,
  SP_PICTURE_PDF,
} SpPictureFormat;

typedef enum
{
  SP_VIEW_PLACEMENT,
  SP_VIEW_GRAPH,
  SP_VIEW_TIMELINE,
} SpPictureView;

/* The part of a timeline that is on show. With no length: all of it, with the rows that suit the workload. */
typedef struct
{
  SpTimelineScope scope;
  gboolean hides_recorded;
  double start;
  double length;
} SpTimelineExtract;

typedef struct
{
  SpPictureFormat format;
  SpPictureView view;
  const char *title;    /* or NULL for the document's name, or else its file's */
  SpDocument *baseline; /* to compare with, or NULL */
  SpOverlay overlay;
  SpFocus focus;
  const SpTaskId *selection;
  gsize n_selected;
  SpFoldBy fold_by; /* these two as for sp_diagram_new() */
  GArray *open;
  SpTimelineExtract extract;
  gboolean dark;
  gboolean is_bare; /* with no title and no figures, for a page that has its own */
} SpPictureOptions;

#define SP_PICTURE_OPTIONS_DEFAULT ((SpPictureOptions){ .overlay = SP_OVERLAY_DEFAULT })

/* By the ending of a file's name, in any letter case. The error lists the endings. */
gboolean sp_picture_format_from_name (const char *name, SpPictureFormat *format, GError **error);

/* The error names @option, and lists the views. */
gboolean
sp_picture_view_from_name (const char *option, const char *name, SpPictureView *view, GError **error);

/* The bytes of the file, for sp_files_save_bytes(). It may run on a worker, given snapshots of the
 * documents. */
GBytes *sp_picture_render (SpDocument *document, const SpPictureOptions *options, GError **error);
