/* One panel in a window of its own, read and worked through its widgets. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_AWKWARD_NAME "<b>&\"=1+1"

/* The tasks of sp_stage_new_chain(). */
enum
{
  T10,
  T2,
  AWKWARD,
  FORMULA,
};

typedef struct
{
  SpDocument *document;
  SpViewState *state;
  GtkWidget *panel;
  GtkWidget *window;
  GString *messages;
} SpStage;

/* On one 4 × 4 mesh, t10 at 0,0 sends 300 B to t2 at 3,0, which sends 1,000 B to the task of the awkward name
 * at 0,1, which sends 200 B to "=2+2" at 3,3. That is 3, 4 and 5 hops, and 5,900 byte-hops. */
SpPlacement *sp_stage_new_chain (void);

/* Takes @placement. */
SpStage *sp_stage_new (SpPlacement *placement, GtkWidget *(*create) (SpViewState *state));
void sp_stage_free (SpStage *self);

/* Runs until no panel on show has work left, and a frame has been drawn. */
void sp_stage_settle (SpStage *self);

/* The widgets of @type on show in @widget, in order. */
GPtrArray *sp_stage_list (GtkWidget *widget, GType type);
GtkWidget *sp_stage_find (SpStage *self, GType type, guint index);

/* The first label or inscription on show with just this text, or NULL. No-break spaces read as spaces. */
GtkWidget *sp_stage_find_text (SpStage *self, const char *text);

/* Presses the button, check button or list row that shows @text, and settles. */
void sp_stage_press (SpStage *self, const char *text);

/* The control of a form that is named @name. */
GtkWidget *sp_stage_find_control (SpStage *self, const char *name);

/* Clicks a row of the first list view, and settles. */
void sp_stage_select_row (SpStage *self, guint position, gboolean adds);

/* The texts of a row of the first list view, between bars: "t2|3|0". */
char *sp_stage_read_row (SpStage *self, guint position);

#define sp_assert_row(stage, position, expected)                                                             \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *row_ = sp_stage_read_row (stage, position);                                             \
    g_assert_cmpstr (row_, ==, expected);                                                                    \
  }                                                                                                          \
  G_STMT_END

#define sp_assert_shows(stage, text) g_assert_nonnull (sp_stage_find_text (stage, text))

static inline guint64
sp_stage_get_total (SpStage *self, SpTotal total)
{
  return sp_document_get_cost (self->document)->totals[total];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpStage, sp_stage_free)
