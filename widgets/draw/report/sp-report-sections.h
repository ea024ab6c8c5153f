/* The parts of a report that have files of their own, and what they share. */
#pragma once

#include "widgets/draw/report/sp-html.h"
#include "widgets/draw/sp-picture.h"

/* The time, the reason for it, how far to trust it, and the totals. */
void sp_report_add_figures (SpHtml *html, SpDocument *document);
void sp_report_add_busiest (SpHtml *html, SpDocument *document);
gboolean sp_report_add_change (SpHtml *html, SpDocument *old, SpDocument *document, GError **error);

void sp_report_add_problems (SpHtml *html, const GPtrArray *problems);

/* @old may be NULL. */
gboolean sp_report_add_picture (SpHtml *html,
                                SpDocument *document,
                                SpDocument *old,
                                SpPictureView view,
                                const char *description,
                                GError **error);

/* The name of its file, without the folder, which is nobody else's business; or else its own. */
char *sp_report_name_file (SpDocument *document);
