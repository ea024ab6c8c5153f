/* The timeline in the Trace Event Format, which Perfetto and Chrome read. They draw only slices that nest, so
 * each track of a row is a thread of its own. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-json-writer.h"
#include "model/timeline/sp-timeline.h"

typedef enum
{
  PROCESS_PASS = 1,
  PROCESS_RESOURCES,
  PROCESS_SITES,
} Process;

typedef struct
{
  SpJsonWriter *json;
  const SpTimeline *timeline;
  guint32 n_threads;
} Writer;

static Process
get_process (const Writer *self, const SpBar *bar)
{
  if (bar->row < self->timeline->n_pinned)
    return PROCESS_PASS;

  return sp_timeline_row (self->timeline, bar->row)->kind == SP_TIMELINE_RESOURCE ? PROCESS_RESOURCES
                                                                                  : PROCESS_SITES;
}

static void
open_event (SpJsonWriter *json, const char *type, const char *name, Process process, guint32 thread)
{
  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "ph", type);
  sp_json_write_string (json, "name", name);
  sp_json_write_uint (json, "pid", process);
  sp_json_write_uint (json, "tid", thread);
}

/* Of a thread, or for 0 of its process. */
static void
write_name (SpJsonWriter *json, Process process, guint32 thread, const char *name)
{
  open_event (json, "M", thread > 0 ? "thread_name" : "process_name", process, thread);
  sp_json_open_object (json, "args", SP_JSON_COMPACT);
  sp_json_write_string (json, "name", name);
  sp_json_close (json);
  sp_json_close (json);

  open_event (json, "M", thread > 0 ? "thread_sort_index" : "process_sort_index", process, thread);
  sp_json_open_object (json, "args", SP_JSON_COMPACT);
  sp_json_write_uint (json, "sort_index", thread > 0 ? thread : process);
  sp_json_close (json);
  sp_json_close (json);
}

static void
name_track (const Writer *self, const SpBar *bar, guint32 track)
{
  g_autofree char *row = sp_timeline_name_row (self->timeline, bar->row);
  g_autoptr (GString) name = g_string_new (row);

  if (bar->is_thin)
    g_string_append_printf (name, " · %s", _ ("traffic"));
  if (track > 0)
    g_string_append_printf (name, " (%u)", track + 1);

  write_name (self->json, get_process (self, bar), self->n_threads + track + 1, name->str);
}

/* Viewers count whole nanoseconds. Both ends are rounded here, or neighbours could overlap by one. */
static void
write_bar (const Writer *self, const SpBar *bar)
{
  const SpPlacement *placement = self->timeline->placement;
  double start = round (bar->start / placement->target->stated.rates.clock_ghz);
  double end = round (bar->end / placement->target->stated.rates.clock_ghz);
  guint repeats
      = sp_bar_is_recorded (bar) ? 1 : sp_workload_get_phase_note (placement->workload, bar->phase)->repeats;
  const char *estimated = bar->kind == SP_BAR_PHASE ? "phase" : sp_cause_keys[bar->cause];
  g_autofree char *name = bar->kind == SP_BAR_LOAD ? sp_resource_describe (placement->target, bar->index)
                                                   : sp_timeline_name_bar (self->timeline, bar);

  open_event (self->json, "X", name, get_process (self, bar), self->n_threads + bar->track + 1);
  sp_json_write_string (self->json, "cat", sp_bar_is_recorded (bar) ? "recorded" : estimated);
  sp_json_write_double (self->json, "ts", start / 1000);
  sp_json_write_double (self->json, "dur", (end - start) / 1000);
  sp_json_open_object (self->json, "args", SP_JSON_COMPACT);
  sp_json_write_double (self->json, "cycles", (bar->end - bar->start) / repeats);
  if (repeats > 1)
    sp_json_write_uint (self->json, "repeats", repeats);
  if (bar->is_critical)
    sp_json_write_boolean (self->json, "critical", TRUE);
  sp_json_close (self->json);
  sp_json_close (self->json);
}

static void
write_rows (Writer *self)
{
  const SpBar *bars = (const SpBar *) self->timeline->bars->data;
  guint32 n_tracks = 0;

  for (guint i = 0; i < self->timeline->bars->len; i++)
    {
      if (i > 0 && (bars[i].row != bars[i - 1].row || bars[i].is_thin != bars[i - 1].is_thin))
        {
          self->n_threads += n_tracks;
          n_tracks = 0;
        }

      for (; n_tracks <= bars[i].track; n_tracks++)
        name_track (self, &bars[i], n_tracks);
      write_bar (self, &bars[i]);
    }
}

static gboolean
write_trace (SpDocument *document,
             GOutputStream *stream,
             SpProgress *progress,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (SpDocument) committed = sp_document_snapshot (document);
  g_autoptr (SpTimeline) timeline
      = sp_timeline_new (sp_document_get_evaluator (committed), SP_TIMELINE_IN_FULL,
                         sp_document_get_measured_cycles (committed));
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (stream, cancellable);

  sp_timeline_finish (timeline);
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_string (json, "displayTimeUnit", "ns");
  sp_json_open_array (json, "traceEvents", SP_JSON_LINES);
  write_name (json, PROCESS_PASS, 0, _ ("One pass"));
  write_name (json, PROCESS_RESOURCES, 0, _ ("Busiest links and cables"));
  write_name (json, PROCESS_SITES, 0, _ ("Sites"));

  /* A thread with the id of a process would be taken for its main one. */
  write_rows (&(Writer){ json, timeline, PROCESS_SITES });
  sp_json_close (json);
  sp_json_close (json);
  return sp_json_writer_finish (json, error);
}

static SpMatch
probe_trace (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "traceEvents") ? SP_MATCH_STRONG : SP_MATCH_NONE;
}

const SpFileFormat sp_format_chrome_trace = {
  .name = "chrome-trace",
  .description = N_ ("a Chrome trace"),
  .advice = N_ ("open it in Perfetto, or here the file that it was made from"),
  .probe = probe_trace,
  .written_as = SP_FORMAT_CHROME_TRACE,
  .write = write_trace,
};
