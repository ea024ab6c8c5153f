#include "app/parts/sp-move-banner.h"

#include <glib/gi18n.h>

#include "app/parts/sp-banner.h"
#include "model/constraints/sp-constraint.h"
#include "model/formats/artifact/sp-artifact.h"

struct _SpMoveBanner
{
  AdwBin parent_instance;

  SpBanner *banner;
  GArray *legal_moves; /* SpMove: what is on offer, or NULL */
  gboolean illegal_move_was_made;
};

G_DEFINE_FINAL_TYPE (SpMoveBanner, sp_move_banner, ADW_TYPE_BIN)

static void
propose (SpDocument *document, const GArray *moves)
{
  sp_document_propose (document, (const SpMove *) moves->data, moves->len);
}

/* Sets the banner's legal_moves, and returns what they move; or NULL. */
static char *
find_legal_moves (SpMoveBanner *self, SpDocument *document, const GArray *moves)
{
  g_autofree char *description = NULL;
  g_autoptr (GArray) larger = NULL;
  g_autoptr (GPtrArray) problems = NULL;

  g_clear_pointer (&self->legal_moves, g_array_unref);
  sp_document_revert (document);
  larger = sp_constraints_repair (sp_document_get_placement (document), (const SpMove *) moves->data,
                                  moves->len, &description);
  if (larger == NULL)
    return NULL;

  /* The format's rules are not the only ones. */
  propose (document, larger);
  problems = sp_document_check_proposal (document);
  if (sp_problems_find_error (problems) != NULL)
    return NULL;

  self->legal_moves = g_steal_pointer (&larger);
  return g_steal_pointer (&description);
}

static char *
describe_errors (const GPtrArray *problems)
{
  const SpProblem *first = sp_problems_find_breach (problems);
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
show_outcome (SpMoveBanner *self,
              SpDocument *document,
              GtkMessageType type,
              const char *heading,
              const char *cause,
              const char *legal_move)
{
  g_autoptr (GString) body = g_string_new (cause);

  if (legal_move != NULL)
    g_string_append_printf (g_string_append_c (body, ' '), _ ("It is legal to move %s."), legal_move);
  else if (sp_workload_get_n_constraints (sp_document_get_workload (document)) > 0)
    g_string_append (g_string_append_c (body, ' '), _ ("No legal move that contains this one was found."));

  sp_banner_show (self->banner, type, heading, body->str);
  if (self->illegal_move_was_made)
    sp_banner_add_button (self->banner, _ ("_Undo"), "win.undo");
  if (legal_move != NULL)
    sp_banner_add_button (self->banner, _ ("Make the _Legal Move"), "win.move-legally");
}

void
sp_move_banner_settle (SpMoveBanner *self, SpDocument *document, const GPtrArray *problems, const char *label)
{
  const SpProblem *broken = sp_problems_find_breach (problems);
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (SpMove));
  gsize n_moves = 0;
  const SpMove *proposal = sp_document_get_proposal (document, &n_moves);
  g_autofree char *legal_move = NULL;
  g_autoptr (GError) refusal = NULL;

  g_array_append_vals (moves, proposal, (guint) n_moves);
  g_clear_pointer (&self->legal_moves, g_array_unref);
  if (broken != NULL)
    {
      legal_move = find_legal_moves (self, document, moves);
      propose (document, moves);
    }

  self->illegal_move_was_made = sp_document_commit (document, label, &refusal) && broken != NULL;
  if (refusal != NULL)
    {
      show_outcome (self, document, GTK_MESSAGE_ERROR, _ ("This File Cannot Hold That Move"),
                    refusal->message, legal_move);
    }
  else if (broken != NULL)
    {
      g_autofree char *heading = g_strdup_printf (_ ("That Move Broke a Rule: %s"), broken->code);
      g_autofree char *cause = describe_errors (problems);

      show_outcome (self, document, sp_problem_is_error (broken) ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING,
                    heading, cause, legal_move);
    }
  else
    {
      sp_move_banner_offer_repin (self, document);
    }
}

void
sp_move_banner_offer_repin (SpMoveBanner *self, SpDocument *document)
{
  g_autofree char *description = sp_artifact_describe_repin (document);

  if (description == NULL)
    return;

  sp_banner_show (self->banner, GTK_MESSAGE_WARNING, _ ("Re-pin the Tensors Too?"), description);
  sp_banner_add_button (self->banner, _ ("Re-_pin"), "win.repin");
}

GArray *
sp_move_banner_accept_offer (SpMoveBanner *self, SpDocument *document)
{
  g_autoptr (GArray) moves = g_steal_pointer (&self->legal_moves);

  /* They were worked out for the state that the banner speaks of. */
  if (moves == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->banner)))
    return NULL;

  if (self->illegal_move_was_made)
    sp_document_undo (document);
  return g_steal_pointer (&moves);
}

void
sp_move_banner_hide (SpMoveBanner *self)
{
  sp_banner_hide (self->banner);
}

static void
sp_move_banner_finalize (GObject *object)
{
  g_clear_pointer (&SP_MOVE_BANNER (object)->legal_moves, g_array_unref);

  G_OBJECT_CLASS (sp_move_banner_parent_class)->finalize (object);
}

static void
sp_move_banner_class_init (SpMoveBannerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_move_banner_finalize;
}

static void
sp_move_banner_init (SpMoveBanner *self)
{
  self->banner = g_object_new (SP_TYPE_BANNER, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->banner));
}
