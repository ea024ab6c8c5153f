/* A sequence is folded with mix(). A set is the sum of its members' digests, which ignores their order. */
#include "model/document/sp-fingerprint.h"

#define MIX(digest, ...)                                                                                     \
  mix_all ((digest), (const guint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ })))

/* The finaliser of SplitMix64. */
static guint64
mix (guint64 digest, guint64 value)
{
  guint64 bits = (digest + 1) * 0x9e3779b97f4a7c15U + value;

  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

static guint64
mix_all (guint64 digest, const guint64 *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    digest = mix (digest, values[i]);
  return digest;
}

static guint64
of_text (const char *text)
{
  guint64 digest = 0;

  for (const char *c = text; c != NULL && *c != '\0'; c++)
    digest = mix (digest, (guchar) *c);
  return digest;
}

static guint64
of_real (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

static guint64
of_router (SpRouter router)
{
  return (guint64) router.x << 16 | router.y;
}

static guint64
of_routers (const GArray *routers)
{
  guint64 digest = routers->len;

  for (guint i = 0; i < routers->len; i++)
    digest = mix (digest, of_router (g_array_index (routers, SpRouter, i)));
  return digest;
}

static guint64
of_sites (const SpTarget *target)
{
  guint64 digest = 0;

  for (guint i = 0; i < sp_target_n_site_indices (target); i++)
    {
      SpSite site = sp_target_site_at (target, i);

      if (sp_target_has_site (target, site))
        digest = MIX (digest, sp_site_key (site), of_router (sp_target_router_of (target, site)),
                      target->is_reserved[i]);
    }
  return digest;
}

static guint64
of_memories (const SpTarget *target)
{
  guint64 digest = of_routers (target->stated.bank_ports);

  for (guint i = 0; i < target->stated.banks->len; i++)
    {
      const SpBank *bank = &g_array_index (target->stated.banks, SpBank, i);

      digest = MIX (digest, bank->n_ports, of_real (bank->bytes_per_cycle));
    }
  return digest;
}

static guint64
of_chip_links (const SpTarget *target)
{
  guint64 digest = 0;

  for (guint i = 0; i < target->stated.chip_links->len; i++)
    {
      const SpChipLink *link = &g_array_index (target->stated.chip_links, SpChipLink, i);

      digest = MIX (digest, link->chips[0], link->chips[1], of_real (link->bytes_per_cycle),
                    of_real (link->latency_cycles));
      if (link->has_ports)
        digest = MIX (digest, of_router (link->ports[0]), of_router (link->ports[1]));
    }
  return digest;
}

/* Rates are all doubles, with no padding between them. */
static guint64
of_rates (const SpRates *rates)
{
  guint64 words[sizeof (SpRates) / sizeof (guint64)];

  memcpy (words, rates, sizeof words);
  return mix_all (0, words, G_N_ELEMENTS (words));
}

guint64
sp_fingerprint_target (const SpTarget *target)
{
  guint64 digest = MIX (0, target->stated.n_chips, target->stated.grid_width, target->stated.grid_height,
                        target->stated.routing, target->stated.interconnect, target->stated.network,
                        target->stated.tasks_per_site, target->stated.site_memory_bytes);

  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    digest = mix (digest, of_routers (target->stated.tiles[kind]));

  return MIX (digest, of_sites (target), of_memories (target), of_chip_links (target),
              of_rates (&target->stated.rates));
}

/* From here on, @names has the digest of each task's name, which stands for the task. */
static guint64
of_endpoint (SpEndpoint endpoint, const guint64 *names)
{
  if (endpoint.kind == SP_ENDPOINT_TASK)
    return names[endpoint.index];

  return MIX (0, endpoint.kind, endpoint.index, endpoint.port, endpoint.chip);
}

static guint64
of_flow (const SpWorkload *workload, const SpFlow *flow, const guint64 *names)
{
  const SpEndpoint *to = sp_workload_destinations (workload, flow);
  const SpFlowDetail *detail = sp_workload_detail (workload, flow);
  guint64 digest = of_endpoint (flow->from, names);

  for (guint i = 0; i < flow->n_destinations; i++)
    digest = mix (digest, of_endpoint (to[i], names));

  return MIX (digest, flow->bytes, flow->messages, flow->phase, flow->noc, of_text (detail->stream),
              detail->batch, detail->first_call, detail->last_call);
}

static guint64
of_members (const SpWorkload *workload, SpMembers members, const guint64 *names)
{
  guint64 digest = members.count;

  for (guint i = 0; i < members.count; i++)
    digest = mix (digest, names[sp_workload_members (workload, members)[i]]);
  return digest;
}

guint64
sp_fingerprint_workload (const SpWorkload *workload)
{
  g_autofree guint64 *names = g_new0 (guint64, workload->stated.tasks->len + 1);
  guint64 sum = 0;

  for (SpTaskId id = 0; id < workload->stated.tasks->len; id++)
    {
      const SpTask *task = sp_workload_task (workload, id);

      names[id] = of_text (task->name);
      sum += MIX (names[id], of_text (task->group), task->memory_bytes, task->compute_cycles);
    }

  for (guint i = 0; i < workload->n_stated_flows; i++)
    sum += of_flow (workload, sp_workload_flow (workload, i), names);

  for (guint i = 0; i < workload->stated.collectives->len; i++)
    {
      const SpCollective *collective = &g_array_index (workload->stated.collectives, SpCollective, i);

      sum += mix (of_members (workload, collective->members, names), collective->bytes);
    }

  for (guint i = 0; i < workload->stated.matmuls->len; i++)
    {
      const SpMatmul *matmul = &g_array_index (workload->stated.matmuls, SpMatmul, i);

      sum += MIX (of_members (workload, matmul->tasks, names), matmul->mt, matmul->nt, matmul->kt,
                  matmul->tile_bytes, matmul->grid_x, matmul->sharing);
    }
  return sum;
}
