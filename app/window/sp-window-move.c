#include "app/window/sp-window-private.h"
#include "model/formats/artifact/sp-artifact.h"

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

void
sp_window_settle_proposal (SpWindow *self, const char *label)
{
  g_autoptr (GPtrArray) problems = sp_document_check_proposal (self->document);

  sp_move_banner_settle (self->move_banner, self->document, problems, label);
}

/* Makes @moves one undo step. @label may be NULL. */
void
sp_window_move (SpWindow *self, const GArray *moves, const char *label)
{
  sp_document_revert (self->document);
  if (!changes_anything (sp_document_get_placement (self->document), moves))
    {
      sp_window_toast (self, _ ("Nothing moved"));
      return;
    }

  sp_document_propose (self->document, (const SpMove *) moves->data, moves->len);
  sp_window_settle_proposal (self, label);
}

gboolean
sp_window_finish_drop (SpWindow *self, GPtrArray *problems)
{
  sp_move_banner_settle (self->move_banner, self->document, problems, NULL);
  return TRUE;
}

void
sp_window_offer_repin (SpWindow *self)
{
  sp_move_banner_offer_repin (self->move_banner, self->document);
}

static void
move_legally_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GArray) moves
      = self->document != NULL ? sp_move_banner_accept_offer (self->move_banner, self->document) : NULL;

  if (moves != NULL)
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
