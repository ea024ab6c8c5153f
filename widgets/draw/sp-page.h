/* One view of a document, laid out for a picture. A view is a file that defines one SpPageFunc, and a row of
 * the table in sp-picture.c. */
#pragma once

#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/sp-picture.h"

/* In pixels */
#define SP_PAGE_MARGIN 28
#define SP_PAGE_GAP 16
#define SP_PAGE_NARROWEST 640
#define SP_PAGE_READING_WIDTH 1000 /* a wider picture will be shown smaller, so its words are enlarged */

typedef struct _SpPage SpPage;

/* A view's own structure starts with this. */
struct _SpPage
{
  SpPoint size; /* in whole pixels, with the margins */

  /* Onto the pen's context, which has its background already. */
  void (*paint) (const SpPage *self, SpPen *pen);
  void (*free) (SpPage *self);
};

/* The bytes of the file. */
GBytes *sp_page_write (const SpPage *page, SpPen *pen, SpPictureFormat format, GError **error);

typedef SpPage *(*SpPageFunc) (SpDocument *document,
                               const SpPictureOptions *options,
                               SpPen *pen,
                               GError **error);

SpPage *
sp_page_new_placement (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error);
SpPage *sp_page_new_graph (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error);
SpPage *
sp_page_new_timeline (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error);
