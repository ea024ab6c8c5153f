/* The canvas in words: the status line, tooltips, and what a screen reader is told. */
#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"
#include "model/document/sp-remark-topic.h"
#include "widgets/canvas/sp-canvas-private.h"
#include "widgets/parts/sp-figures.h"

#define MAX_TOOLTIP_PROBLEMS 3
#define MAX_TOOLTIP_REMARKS 3
#define LONGEST_TOOLTIP_REMARK 300

static void add (GString *text, const char *separator, const char *format, ...) G_GNUC_PRINTF (3, 4);

static void
add (GString *text, const char *separator, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append (text, separator);

  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static SpHit
hit_cursor (SpCanvas *self)
{
  return (SpHit){
    TRUE,          self->cursor.chip, sp_target_router_of (self->scene->geometry->target, self->cursor),
    TRUE,          self->cursor,      sp_canvas_get_task_at (self, self->cursor),
    SP_NO_RESOURCE
  };
}

/* What is on a router that holds no task, or NULL for an empty site. */
static char *
describe_tile (SpCanvas *self, const SpHit *hit)
{
  const SpTarget *target = self->scene->geometry->target;
  SpTileKind kind;
  guint index;
  guint port;

  if (hit->has_site && sp_target_is_dispatch (target, hit->site))
    return g_strdup (_ ("kept for dispatch"));
  if (hit->has_site)
    return sp_target_is_available (target, hit->site) ? NULL : g_strdup (_ ("reserved"));
  if (sp_target_find_bank (target, hit->router, &index, &port))
    return g_strdup_printf (_ ("memory %u, port %u"), index, port);
  if (sp_target_find_tile (target, hit->router, &kind, &index))
    return sp_workload_describe_endpoint (
        sp_placement_get_workload (self->scene->placement),
        (SpEndpoint){ index, SP_LOCAL_CHIP, (guint8) kind, SP_ENDPOINT_TILE });

  return g_strdup (sp_target_is_harvested (self->scene->geometry->target, hit->chip, hit->router)
                       ? _ ("harvested")
                       : _ ("no site"));
}

static char *
describe_place (SpCanvas *self, const SpHit *hit)
{
  GString *text = g_string_new (NULL);
  g_autofree char *site = hit->has_site ? sp_site_describe (hit->site) : NULL;
  g_autofree char *tile = hit->has_router && hit->task == SP_NO_TASK ? describe_tile (self, hit) : NULL;

  if (hit->has_site)
    add (text, " · ", _ ("site %s"), site);
  else if (hit->has_router)
    add (text, " · ", _ ("chip %u"), hit->chip);

  if (hit->has_router)
    add (text, " · ", _ ("router %u-%u"), hit->router.x, hit->router.y);
  else if (hit->has_site)
    add (text, " · ", "%s", _ ("off the target"));

  if (tile != NULL)
    add (text, " · ", "%s", tile);

  return g_string_free (text, FALSE);
}

static const SpTask *
get_task (SpCanvas *self, SpTaskId task)
{
  return sp_workload_task (sp_document_get_workload (self->document), task);
}

static char *
describe_hit (SpCanvas *self, const SpHit *hit)
{
  g_autofree char *place = describe_place (self, hit);

  if (hit->task != SP_NO_TASK)
    {
      g_autofree char *task
          = sp_workload_describe_task (sp_document_get_workload (self->document), hit->task);

      return g_strconcat (place, " · ", task, NULL);
    }
  if (hit->resource != SP_NO_RESOURCE
      && sp_resource_decode (self->scene->geometry->target, hit->resource).kind != SP_RESOURCE_BANK)
    return sp_resource_describe (self->scene->geometry->target, hit->resource);

  return g_steal_pointer (&place);
}

void
sp_canvas_update_status (SpCanvas *self)
{
  SpHit hit
      = self->has_pointer && self->carry == NULL ? sp_canvas_pick (self, self->pointer) : hit_cursor (self);
  gboolean is_wanted = self->has_pointer || self->shows_cursor || self->carry != NULL;
  g_autofree char *status = is_wanted ? describe_hit (self, &hit) : g_strdup ("");

  if (g_str_equal (status, self->status))
    return;

  g_free (self->status);
  self->status = g_steal_pointer (&status);
  g_object_notify (G_OBJECT (self), "status");
}

void
sp_canvas_announce_cursor (SpCanvas *self)
{
  SpHit hit = hit_cursor (self);
  g_autofree char *site = sp_site_describe (self->cursor);
  g_autofree char *tile = describe_tile (self, &hit);
  const char *vacancy = tile != NULL ? tile : _ ("empty");
  /* Translators: read aloud: the site under the cursor, and its task, or "empty". */
  g_autofree char *label = g_strdup_printf (_ ("Canvas, site %s: %s"), site,
                                            hit.task != SP_NO_TASK ? sp_workload_get_task_title (
                                                sp_document_get_workload (self->document), hit.task)
                                                                   : vacancy);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void
announce (SpCanvas *self, const char *description)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  -1);
}

void
sp_canvas_announce_resource (SpCanvas *self, guint32 resource)
{
  g_autofree char *name = sp_resource_describe (self->scene->geometry->target, resource);

  announce (self, name);
}

void
sp_canvas_announce_carry (SpCanvas *self)
{
  g_autoptr (GArray) remarks = sp_carry_describe (self->carry);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < remarks->len; i++)
    add (text, "; ", "%s", g_array_index (remarks, SpCarryLine, i).text);

  announce (self, text->str);
}

void
sp_canvas_announce_step (SpCanvas *self)
{
  guint step = sp_document_get_step (self->document);
  const SpCost *after = sp_document_get_cost (self->document);
  const SpCost *before = step > 0 ? sp_document_get_step_cost (self->document, step - 1) : after;
  g_autofree char *time = sp_format_time (
      after->cycles, sp_target_get_rates (sp_document_get_target (self->document))->clock_ghz);
  g_autofree char *change = sp_format_change (before->cycles, after->cycles);
  g_autoptr (GString) text
      = g_string_new (step > 0 ? sp_document_get_step_label (self->document, step) : NULL);

  if (!sp_cost_is_comparable (after) || after->has_cycle)
    add (text, "; ", "%s", _ ("The figures are incomplete"));
  else if (after->is_pending)
    add (text, "; ", "%s", _ ("Time pending…"));
  else if (!sp_workload_is_traffic_unknown (sp_document_get_workload (self->document)))
    add (text, "; ", _ ("Estimated time %s"), time);

  if (step > 0 && sp_figure_times_compare (before, after))
    add (text, ", ", "%s", change[0] != '\0' ? change : _ ("no change"));

  announce (self, text->str);
}

static void
explain_problems (SpCanvas *self, GString *text, SpTaskId task)
{
  const GPtrArray *problems = sp_view_state_get_problems (self->state);
  guint n_shown = 0;

  for (guint i = 0; problems != NULL && i < problems->len && n_shown < MAX_TOOLTIP_PROBLEMS; i++)
    {
      const SpProblem *problem = problems->pdata[i];

      for (guint j = 0; j < problem->tasks->len; j++)
        if (g_array_index (problem->tasks, SpTaskId, j) == task)
          {
            add (text, "\n", "%s", problem->message);
            n_shown++;
            break;
          }
    }
}

static void
explain_task (SpCanvas *self, GString *text, SpTaskId id)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  const SpTask *task = get_task (self, id);
  g_autofree char *memory = sp_format_bytes (task->memory_bytes);
  g_autofree char *name = sp_workload_describe_task (sp_placement_get_workload (placement), id);
  guint64 bytes[2];
  guint n_collectives;

  add (text, "\n", "%s", name);
  if (task->group != NULL)
    add (text, "\n", _ ("Group: %s"), task->group);

  sp_traffic_of_task (sp_placement_get_workload (placement), id, &bytes[0], &bytes[1]);
  sp_workload_get_collectives_of (sp_placement_get_workload (placement), id, &n_collectives);
  if (!sp_workload_is_traffic_unknown (sp_placement_get_workload (placement))
      && (n_collectives == 0 || bytes[0] > 0 || bytes[1] > 0))
    {
      g_autofree char *sent = sp_format_bytes (bytes[0]);
      g_autofree char *received = sp_format_bytes (bytes[1]);

      add (text, "\n", _ ("Sends %s, receives %s"), sent, received);
    }

  if (n_collectives > 0)
    add (text, "\n", ngettext ("In %u collective", "In %u collectives", n_collectives), n_collectives);
  if (task->memory_bytes > 0)
    add (text, "\n", _ ("Memory: %s"), memory);
  if (sp_placement_is_pinned (placement, id))
    add (text, "\n", "%s", _ ("Pinned"));

  explain_problems (self, text, id);
}

static void
explain_resource (SpCanvas *self, GString *text, guint32 resource)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (self->document);
  const SpLoadMap *loads = self->scene->loads;
  g_autofree char *name = sp_resource_describe (loads->target, resource);
  g_autofree char *bytes = sp_format_bytes (loads->bytes[resource]);

  add (text, "\n", "%s", name);
  if (loads->is_of_moment)
    add (text, "\n", _ ("%.0f %% busy at this moment"), 100 * sp_load_map_get_level (loads, resource));
  else if (loads->filtered == NULL && sp_evaluator_get_cost (evaluator)->is_pending)
    add (text, "\n", "%s", bytes);
  else if (loads->filtered != NULL)
    add (text, "\n", _ ("%s of the traffic shown"), bytes);
  else
    add (text, "\n", _ ("%s, busy for %.0f %% of the time"), bytes,
         100 * sp_evaluator_get_utilisation (evaluator, loads->overlay.phase, resource));

  if (loads->baseline != NULL)
    {
      g_autofree char *before = sp_format_bytes (loads->baseline[resource]);

      add (text, "\n", _ ("Before: %s"), before);
    }
}

static gboolean
is_about (SpCanvas *self, const SpRemark *remark, const SpHit *hit)
{
  if (hit->task == SP_NO_TASK)
    return hit->resource != SP_NO_RESOURCE
           && sp_remark_find_resource (remark, self->scene->geometry->target) == hit->resource;

  return (remark->topic == SP_TOPIC_TASK && g_str_equal (remark->name, get_task (self, hit->task)->name))
         || (remark->topic == SP_TOPIC_GROUP
             && g_strcmp0 (remark->name, get_task (self, hit->task)->group) == 0);
}

static void
explain_remarks (SpCanvas *self, GString *text, const SpHit *hit)
{
  const GPtrArray *remarks = sp_document_get_remarks (self->document);

  for (guint i = 0, n_shown = 0; i < remarks->len && n_shown < MAX_TOOLTIP_REMARKS; i++)
    if (is_about (self, sp_remarks_get (remarks, i), hit))
      {
        const char *whole = sp_remarks_get (remarks, i)->text;
        g_autofree char *start
            = g_utf8_substring (whole, 0, MIN (g_utf8_strlen (whole, -1), LONGEST_TOOLTIP_REMARK));

        add (text, "\n", _ ("Remark: %s"), start);
        g_string_append (text, strlen (start) < strlen (whole) ? "…" : "");
        n_shown++;
      }
}

gboolean
sp_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SpCanvas *self = SP_CANVAS (widget);
  SpHit hit = by_keyboard ? hit_cursor (self) : sp_canvas_pick (self, (SpPoint){ x, y });
  g_autoptr (GString) text = g_string_new (NULL);
  SpBox minimap;

  if (self->gesture != SP_GESTURE_NONE || self->carry != NULL
      || (sp_canvas_get_minimap (self, &minimap) && sp_box_contains (minimap, (SpPoint){ x, y })))
    return FALSE;

  if (hit.task != SP_NO_TASK)
    explain_task (self, text, hit.task);
  else if (hit.resource != SP_NO_RESOURCE)
    explain_resource (self, text, hit.resource);
  explain_remarks (self, text, &hit);

  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  return text->len > 0;
}
