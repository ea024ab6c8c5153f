/* What a timeline's rows and bars are called. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/timeline/sp-timeline-private.h"

static char *
name_site (const SpTimeline *self, SpTaskId task)
{
  SpSite site = self->placement->sites[task];
  g_autofree char *place = sp_site_to_string (site);
  const char *title = sp_workload_get_task_title (self->placement->workload, task);
  guint count = sp_target_has_site (self->placement->target, site)
                    ? sp_placement_count_at (self->placement, site)
                    : 1;

  return count > 1 ? g_strdup_printf ("%s  %s +%u", place, title, count - 1)
                   : g_strdup_printf ("%s  %s", place, title);
}

static char *
name_phase (const SpWorkload *workload, guint phase)
{
  g_autofree char *name = sp_workload_describe_phase (workload, phase);
  guint repeats = sp_workload_get_phase_note (workload, phase)->repeats;

  return repeats > 1 ? g_strdup_printf ("%s ×%u", name, repeats) : g_steal_pointer (&name);
}

char *
sp_timeline_name_row (const SpTimeline *self, guint row)
{
  guint32 subject = sp_timeline_row (self, row)->subject;
  const char *name;

  switch (sp_timeline_row (self, row)->kind)
    {
    case SP_TIMELINE_PHASES:
      return g_strdup (_ ("Phases"));
    case SP_TIMELINE_PATH:
      return g_strdup (self->schedule != NULL ? _ ("Critical path") : _ ("What sets the time"));
    case SP_TIMELINE_RUN:
      return g_strdup (_ ("Recorded run"));
    case SP_TIMELINE_PHASE:
      return name_phase (self->placement->workload, subject);
    case SP_TIMELINE_RESOURCE:
      return sp_resource_describe (self->placement->target, subject);
    case SP_TIMELINE_SITE:
      return name_site (self, subject);
    case SP_TIMELINE_GROUP:
      name = sp_workload_task (self->placement->workload, subject)->group;
      return g_strdup (name != NULL ? name : _ ("No group"));
    case SP_TIMELINE_STREAM:
    default:
      name = sp_timeline_batch (self, subject)->stream;
      /* Translators: %s is a processor, such as BRISC. */
      return name != NULL ? g_strdup_printf (_ ("%s, recorded"), name) : g_strdup (_ ("Recorded"));
    }
}

char *
sp_timeline_explain_row (const SpTimeline *self, guint row)
{
  g_autofree char *name = sp_timeline_name_row (self, row);
  const char *notes[] = {
    [SP_TIMELINE_PHASES] = _ ("One that repeats shows one run, stretched to the time of them all."),
    [SP_TIMELINE_PATH] = self->schedule != NULL ? _ ("Each of these waited for the one before.")
                                                : _ ("The time of each phase by cause, in no real order."),
    [SP_TIMELINE_RUN] = _ ("From the trace’s first timestamp to its last."),
    [SP_TIMELINE_PHASE] = _ ("What sets its time, over all its runs."),
    [SP_TIMELINE_RESOURCE] = _ ("Among the busiest of its kind, or the bottleneck."),
    [SP_TIMELINE_SITE] = _ ("Its compute, and under that its traffic."),
    [SP_TIMELINE_GROUP] = _ ("The compute of its tasks, and under that their traffic."),
    [SP_TIMELINE_STREAM] = _ ("When this processor made calls, and waited at barriers."),
  };

  return g_strjoin ("\n", name, notes[sp_timeline_row (self, row)->kind], NULL);
}

static char *
name_step (const SpWorkload *workload, const SpBar *bar)
{
  const char *task = sp_workload_get_task_title (workload, bar->index);
  const char *step = sp_workload_get_step (workload, bar->index, bar->step).name;

  return step != NULL ? g_strdup_printf ("%s · %s", task, step) : g_strdup (task);
}

static char *
name_calls (const SpBatch *batch)
{
  g_autofree char *count = sp_format_count (batch->n_calls);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s call", "%s calls", batch->n_calls), count);
}

char *
sp_timeline_name_bar (const SpTimeline *self, const SpBar *bar)
{
  const SpWorkload *workload = self->placement->workload;
  const char *name;

  switch (bar->kind)
    {
    case SP_BAR_PHASE:
      return name_phase (workload, bar->phase);
    case SP_BAR_STEP:
      return name_step (workload, bar);
    case SP_BAR_FLOW:
      return sp_workload_describe_flow_by_titles (workload, sp_workload_flow (workload, bar->index));
    case SP_BAR_COLLECTIVE:
      name = sp_workload_collective (workload, bar->index)->name;
      return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Collective %u"), bar->index + 1);
    case SP_BAR_LOAD:
      return sp_format_time (bar->end - bar->start, self->placement->target->stated.rates.clock_ghz);
    case SP_BAR_CAUSE:
      return g_strdup (sp_cause_get_label (bar->cause));
    case SP_BAR_RUN:
      return g_strdup (_ ("Measured"));
    case SP_BAR_CALLS:
      return name_calls (sp_timeline_batch (self, bar->index));
    case SP_BAR_BARRIER:
    default:
      return g_strdup (_ ("Barrier"));
    }
}

static void add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append_c (text, '\n'), format, arguments);
  va_end (arguments);
}

static void
explain_times (const SpTimeline *self, const SpBar *bar, GString *text)
{
  guint repeats = sp_bar_is_recorded (bar)
                      ? 1
                      : sp_workload_get_phase_note (self->placement->workload, bar->phase)->repeats;
  double clock = self->placement->target->stated.rates.clock_ghz;
  g_autofree char *start = sp_format_time (bar->start, clock);
  g_autofree char *length = sp_format_time (bar->end - bar->start, clock);
  g_autofree char *each = sp_format_time ((bar->end - bar->start) / repeats, clock);

  if (repeats > 1)
    add_line (text,
              g_dngettext (GETTEXT_PACKAGE, "%s in all: %u run of %s", "%s in all: %u runs of %s", repeats),
              length, repeats, each);
  else
    /* Translators: two times, as in "1.2 µs, from 300 ns". */
    add_line (text, _ ("%s, from %s"), length, start);
}

static void
explain_transfer (const SpTimeline *self, const SpBar *bar, GString *text)
{
  const SpWorkload *workload = self->placement->workload;
  g_autofree char *bytes
      = sp_format_bytes (bar->kind == SP_BAR_FLOW ? sp_workload_flow (workload, bar->index)->bytes
                                                  : sp_workload_collective (workload, bar->index)->bytes);

  /* Translators: a size and a cause, as in "3 KiB · held back by: Links". */
  add_line (text, _ ("%s · held back by: %s"), bytes, sp_cause_get_label (bar->cause));
}

char *
sp_timeline_explain_bar (const SpTimeline *self, const SpBar *bar)
{
  const SpWorkload *workload = self->placement->workload;
  g_autofree char *name = bar->kind == SP_BAR_LOAD
                              ? sp_resource_describe (self->placement->target, bar->index)
                              : sp_timeline_name_bar (self, bar);
  g_autofree char *phase = sp_workload_describe_phase (workload, bar->phase);
  GString *text = g_string_new (name);

  explain_times (self, bar, text);
  if (bar->kind == SP_BAR_FLOW || bar->kind == SP_BAR_COLLECTIVE)
    explain_transfer (self, bar, text);
  else if (bar->kind == SP_BAR_STEP && bar->cause == SP_CAUSE_SHARED_SITES)
    add_line (text, "%s", _ ("Another step is ready, and waits for this site"));

  if (bar->kind == SP_BAR_PHASE)
    add_line (text, _ ("%.0f %% of a pass"), 100 * (bar->end - bar->start) / self->cycles);
  else if (workload->phases->len > 1 && !sp_bar_is_recorded (bar))
    add_line (text, "%s", phase);

  if (bar->kind == SP_BAR_CALLS && sp_timeline_batch (self, bar->index)->n_batches > 1)
    add_line (text, "%s", _ ("Several batches, with the barriers between them"));
  if (bar->is_critical && bar->kind != SP_BAR_CAUSE)
    add_line (text, "%s", self->schedule != NULL ? _ ("On the critical path") : _ ("It limits its phase"));

  return g_string_free (text, FALSE);
}
