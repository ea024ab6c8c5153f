/* Frames round the groups that rules keep together, and round their regions. */
#include "model/constraints/sp-constraint.h"
#include "model/workload/sp-groups.h"
#include "widgets/draw/scene/sp-scene-private.h"

/* The frames are found again for every step of a drag, so a larger machine shows only the selection's. */
#define MAX_TASKS 16384
#define MAX_FRAMES 256

#define GROUP_REACH 0.46
#define REGION_REACH 0.53

typedef struct
{
  SpScene *scene;
  guint first; /* of its notes */
} Framer;

static void
add_frame (const Framer *self, SpSite low, SpSite high, double reach, SpNote note)
{
  const SpGeometry *geometry = self->scene->geometry;
  GArray *notes = self->scene->notes;
  SpBox box = sp_box_grow (
      sp_box_between (sp_geometry_locate_site (geometry, low), sp_geometry_locate_site (geometry, high)),
      reach);

  note.from = (SpPoint){ box.x0, box.y0 };
  note.to = (SpPoint){ box.x1, box.y1 };
  for (guint i = self->first; i < notes->len; i++)
    if (sp_note_equal (&note, &g_array_index (notes, SpNote, i)))
      return;

  g_array_append_vals (notes, &note, notes->len - self->first < MAX_FRAMES);
}

static void
frame_region (const Framer *self, const SpRule *rule)
{
  const SpTarget *target = self->scene->geometry->target;
  const SpChipId *chips = sp_workload_rule_chips (sp_placement_get_workload (self->scene->placement), rule);

  for (guint i = 0; i < (rule->chips.count > 0 ? rule->chips.count : sp_target_get_n_chips (target)); i++)
    {
      SpSite low = { rule->start.x, rule->start.y, rule->chips.count > 0 ? chips[i] : (SpChipId) i };
      const SpChip *chip = sp_target_has_site (target, low) ? sp_target_get_chip (target, low.chip) : NULL;

      if (chip == NULL)
        continue;

      add_frame (self, low,
                 (SpSite){ (guint16) MIN (rule->end.x, chip->width - 1),
                           (guint16) MIN (rule->end.y, chip->height - 1), low.chip },
                 REGION_REACH,
                 (SpNote){ SP_NOTE_RECTANGLE, SP_INK_ACCENT, .is_dashed = TRUE, .is_faint = TRUE });
      self->scene->shows |= SP_SHOWS_REGION;
    }
}

static void
frame_group (const Framer *self, guint index)
{
  const SpPlacement *placement = self->scene->placement;
  const SpConstraint *constraint = sp_workload_constraint (sp_placement_get_workload (placement), index);
  const SpSite *sites = sp_placement_get_sites (placement);
  guint n_tasks = constraint->tasks.count;
  g_autofree SpTaskId *tasks = sp_tasks_sort_by_chip (
      sites, sp_workload_members (sp_placement_get_workload (placement), constraint->tasks), n_tasks);
  SpNote note = { SP_NOTE_RECTANGLE, SP_INK_TEXT, .is_faint = TRUE };

  if (!sp_constraint_holds (placement, index))
    note = (SpNote){ SP_NOTE_RECTANGLE, constraint->rule->is_implied ? SP_INK_WARNING : SP_INK_ERROR,
                     .is_dashed = TRUE, .is_faint = TRUE };

  for (guint first = 0, count; first < n_tasks; first += count)
    {
      SpSite low = sites[tasks[first]];
      SpSite high = low;

      count = sp_tasks_count_on_chip (sites, tasks + first, n_tasks - first);
      for (guint i = first; i < first + count; i++)
        {
          low = (SpSite){ MIN (low.x, sites[tasks[i]].x), MIN (low.y, sites[tasks[i]].y), low.chip };
          high = (SpSite){ MAX (high.x, sites[tasks[i]].x), MAX (high.y, sites[tasks[i]].y), low.chip };
        }

      if (sp_target_has_site (self->scene->geometry->target, high))
        add_frame (self, low, high, GROUP_REACH, note);
    }

  self->scene->shows |= SP_SHOWS_CONSTRAINT;
}

/* A recording binds every group to its chips, which is not worth a frame. */
static void
frame (const Framer *self, guint index)
{
  const SpConstraint *constraint
      = sp_workload_constraint (sp_placement_get_workload (self->scene->placement), index);
  const SpRule *rule = constraint->rule;

  if (sp_constraint_is (constraint, SP_RULE_REGION))
    frame_region (self, rule);
  else if (rule != NULL && (rule->kind == SP_RULE_RECTANGLE || !rule->is_implied)
           && constraint->tasks.count <= MAX_TASKS)
    frame_group (self, index);
}

void
sp_scene_note_constraints (SpScene *self)
{
  const SpWorkload *workload = sp_placement_get_workload (self->placement);
  Framer framer = { self, self->notes->len };
  guint n_constraints = sp_workload_get_n_constraints (workload);
  const guint32 *chosen = NULL;

  if (sp_target_has_dispatch (self->geometry->target))
    self->shows |= SP_SHOWS_DISPATCH;

  if (sp_workload_get_n_tasks (workload) > MAX_TASKS)
    {
      if (self->attention.n_selected == 0)
        return;
      chosen = sp_workload_get_constraints_of (workload, self->attention.selection[0], &n_constraints);
    }

  for (guint i = 0; i < n_constraints && self->notes->len - framer.first < MAX_FRAMES; i++)
    frame (&framer, chosen != NULL ? chosen[i] : i);
}
