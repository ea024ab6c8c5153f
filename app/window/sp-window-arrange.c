#include "app/window/sp-window-private.h"
#include "model/constraints/sp-constraint.h"
#include "model/include/sp-error.h"
#include "model/placement/sp-arrange.h"
#include "widgets/parts/sp-figures.h"

static const struct
{
  const char *name;
  const char *label;
} transforms[] = {
  [SP_TRANSFORM_MIRROR_X] = { "mirror-x", N_ ("Mirror left and right") },
  [SP_TRANSFORM_MIRROR_Y] = { "mirror-y", N_ ("Mirror top and bottom") },
  [SP_TRANSFORM_ROTATE] = { "rotate", N_ ("Rotate") },
  [SP_TRANSFORM_TRANSPOSE] = { "transpose", N_ ("Transpose") },
};

/* Takes back whatever is only proposed, since a command starts from where the tasks really are. */
static const SpPlacement *
get_settled_placement (SpWindow *self)
{
  sp_document_revert (self->document);
  return sp_document_get_placement (self->document);
}

/* Takes @moves, which may be NULL. */
static GArray *
repeat_on_other_chips (const SpPlacement *placement, GArray *moves)
{
  g_autofree SpTaskId *twins = sp_constraints_find_twins (placement, FALSE);

  return sp_constraints_repeat (placement, twins, moves);
}

/* The site of the selected task that comes first, chip by chip and row by row. */
static SpSite
find_corner (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  SpSite corner = sp_placement_get_site (placement, tasks[0]);

  for (gsize i = 1; i < n_tasks; i++)
    {
      SpSite site = sp_placement_get_site (placement, tasks[i]);

      if (sp_site_key ((SpSite){ site.chip, site.y, site.x })
          < sp_site_key ((SpSite){ corner.chip, corner.y, corner.x }))
        corner = site;
    }

  return corner;
}

static GArray *
plan_typed_move (SpWindow *self, const char *text, SpSite *to, GError **error)
{
  const SpPlacement *placement = get_settled_placement (self);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_view_state_get_selection (self->state, &n_tasks);
  GArray *moves = NULL;

  if (!sp_site_parse (text, to, error))
    return NULL;

  if (n_tasks == 0)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED, _ ("Select a task first"));
      return NULL;
    }

  if (!sp_target_has_site (sp_document_get_target (self->document), *to))
    {
      g_autofree char *site = sp_site_describe (*to);

      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED, _ ("The target has no site %s"), site);
      return NULL;
    }

  moves = sp_arrange_translate (placement, tasks, n_tasks, find_corner (placement, tasks, n_tasks), *to);
  if (moves == NULL)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED, _ ("Part of the selection would leave the mesh"));
  return repeat_on_other_chips (placement, moves);
}

static char *
describe_move (SpWindow *self)
{
  g_autoptr (GPtrArray) problems = sp_document_check_proposal (self->document);
  SpTimedCost after = { *sp_document_get_cost (self->document),
                        sp_target_get_rates (sp_document_get_target (self->document))->clock_ghz };

  if (problems->len > 0)
    return g_strdup (sp_problem_get_message (g_ptr_array_index (problems, 0)));

  return sp_figure_describe_time (
      sp_document_get_step_cost (self->document, sp_document_get_step (self->document)), &after);
}

static char *
preview_move (SpWindow *self, const char *text)
{
  SpSite to = { 0 };
  g_autoptr (GArray) moves = plan_typed_move (self, text, &to, NULL);

  if (moves == NULL)
    return NULL;

  sp_document_propose (self->document, (const SpMove *) moves->data, moves->len);
  return describe_move (self);
}

static void
withdraw_move (SpWindow *self)
{
  sp_document_revert (self->document);
}

static gboolean
accept_move (SpWindow *self, const char *text, GError **error)
{
  SpSite to = { 0 };
  g_autoptr (GArray) moves = plan_typed_move (self, text, &to, error);

  if (moves == NULL)
    return FALSE;

  sp_window_move (self, moves, NULL);
  sp_canvas_set_cursor_site (self->canvas, to);
  sp_view_state_reveal (self->state);
  return TRUE;
}

static void
move_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("Move to"),
    .accept_label = N_ ("Move"),
    .hint = N_ ("x,y on chip 0, or x,y,chip. Of several tasks, the top left one goes there."),
    .preview = preview_move,
    .retime = describe_move,
    .withdraw = withdraw_move,
    .accept = accept_move,
  };
  SpWindow *self = SP_WINDOW (widget);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);
  g_autofree char *site = NULL;

  if (tasks == NULL)
    return;

  site = sp_site_to_string (find_corner (get_settled_placement (self), tasks, n_tasks));
  sp_prompt_ask (self->prompt, &question, site);
}

static void
transform_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);

  for (SpTransform transform = 0; tasks != NULL && transform < G_N_ELEMENTS (transforms); transform++)
    if (g_str_equal (transforms[transform].name, g_variant_get_string (parameter, NULL)))
      {
        const SpPlacement *placement = get_settled_placement (self);
        g_autoptr (GArray) moves
            = repeat_on_other_chips (placement, sp_arrange_transform (placement, tasks, n_tasks, transform));

        sp_window_move (self, moves, _ (transforms[transform].label));
      }
}

static void
swap_chips (SpWindow *self, SpChipId a, SpChipId b)
{
  g_autoptr (GArray) moves = sp_arrange_swap_chips (get_settled_placement (self), a, b);
  g_autofree char *label = g_strdup_printf (_ ("Swap chips %u and %u"), a, b);

  sp_window_move (self, moves, label);
}

static gboolean
accept_swap (SpWindow *self, const char *text, GError **error)
{
  guint n_chips = sp_target_get_n_chips (sp_document_get_target (self->document));
  g_auto (GStrv) words = g_regex_split_simple ("[, ]+", text, 0, 0);
  guint64 chips[2] = { 0 };

  if (g_strv_length (words) != 2
      || !g_ascii_string_to_unsigned (words[0], 10, 0, n_chips - 1, &chips[0], NULL)
      || !g_ascii_string_to_unsigned (words[1], 10, 0, n_chips - 1, &chips[1], NULL))
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("Expected two chips from 0 to %u, as in 0,1"),
                   n_chips - 1);
      return FALSE;
    }

  swap_chips (self, (SpChipId) chips[0], (SpChipId) chips[1]);
  return TRUE;
}

static void
swap_chips_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("Swap chips"),
    .accept_label = N_ ("Swap"),
    .hint = N_ ("Two chips, as in 0,1. All that is on each goes to the other."),
    .accept = accept_swap,
  };
  SpWindow *self = SP_WINDOW (widget);
  guint n_chips = sp_target_get_n_chips (sp_document_get_target (self->document));
  SpChipId chip = sp_canvas_get_cursor_site (self->canvas).chip;
  g_autofree char *suggestion = g_strdup_printf ("%u,%u", chip, (chip + 1) % n_chips);

  if (n_chips == 2)
    swap_chips (self, 0, 1);
  else
    sp_prompt_ask (self->prompt, &question, suggestion);
}

static void
pin_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);

  if (tasks != NULL)
    sp_document_set_pinned (self->document, tasks, n_tasks, g_str_equal (name, "win.pin"));
}

void
sp_window_install_arrange_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.move", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "win.transform", "s", transform_action);
  gtk_widget_class_install_action (widget_class, "win.swap-chips", NULL, swap_chips_action);
  gtk_widget_class_install_action (widget_class, "win.pin", NULL, pin_action);
  gtk_widget_class_install_action (widget_class, "win.unpin", NULL, pin_action);
}
