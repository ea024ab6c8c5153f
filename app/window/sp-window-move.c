/* A move that breaks a rule is still made, if the file can hold it: the way to a better placement often leads
 * through an illegal one. A banner says what broke, and offers to undo it or to make a legal move instead. */
#include "app/window/sp-window-private.h"
#include "model/constraints/sp-constraint.h"
#include "model/formats/artifact/sp-artifact.h"

static void
propose (SpWindow *self, const GArray *moves)
{
  sp_document_propose (self->document, (const SpMove *) moves->data, moves->len);
}

/* Sets the window's legal_moves, and returns what they move; or NULL. */
static char *
find_legal_moves (SpWindow *self, const GArray *moves)
{
  g_autofree char *description = NULL;
  g_autoptr (GArray) larger = NULL;
  g_autoptr (GPtrArray) problems = NULL;

  g_clear_pointer (&self->legal_moves, g_array_unref);
  sp_document_revert (self->document);
  larger = sp_constraints_repair (sp_document_get_placement (self->document), (const SpMove *) moves->data,
                                  moves->len, &description);
  if (larger == NULL)
    return NULL;

  /* The format's rules are not the only ones. */
  propose (self, larger);
  problems = sp_document_check_proposal (self->document);
  if (sp_problems_find_error (problems) != NULL)
    return NULL;

  self->legal_moves = g_steal_pointer (&larger);
  return g_steal_pointer (&description);
}

static char *
describe_errors (const GPtrArray *problems)
{
  const SpProblem *first = sp_problems_find_error (problems);
  guint n_others = 0;

  for (guint i = 0; i < problems->len; i++)
    n_others
        += sp_problem_is_error (g_ptr_array_index (problems, i)) && g_ptr_array_index (problems, i) != first;

  if (n_others == 0)
    return g_strdup (first->message);

  return g_strdup_printf (ngettext ("%s There is %u more error.", "%s There are %u more errors.", n_others),
                          first->message, n_others);
}

static void
show_outcome (SpWindow *self, const char *heading, const char *cause, const char *legal_move)
{
  g_autoptr (GString) body = g_string_new (cause);

  if (legal_move != NULL)
    g_string_append_printf (g_string_append_c (body, ' '), _ ("It is legal to move %s."), legal_move);
  else if (sp_workload_get_n_constraints (sp_document_get_workload (self->document)) > 0)
    g_string_append (g_string_append_c (body, ' '), _ ("No legal move that contains this one was found."));

  sp_banner_show (self->move_banner, GTK_MESSAGE_ERROR, heading, body->str);
  if (self->illegal_move_was_made)
    sp_banner_add_button (self->move_banner, _ ("_Undo"), "win.undo");
  if (legal_move != NULL)
    sp_banner_add_button (self->move_banner, _ ("Make the _Legal Move"), "win.move-legally");
}

/* Settles the open proposal, which adds @problems. */
static void
finish_move (SpWindow *self, const GPtrArray *problems, const char *label)
{
  const SpProblem *broken = sp_problems_find_error (problems);
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (SpMove));
  gsize n_moves = 0;
  const SpMove *proposal = sp_document_get_proposal (self->document, &n_moves);
  g_autofree char *legal_move = NULL;
  g_autoptr (GError) refusal = NULL;

  g_array_append_vals (moves, proposal, (guint) n_moves);
  g_clear_pointer (&self->legal_moves, g_array_unref);
  if (broken != NULL)
    {
      legal_move = find_legal_moves (self, moves);
      propose (self, moves);
    }

  self->illegal_move_was_made = sp_document_commit (self->document, label, &refusal) && broken != NULL;
  if (refusal != NULL)
    {
      show_outcome (self, _ ("This File Cannot Hold That Move"), refusal->message, legal_move);
    }
  else if (broken != NULL)
    {
      g_autofree char *heading = g_strdup_printf (_ ("That Move Broke a Rule: %s"), broken->code);
      g_autofree char *cause = describe_errors (problems);

      show_outcome (self, heading, cause, legal_move);
    }
  else
    {
      sp_window_offer_repin (self);
    }
}

static gboolean
changes_anything (const SpPlacement *placement, const GArray *moves)
{
  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);

      if (!sp_site_equal (sp_placement_get_site (placement, move.task), move.site))
        return TRUE;
    }

  return FALSE;
}

/* Makes @moves one undo step. @label may be NULL. */
void
sp_window_move (SpWindow *self, const GArray *moves, const char *label)
{
  g_autoptr (GPtrArray) problems = NULL;

  sp_document_revert (self->document);
  if (!changes_anything (sp_document_get_placement (self->document), moves))
    {
      sp_window_toast (self, _ ("Nothing moved"));
      return;
    }

  propose (self, moves);
  problems = sp_document_check_proposal (self->document);
  finish_move (self, problems, label);
}

gboolean
sp_window_finish_drop (SpWindow *self, GPtrArray *problems)
{
  finish_move (self, problems, NULL);
  return TRUE;
}

void
sp_window_offer_repin (SpWindow *self)
{
  g_autofree char *description = sp_artifact_describe_repin (self->document);

  if (description == NULL)
    return;

  sp_banner_show (self->move_banner, GTK_MESSAGE_WARNING, _ ("Re-pin the Tensors Too?"), description);
  sp_banner_add_button (self->move_banner, _ ("Re-_pin"), "win.repin");
}

static void
move_legally_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GArray) moves = g_steal_pointer (&self->legal_moves);

  /* They were worked out for the state that the banner speaks of. */
  if (moves == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->move_banner)))
    return;

  if (self->illegal_move_was_made)
    sp_document_undo (self->document);
  sp_window_move (self, moves, NULL);
}

static void
repin_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GError) error = NULL;

  if (!sp_artifact_repin (self->document, &error))
    sp_window_show_error (self, _ ("Could Not Re-pin the Tensors"), error);
}

void
sp_window_install_move_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.move-legally", NULL, move_legally_action);
  gtk_widget_class_install_action (widget_class, "win.repin", NULL, repin_action);
}
