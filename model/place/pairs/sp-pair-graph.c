#include "model/place/pairs/sp-pair-graph.h"

/* The workload is walked twice: to count each task's pairs, and then to fill them in. */
typedef struct
{
  SpPairGraph *graph;
  const SpTarget *target;
  const SpWorkload *workload;
  GHashTable *anchor_nodes; /* a packed SpLocation to its node */
  guint32 *ends;            /* where each task's next pair goes; NULL while counting */
  double adjacency_bytes;   /* added between tasks that are in error unless they are close */
  gboolean chains_multicasts;
} Builder;

static void
add_half (Builder *self, guint32 task, SpPair pair)
{
  if (task >= self->graph->n_tasks)
    return;

  if (self->ends == NULL)
    self->graph->starts[task + 1]++;
  else
    self->graph->pairs[self->ends[task]++] = pair;
}

static void
add_pair (Builder *self, guint32 from, guint32 to, double bytes, guint noc)
{
  gboolean is_reversed = noc == 1 && self->target->stated.routing == SP_ROUTING_DUAL_TORUS;
  float out = is_reversed ? 0 : (float) bytes;
  float in = is_reversed ? (float) bytes : 0;

  if (from == to || bytes <= 0)
    return;

  add_half (self, from, (SpPair){ to, out, in });
  add_half (self, to, (SpPair){ from, in, out });
}

static guint32
find_anchor (Builder *self, SpLocation location)
{
  gint64 key = (gint64) location.has_router << 48 | (gint64) location.chip << 32
               | (gint64) location.router.x << 16 | location.router.y;
  gpointer node;

  if (!g_hash_table_lookup_extended (self->anchor_nodes, &key, NULL, &node))
    {
      node = GUINT_TO_POINTER (self->graph->n_tasks + self->graph->anchors->len);
      g_hash_table_insert (self->anchor_nodes, g_memdup2 (&key, sizeof key), node);
      g_array_append_val (self->graph->anchors, location);
    }

  return GPOINTER_TO_UINT (node);
}

/* Of an endpoint that is all banks, this gives bank number @part. */
static guint32
find_node (Builder *self, SpEndpoint end, guint part)
{
  const SpTarget *target = self->target;
  SpLocation location = { .chip = end.chip, .has_router = TRUE };

  if (end.kind == SP_ENDPOINT_TASK)
    return end.index;

  if (end.kind == SP_ENDPOINT_TILE)
    location.router = g_array_index (target->stated.tiles[end.port], SpRouter, end.index);
  else
    {
      const SpBank *bank
          = &g_array_index (target->stated.banks, SpBank, end.index == SP_ALL_BANKS ? part : end.index);

      location.has_router = bank->n_ports > 0;
      if (location.has_router)
        location.router = g_array_index (target->stated.bank_ports, SpRouter, bank->first_port + end.port);
    }

  return find_anchor (self, location);
}

static gboolean
is_interleaved (SpEndpoint end)
{
  return end.kind == SP_ENDPOINT_MEMORY && end.index == SP_ALL_BANKS;
}

static gboolean
is_nowhere (const Builder *self, SpEndpoint end)
{
  return end.kind == SP_ENDPOINT_MEMORY && (end.chip == SP_LOCAL_CHIP || self->target->stated.n_chips == 1)
         && (self->target->stated.bank_ports->len == 0 || !sp_target_is_routed (self->target));
}

static void
add_transfer (Builder *self, SpEndpoint from, SpEndpoint to, double bytes, guint noc)
{
  guint n_parts = is_interleaved (from) || is_interleaved (to) ? self->target->stated.banks->len : 1;

  if (is_nowhere (self, from) || is_nowhere (self, to))
    return;
  if (from.kind == SP_ENDPOINT_TASK && to.kind == SP_ENDPOINT_TASK)
    bytes += self->adjacency_bytes;

  for (guint part = 0; part < n_parts; part++)
    {
      guint32 source = find_node (self, from, part);

      add_pair (self, source, find_node (self, to, part), bytes / n_parts, noc);
    }
}

/* A multicast loads each link once, much as a chain through its destinations would. */
static void
add_flow (Builder *self, const SpFlow *flow)
{
  const SpEndpoint *to = sp_workload_destinations (self->workload, flow);

  for (guint i = 0; i < flow->n_destinations; i++)
    add_transfer (self, self->chains_multicasts && i > 0 ? to[i - 1] : flow->from, to[i],
                  (double) flow->bytes, flow->noc);

  if (flow->n_destinations > 1 || sp_workload_detail (self->workload, flow)->n_legs > 0
      || (flow->noc == 1 && self->target->stated.n_chips > 1))
    self->graph->is_exact = FALSE;
}

/* A chain keeps the members together, which is all that a collective asks. */
static void
add_collective (Builder *self, const SpCollective *collective)
{
  const SpTaskId *members = sp_workload_members (self->workload, collective->members);
  double bytes = (double) MAX (collective->bytes, 1) / MAX (collective->members.count, 1);

  for (guint i = 1; i < collective->members.count; i++)
    add_pair (self, members[i - 1], members[i], bytes, 0);

  self->graph->is_exact = FALSE;
}

static void
add_workload (Builder *self)
{
  for (guint i = 0; i < self->workload->stated.flows->len; i++)
    add_flow (self, sp_workload_flow (self->workload, i));
  for (guint i = 0; i < self->workload->stated.collectives->len; i++)
    add_collective (self, &g_array_index (self->workload->stated.collectives, SpCollective, i));
}

static void
merge_repeats (SpPairGraph *self)
{
  /* One past where each node's latest pair was put. */
  g_autofree guint32 *latest = g_new0 (guint32, self->n_tasks + self->anchors->len);
  guint32 n_kept = 0;
  guint32 next = 0;

  for (SpTaskId task = 0; task < self->n_tasks; task++)
    {
      self->starts[task] = n_kept;
      for (; next < self->starts[task + 1]; next++)
        {
          SpPair pair = self->pairs[next];

          if (latest[pair.node] > self->starts[task])
            {
              self->pairs[latest[pair.node] - 1].out += pair.out;
              self->pairs[latest[pair.node] - 1].in += pair.in;
            }
          else
            {
              self->pairs[n_kept++] = pair;
              latest[pair.node] = n_kept;
            }
        }
    }

  self->starts[self->n_tasks] = n_kept;
  self->pairs = g_renew (SpPair, self->pairs, n_kept);
}

static double
find_adjacency_bytes (const SpPlacement *placement)
{
  SpInterconnect transport = sp_target_get_transport (placement->target);
  guint64 most = 1;

  if (transport != 0 && transport != SP_INTERCONNECT_NEAREST_NEIGHBOUR)
    return 0;

  for (guint i = 0; i < placement->workload->stated.flows->len; i++)
    most = MAX (most, sp_workload_flow (placement->workload, i)->bytes);

  return 4 * (double) most;
}

SpPairGraph *
sp_pair_graph_new (const SpPlacement *placement, gboolean is_stencil)
{
  SpPairGraph *self = g_new0 (SpPairGraph, 1);
  g_autoptr (GHashTable) anchor_nodes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autofree guint32 *ends = NULL;
  Builder builder = { self, placement->target, placement->workload, anchor_nodes };

  self->n_tasks = placement->n_tasks;
  self->anchors = g_array_new (FALSE, FALSE, sizeof (SpLocation));
  self->starts = g_new0 (guint32, self->n_tasks + 1);
  self->is_exact = sp_target_get_transport (placement->target) == SP_INTERCONNECT_MULTICAST_RECT;

  builder.chains_multicasts
      = !is_stencil && sp_target_get_transport (placement->target) == SP_INTERCONNECT_MULTICAST_RECT;
  builder.adjacency_bytes = find_adjacency_bytes (placement);
  add_workload (&builder);
  for (SpTaskId task = 0; task < self->n_tasks; task++)
    self->starts[task + 1] += self->starts[task];

  self->pairs = g_new0 (SpPair, self->starts[self->n_tasks] + 1);
  ends = g_memdup2 (self->starts, (self->n_tasks + 1) * sizeof (guint32));
  builder.ends = ends;
  add_workload (&builder);
  merge_repeats (self);

  return self;
}

void
sp_pair_graph_free (SpPairGraph *self)
{
  g_array_unref (self->anchors);
  g_free (self->starts);
  g_free (self->pairs);
  g_free (self);
}
