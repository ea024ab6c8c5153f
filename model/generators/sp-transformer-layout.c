#include "model/generators/sp-transformer-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/generators/sp-crew.h"
#include "model/target/sp-resources.h"
#include "model/time/sp-time.h"
#include "model/workload/sp-matmul.h"

/* The stages that a crew does are the first kinds. */
#define N_CREWS (SP_STAGE_ATTENTION + 1)

/* As tt-metal uses them. */
#define CABLES_OF_ONE_ROW 1
#define CABLES_OF_SEVERAL_ROWS 2

static const char *const crew_names[N_CREWS] = { "residual", "matmul", "attention" };

typedef struct
{
  const SpDecodeShape *shape;
  SpTarget *target;
  const SpChipId *chips;
  guint n_chips;
  GArray *stages;
  SpSeats *seats;
  SpCrew crews[N_CREWS];
  SpFeed *feeds[N_CREWS]; /* of one chip after another */
  SpWorkloadDraft *draft;
  GArray *sites;
} Builder;

static void
builder_clear (Builder *self)
{
  g_array_unref (self->stages);
  sp_seats_free (self->seats);
  for (guint i = 0; i < N_CREWS; i++)
    g_free (self->feeds[i]);
  sp_workload_draft_free (self->draft);
  g_array_unref (self->sites);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static const SpDecodeStage *
get_stage (const Builder *self, guint32 phase)
{
  return &g_array_index (self->stages, SpDecodeStage, phase);
}

/* Tasks go chip by chip, and crew by crew. @chip is a position in Builder.chips. */
static SpTaskId
get_task (const Builder *self, guint chip, SpStageKind crew, guint index)
{
  SpTaskId task = index;

  for (guint i = 0; i < N_CREWS; i++)
    task += (chip + (i < crew)) * sp_crew_get_size (self->crews[i]);

  return task;
}

static guint64
share (double whole, guint n_parts, guint part)
{
  return sp_share_of ((guint64) MIN (ceil (whole), 0x1p62), n_parts, part);
}

static double
find_cycles_per_byte (const Builder *self, SpStageKind crew)
{
  double cycles_per_byte = 0;

  for (guint32 phase = 0; phase < self->stages->len; phase++)
    {
      const SpDecodeStage *stage = get_stage (self, phase);
      double rate = sp_time_get_flop_rate (&self->target->stated.rates, stage->format);

      if (stage->kind == crew && rate > 0)
        cycles_per_byte = MAX (cycles_per_byte, stage->flops / rate / stage->read_bytes);
    }

  return cycles_per_byte;
}

/* Most of the time goes on weights, so their readers choose first. */
static gboolean
seat_crews (Builder *self, GError **error)
{
  guint n_free = sp_seats_count_free (self->seats);
  SpCrew *matmul = &self->crews[SP_STAGE_MATMUL];

  return (n_free >= N_CREWS
          && sp_seats_take_crew (self->seats, MIN (n_free * 3 / 4, n_free - 2),
                                 find_cycles_per_byte (self, SP_STAGE_MATMUL), matmul)
          && sp_seats_take_crew (self->seats, n_free - sp_crew_get_size (*matmul) - 1,
                                 find_cycles_per_byte (self, SP_STAGE_ATTENTION),
                                 &self->crews[SP_STAGE_ATTENTION])
          && sp_seats_take_beside (self->seats, *matmul, &self->crews[SP_STAGE_RESIDUAL]))
         || sp_invalid (error,
                        _ ("A model needs at least %u sites that are free on every chip, but there are %u"),
                        N_CREWS, n_free);
}

static gboolean
check_size (const Builder *self, GError **error)
{
  guint64 n_tasks = get_task (self, self->n_chips, 0, 0);

  /* A task has at most three flows in a stage. */
  return 3 * n_tasks * self->stages->len <= SP_MAX_FLOWS
         || sp_past_limit (error, _ ("the flows are past the limit of %u"), SP_MAX_FLOWS);
}

static void
add_task (Builder *self, guint chip, SpStageKind crew, guint index)
{
  guint size = sp_crew_get_size (self->crews[crew]);
  SpSite site = sp_crew_get_site (self->crews[crew], index, self->chips[chip]);
  g_autoptr (GString) name = g_string_new (crew_names[crew]);

  if (size > 1)
    g_string_append_printf (name, "%u", index);
  if (self->n_chips > 1)
    g_string_append_printf (name, ".c%u", site.chip);

  SpTaskId task = sp_workload_draft_add_task (self->draft, name->str, NULL);

  sp_workload_draft_task (self->draft, task)->group
      = sp_workload_draft_intern (self->draft, crew_names[crew]);
  g_array_append_val (self->sites, site);
  for (guint32 phase = 0; phase < self->stages->len; phase++)
    {
      const SpDecodeStage *stage = get_stage (self, phase);

      if (stage->kind == crew)
        sp_workload_draft_add_step (self->draft, task,
                                    (SpTaskStep){ .name = stage->name,
                                                  .phase = phase,
                                                  .format = stage->format,
                                                  .flops = share (stage->flops, size, index),
                                                  .positions = stage->positions });
    }
}

/* Harvesting moves the sites of a chip, and so their ways. */
static void
choose_feeds (Builder *self, SpStageKind crew)
{
  const SpChip *chips = self->target->chips;
  guint size = sp_crew_get_size (self->crews[crew]);
  g_autofree SpFeed *feeds = NULL;

  self->feeds[crew] = g_new0 (SpFeed, (gsize) size * self->n_chips);
  for (guint i = 0; i < self->n_chips; i++)
    {
      if (i == 0 || chips[self->chips[i]].rows != chips[self->chips[i - 1]].rows
          || chips[self->chips[i]].columns != chips[self->chips[i - 1]].columns)
        {
          g_free (feeds);
          feeds = sp_seats_choose_feeds (self->seats, self->crews[crew], self->chips[i]);
        }
      memcpy (self->feeds[crew] + (gsize) i * size, feeds, size * sizeof (SpFeed));
    }
}

static void
add_flow (Builder *self, SpFlow flow, const SpEndpoint *to, guint n_to, const char *label)
{
  flow.messages = 1;
  if (flow.bytes > 0)
    sp_workload_draft_append_flow (self->draft, &flow, to, n_to,
                                   &(SpFlowDetail){ .label = sp_workload_draft_intern (self->draft, label) });
}

static void
multicast_input (Builder *self, guint32 phase, guint chip)
{
  const SpDecodeStage *stage = get_stage (self, phase);
  guint size = sp_crew_get_size (self->crews[stage->kind]);
  g_autofree SpEndpoint *crew = g_new (SpEndpoint, size);

  for (guint i = 0; i < size; i++)
    crew[i] = sp_endpoint_task (get_task (self, chip, stage->kind, i));

  add_flow (self,
            (SpFlow){ .from = sp_endpoint_task (get_task (self, chip, SP_STAGE_RESIDUAL, 0)),
                      .bytes = share (stage->input_bytes, 1, 0),
                      .phase = phase },
            crew, size, "input");
}

/* Every task of a matmul needs the whole input. Without multicast it is counted once, as a cache or a
 * broadcast would carry it. */
static void
add_work (Builder *self, guint32 phase, guint chip)
{
  const SpDecodeStage *stage = get_stage (self, phase);
  guint size = sp_crew_get_size (self->crews[stage->kind]);
  SpEndpoint residual = sp_endpoint_task (get_task (self, chip, SP_STAGE_RESIDUAL, 0));
  gboolean multicasts
      = stage->kind == SP_STAGE_MATMUL && self->target->transport == SP_INTERCONNECT_MULTICAST_RECT;
  guint8 last_noc = (guint8) (sp_target_n_nocs (self->target) - 1);

  if (multicasts)
    multicast_input (self, phase, chip);

  for (guint i = 0; i < size; i++)
    {
      SpEndpoint task = sp_endpoint_task (get_task (self, chip, stage->kind, i));
      const SpFeed *feed = &self->feeds[stage->kind][chip * size + i];

      if (!multicasts)
        add_flow (self,
                  (SpFlow){ .from = residual, .bytes = share (stage->input_bytes, size, i), .phase = phase },
                  &task, 1, "input");
      add_flow (self,
                (SpFlow){ .from = feed->memory,
                          .bytes = share (stage->read_bytes, size, i),
                          .phase = phase,
                          .noc = feed->noc },
                &task, 1, stage->label);
      add_flow (
          self,
          (SpFlow){
              .from = task, .bytes = share (stage->output_bytes, size, i), .phase = phase, .noc = last_noc },
          stage->is_for_host ? &feed->memory : &residual, 1, "output");
    }
}

static void
add_collectives (Builder *self, guint32 phase)
{
  const SpDecodeStage *stage = get_stage (self, phase);
  gboolean is_down = stage->kind == SP_STAGE_ALONG_COLUMNS;
  guint n_members = is_down                              ? self->shape->n_rows
                    : stage->kind == SP_STAGE_ALONG_ROWS ? self->shape->row_length
                                                         : self->n_chips;
  g_autofree SpTaskId *members = g_new (SpTaskId, n_members);

  for (guint line = 0; line * n_members < self->n_chips; line++)
    {
      g_autofree char *name = n_members < self->n_chips ? g_strdup_printf ("%s, %s %u", stage->name,
                                                                           is_down ? "column" : "row", line)
                                                        : g_strdup (stage->name);

      for (guint i = 0; i < n_members; i++)
        members[i] = get_task (self, is_down ? i * self->shape->row_length + line : line * n_members + i,
                               SP_STAGE_RESIDUAL, 0);

      SpCollective *collective = sp_workload_draft_add_collective (self->draft, name, members, n_members,
                                                                   share (stage->output_bytes, 1, 0));

      collective->kind = stage->collective;
      collective->phase = phase;
      collective->links = self->shape->n_rows > 1 ? CABLES_OF_SEVERAL_ROWS : CABLES_OF_ONE_ROW;
    }
}

static void
add_phase (Builder *self, guint32 phase)
{
  const SpDecodeStage *stage = get_stage (self, phase);
  SpPhaseNote *note = sp_workload_draft_note_phase (self->draft, phase);

  note->name = sp_workload_draft_intern (self->draft, stage->name);
  note->repeats = stage->repeats;
  note->operations = stage->operations;
  note->is_host = stage->kind == SP_STAGE_HOST;

  for (guint chip = 0; stage->kind < N_CREWS && chip < self->n_chips; chip++)
    add_work (self, phase, chip);
  if (stage->kind >= N_CREWS && !note->is_host)
    add_collectives (self, phase);
}

static void
add_rules (Builder *self)
{
  for (SpStageKind crew = 0; crew < N_CREWS; crew++)
    if (sp_crew_get_size (self->crews[crew]) > 1)
      sp_workload_draft_add_rule (self->draft, (SpRule){ SP_RULE_RECTANGLE, crew_names[crew] }, NULL, 0);

  if (self->target->stated.n_chips > 1)
    sp_workload_draft_add_rule (self->draft, (SpRule){ SP_RULE_STAY_ON_CHIP }, NULL, 0);
  if (self->n_chips > 1)
    sp_workload_draft_add_rule (self->draft, (SpRule){ SP_RULE_SAME_ON_EVERY_CHIP }, NULL, 0);
}

SpPlacement *
sp_decode_lay_out (const SpDecodeShape *shape, SpTarget *target, const SpChipId *chips, GError **error)
{
  guint n_chips = shape->row_length * shape->n_rows;
  g_auto (Builder) self = {
    shape,
    target,
    chips,
    n_chips,
    sp_decode_list_stages (shape),
    sp_seats_new (target, chips, n_chips),
    .draft = sp_workload_draft_new (),
    .sites = g_array_new (FALSE, FALSE, sizeof (SpSite)),
  };

  if (!seat_crews (&self, error) || !check_size (&self, error))
    return NULL;

  for (guint chip = 0; chip < n_chips; chip++)
    for (SpStageKind crew = 0; crew < N_CREWS; crew++)
      for (guint i = 0; i < sp_crew_get_size (self.crews[crew]); i++)
        add_task (&self, chip, crew, i);

  for (SpStageKind crew = 0; crew < N_CREWS; crew++)
    choose_feeds (&self, crew);
  for (guint32 phase = 0; phase < self.stages->len; phase++)
    add_phase (&self, phase);

  add_rules (&self);
  self.draft->decode = sp_decode_measure (shape);
  return sp_placement_new_for_draft (target, self.draft, (SpSite *) self.sites->data, NULL, error);
}
