/* Turns a recording's routers into tasks, memories and tiles, and its transfers into flows. */
#include "model/formats/tenstorrent/recording/sp-recording.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/constraints/sp-rules.h"
#include "model/formats/tenstorrent/descriptors/sp-architecture.h"
#include "model/include/sp-error.h"

typedef enum
{
  ROLE_READS = 1 << 0,
  ROLE_WRITES = 1 << 1,
  ROLE_IS_READ = 1 << 2,
  ROLE_IS_WRITTEN = 1 << 3,
} Role;

typedef struct
{
  SpRecording *recording;
  SpTarget *target;
  gboolean on_first_chip;
  SpChipId recorded_chip; /* if on_first_chip */
  SpWorkloadDraft *draft;
  guint8 *roles; /* both by site index */
  SpTaskId *tasks;
  GArray *sites;

  /* The ends of the transfer in hand. A task's endpoint holds its site index until the tasks are made. */
  SpEndpoint issuer;
  GArray *remotes;
} Builder;

static void
builder_clear (Builder *self)
{
  sp_workload_draft_free (self->draft);
  g_free (self->roles);
  g_free (self->tasks);
  g_array_unref (self->sites);
  g_array_unref (self->remotes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static gboolean
has_line (const GArray *lines, guint16 line)
{
  for (guint i = 0; i < lines->len; i++)
    if (g_array_index (lines, guint16, i) == line)
      return TRUE;

  return FALSE;
}

static gboolean
check_on_grid (const SpTarget *target, SpRouter router, GError **error)
{
  if (router.x < target->stated.grid_width && router.y < target->stated.grid_height)
    return TRUE;

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
               _ ("router %u-%u is outside the %u × %u grid of the target “%s”; choose the target that "
                  "recorded this file"),
               router.x, router.y, target->stated.grid_width, target->stated.grid_height,
               target->stated.name);
  return FALSE;
}

/* FALSE with no error if the router holds nothing. */
static gboolean
find_endpoint (const Builder *self, SpChipId chip, SpRouter router, SpEndpoint *endpoint, GError **error)
{
  const SpTarget *target = self->target;
  SpSite site;
  SpTileKind kind;
  guint index;
  guint port;

  if (!check_on_grid (target, router, error))
    return FALSE;

  if (sp_target_find_site (target, chip, router, &site))
    *endpoint = sp_endpoint_task (sp_target_site_index (target, site));
  else if (sp_target_find_bank (target, router, &index, &port))
    *endpoint = sp_endpoint_memory (index, (guint8) port, chip);
  else if (sp_target_find_tile (target, router, &kind, &index))
    *endpoint = (SpEndpoint){ .kind = SP_ENDPOINT_TILE, .index = index, .port = (guint8) kind, .chip = chip };
  else
    {
      if (has_line (target->stated.columns, router.x) && has_line (target->stated.rows, router.y))
        g_set_error (
            error, SP_ERROR, SP_ERROR_INVALID,
            _ ("the worker at %u-%u on chip %u is used, but the target “%s” has harvested its row or "
               "column; open the file on the machine that recorded it, or with no target, and then change "
               "the target"),
            router.x, router.y, chip, target->stated.name);
      return FALSE;
    }

  return TRUE;
}

/* Only workers receive a multicast, and its sender only if it is the one receiver. */
static gboolean
find_receivers (Builder *self, const SpTransfer *transfer, SpChipId chip, GError **error)
{
  const SpTarget *target = self->target;
  guint width
      = (transfer->remote_end.x + target->stated.grid_width - transfer->remote.x) % target->stated.grid_width
        + 1;
  guint height = (transfer->remote_end.y + target->stated.grid_height - transfer->remote.y)
                     % target->stated.grid_height
                 + 1;

  if (!check_on_grid (target, transfer->remote, error)
      || !check_on_grid (target, transfer->remote_end, error))
    return FALSE;

  for (guint i = 0; i < width * height; i++)
    {
      SpRouter router = { (guint16) ((transfer->remote.x + i % width) % target->stated.grid_width),
                          (guint16) ((transfer->remote.y + i / width) % target->stated.grid_height) };
      gboolean is_sender
          = transfer->remote_chip == transfer->issuer.chip && sp_router_equal (router, transfer->issuer.core);
      SpSite site;

      if (sp_target_find_site (target, chip, router, &site) && (!is_sender || width * height == 1))
        {
          SpEndpoint receiver = sp_endpoint_task (sp_target_site_index (target, site));

          g_array_append_val (self->remotes, receiver);
        }
    }

  return self->remotes->len > 0;
}

static gboolean
add_remote (Builder *self, SpChipId chip, SpRouter router, GError **error)
{
  SpEndpoint remote;

  if (!find_endpoint (self, chip, router, &remote, error))
    return FALSE;

  g_array_append_val (self->remotes, remote);
  return self->issuer.kind != SP_ENDPOINT_MEMORY || remote.kind != SP_ENDPOINT_MEMORY;
}

/* FALSE with no error if no flow can stand for the transfer. */
static gboolean
find_ends (Builder *self, const SpTransfer *transfer, GError **error)
{
  SpChipId chip = self->on_first_chip ? 0 : transfer->issuer.chip;
  SpChipId remote_chip = self->on_first_chip ? 0 : transfer->remote_chip;

  g_array_set_size (self->remotes, 0);
  if (!find_endpoint (self, chip, transfer->issuer.core, &self->issuer, error))
    return FALSE;
  if (transfer->kind == SP_TRANSFER_MULTICAST)
    return find_receivers (self, transfer, remote_chip, error);
  if (transfer->legs == NULL)
    return add_remote (self, remote_chip, transfer->remote, error);

  for (guint i = 0; i < transfer->legs->len; i++)
    {
      const SpLeg *leg = &g_array_index (transfer->legs, SpLeg, i);

      if (leg->is_last && !add_remote (self, leg->chip, transfer->remote, error))
        return FALSE;
    }

  return TRUE;
}

static void
give_role (Builder *self, SpEndpoint endpoint, Role role)
{
  if (endpoint.kind == SP_ENDPOINT_TASK)
    self->roles[endpoint.index] |= (guint8) role;
}

static gboolean
find_roles (Builder *self, GError **error)
{
  guint64 n_unplaced = 0;
  gsize n_destinations = 0;

  for (guint i = 0; i < self->recording->transfers->len; i++)
    {
      const SpTransfer *transfer = self->recording->transfers->pdata[i];
      gboolean is_read = transfer->kind == SP_TRANSFER_READ;
      GError *fault = NULL;

      if (find_ends (self, transfer, &fault))
        {
          give_role (self, self->issuer, is_read ? ROLE_READS : ROLE_WRITES);
          for (guint j = 0; j < self->remotes->len; j++)
            give_role (self, g_array_index (self->remotes, SpEndpoint, j),
                       is_read ? ROLE_IS_READ : ROLE_IS_WRITTEN);
          n_destinations += transfer->legs != NULL ? transfer->legs->len : self->remotes->len;
        }
      else
        n_unplaced += transfer->messages;

      if (fault == NULL && n_destinations > SP_MAX_DESTINATIONS)
        fault = g_error_new (SP_ERROR, SP_ERROR_LIMIT, _ ("the transfers have more than %d destinations"),
                             SP_MAX_DESTINATIONS);
      if (fault != NULL)
        {
          g_propagate_error (error, fault);
          return FALSE;
        }
    }

  if (n_unplaced > 0)
    sp_recording_report_lost (self->recording, n_unplaced, "NoC",
                              _ ("the target has nothing at one end, or memory at both"));
  return TRUE;
}

/* A task that issues transfers is grouped by those alone, so that a kernel's cores stay in one group. */
static const char *
name_group (Role role)
{
  static const char *const active[] = { NULL, "readers", "writers", "readers and writers" };
  static const char *const passive[] = { NULL, "sources", "receivers", "sources and receivers" };
  Role issued = role & (ROLE_READS | ROLE_WRITES);

  return issued != 0 ? active[issued] : passive[role / ROLE_IS_READ];
}

/* Chip by chip and row by row, which is the order of a sharded tensor. */
static gboolean
add_tasks (Builder *self, GError **error)
{
  for (guint i = 0; i < sp_target_n_site_indices (self->target); i++)
    if (self->roles[i] != 0)
      {
        SpSite site = sp_target_site_at (self->target, i);
        SpRouter router = sp_target_router_of (self->target, site);
        g_autofree char *name = g_strdup_printf (
            "c%u:%u-%u", self->on_first_chip ? self->recorded_chip : site.chip, router.x, router.y);

        self->tasks[i] = sp_workload_draft_add_task (self->draft, name, error);
        if (self->tasks[i] == SP_NO_TASK)
          return FALSE;

        sp_workload_draft_task (self->draft, self->tasks[i])->group
            = sp_workload_draft_intern (self->draft, name_group (self->roles[i]));
        g_array_append_val (self->sites, site);
      }

  return TRUE;
}

static void
name_task (const Builder *self, SpEndpoint *endpoint)
{
  if (endpoint->kind == SP_ENDPOINT_TASK)
    endpoint->index = self->tasks[endpoint->index];
}

/* How many legs at the start of the way at @first an earlier way has too. */
static guint
count_shared_legs (const SpLeg *legs, guint first)
{
  guint most = 0;

  for (guint start = 0; start < first; start++)
    for (guint n = 0; (start == 0 || legs[start - 1].is_last) && !legs[start + n].is_last
                      && sp_leg_equal (&legs[start + n], &legs[first + n]);
         n++)
      most = MAX (most, n + 1);

  return most;
}

/* Only tasks can be the several destinations of one flow. Other ends get a flow each, and of these the first
 * to take a leg loads it. */
static void
add_flow_for_each_way (Builder *self, const SpFlow *flow, const SpFlowDetail *all)
{
  SpLeg *legs = &g_array_index (self->draft->legs, SpLeg, all->first_leg);
  guint end = all->n_legs;
  g_autofree SpFlowDetail *details = g_new (SpFlowDetail, self->remotes->len);

  /* Backwards, so that ways are compared before they are marked. */
  for (guint way = self->remotes->len; way-- > 0;)
    {
      guint first = end - 1;

      while (first > 0 && !legs[first - 1].is_last)
        first--;
      for (guint i = count_shared_legs (legs, first); i > 0; i--)
        legs[first + i - 1].is_shared = TRUE;

      details[way] = *all;
      details[way].first_leg += first;
      details[way].n_legs = end - first;
      end = first;
    }

  for (guint way = 0; way < self->remotes->len; way++)
    sp_workload_draft_append_flow (self->draft, flow, &g_array_index (self->remotes, SpEndpoint, way), 1,
                                   &details[way]);
}

static void
add_flow (Builder *self, const SpTransfer *transfer)
{
  SpEndpoint *remotes = &g_array_index (self->remotes, SpEndpoint, 0);
  gboolean is_read = transfer->kind == SP_TRANSFER_READ;
  SpFlow flow = {
    .bytes = transfer->bytes,
    .messages = transfer->messages,
    .noc = transfer->noc,
    .recorded_on_chip = transfer->remote_chip == transfer->issuer.chip && transfer->legs == NULL,
    .is_read = is_read && remotes[0].kind == SP_ENDPOINT_TASK && self->issuer.kind == SP_ENDPOINT_TASK,
  };
  SpFlowDetail detail = {
    .stream = sp_workload_draft_intern (self->draft, transfer->issuer.processor),
    .is_ordered = self->recording->is_ordered,
    .batch = transfer->batch,
    .first_call = transfer->first_call,
    .last_call = transfer->last_call,
  };

  if (transfer->legs != NULL)
    {
      detail.first_leg = self->draft->legs->len;
      detail.n_legs = transfer->legs->len;
      g_array_append_vals (self->draft->legs, transfer->legs->data, transfer->legs->len);
    }

  name_task (self, &self->issuer);
  for (guint i = 0; i < self->remotes->len; i++)
    name_task (self, &remotes[i]);

  flow.from = is_read ? remotes[0] : self->issuer;
  if (self->remotes->len > 1 && remotes[0].kind != SP_ENDPOINT_TASK)
    add_flow_for_each_way (self, &flow, &detail);
  else
    sp_workload_draft_append_flow (self->draft, &flow, is_read ? &self->issuer : remotes, self->remotes->len,
                                   detail.is_ordered || detail.n_legs > 0 ? &detail : NULL);
}

static void
add_batch (Builder *self, const SpIssuedBatch *issued)
{
  SpBatch batch = issued->times;
  SpEndpoint issuer;

  if (!find_endpoint (self, self->on_first_chip ? 0 : issued->issuer.chip, issued->issuer.core, &issuer, NULL)
      || issuer.kind != SP_ENDPOINT_TASK || issuer.index >= sp_target_n_site_indices (self->target)
      || self->roles[issuer.index] == 0)
    return;

  batch.task = self->tasks[issuer.index];
  batch.stream = sp_workload_draft_intern (self->draft, issued->issuer.processor);
  g_array_append_val (self->draft->batches, batch);
}

static void
report_capped_sizes (SpRecording *self)
{
  if (self->n_capped == 0 || self->has_larger_size)
    return;

  self->is_lower_bound = TRUE;
  sp_recording_report (self,
                       g_dngettext (GETTEXT_PACKAGE,
                                    "%llu transfer has the largest size that the profiler records, %d bytes, "
                                    "and may have been larger. The figures are a lower bound.",
                                    "%llu transfers have the largest size that the profiler records, %d "
                                    "bytes, and may have been larger. The figures are a lower bound.",
                                    self->n_capped),
                       (unsigned long long) self->n_capped, SP_CAPPED_BYTES);
}

SpDocument *
sp_recording_to_document (SpRecording *self, SpTarget *target, gboolean on_first_chip, GError **error)
{
  g_auto (Builder) builder = {
    .recording = self,
    .target = target,
    .on_first_chip = on_first_chip,
    .recorded_chip = self->transfers->len > 0 ? ((SpTransfer *) self->transfers->pdata[0])->issuer.chip : 0,
    .draft = sp_workload_draft_new (),
    .roles = g_new0 (guint8, sp_target_n_site_indices (target)),
    .tasks = g_new0 (SpTaskId, sp_target_n_site_indices (target)),
    .sites = g_array_new (FALSE, FALSE, sizeof (SpSite)),
    .remotes = g_array_new (FALSE, FALSE, sizeof (SpEndpoint)),
  };
  g_autoptr (SpPlacement) placement = NULL;
  SpDocument *document;
  SpDocumentInfo *info;

  if (!find_roles (&builder, error) || !add_tasks (&builder, error))
    return NULL;

  for (guint i = 0; i < self->transfers->len; i++)
    if (find_ends (&builder, self->transfers->pdata[i], NULL))
      add_flow (&builder, self->transfers->pdata[i]);

  for (guint i = 0; i < self->batches->len; i++)
    add_batch (&builder, &g_array_index (self->batches, SpIssuedBatch, i));

  report_capped_sizes (self);
  sp_rules_imply (builder.draft, (SpSite *) builder.sites->data);
  builder.draft->is_lower_bound = self->is_lower_bound;
  placement = sp_placement_new_for_draft (target, builder.draft, (SpSite *) builder.sites->data, NULL, error);
  if (placement == NULL)
    return NULL;

  document = sp_document_new_for_placement (placement, NULL);
  info = sp_document_get_info (document);
  info->kind = SP_SOURCE_TRACE;
  g_ptr_array_add (info->assumptions, sp_architecture_state_harvesting (target));
  for (guint i = 0; i < self->notices->len; i++)
    g_ptr_array_add (info->notices, g_strdup (self->notices->pdata[i]));

  return document;
}
