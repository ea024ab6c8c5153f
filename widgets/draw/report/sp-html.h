/* Builds a page that loads nothing and runs nothing. Every function takes plain text, and escapes it. */
#pragma once

#include <glib.h>

/* Lists are cut to this length. */
#define SP_HTML_MAX_ROWS 200

typedef struct _SpHtml SpHtml;

SpHtml *sp_html_new (const char *title);
GBytes *sp_html_free_to_bytes (SpHtml *self);
void sp_html_free (SpHtml *self);

/* @tag and @style, a class of the page's style sheet or NULL, are the program's own. */
void sp_html_add (SpHtml *self, const char *tag, const char *style, const char *text);
void sp_html_take (SpHtml *self, const char *tag, const char *style, char *text);

/* @columns has a letter for each: t for text, n for a figure, and c for a change from sp_format_change(). The
 * headings follow, and then as many cells for each row. */
void sp_html_begin_table (SpHtml *self, const char *columns, ...);
void sp_html_add_row (SpHtml *self, ...);

/* Says how many rows are left out, if the table has fewer than @n_items. */
void sp_html_end_table (SpHtml *self, guint n_items);

/* As a data URI, since inline SVGs would share the ids of their glyphs. */
void sp_html_add_image (SpHtml *self, GBytes *image, const char *mime_type, const char *description);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpHtml, sp_html_free)
