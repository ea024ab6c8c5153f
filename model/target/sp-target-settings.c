#include "model/target/sp-target-settings.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-limits.h"
#include "model/include/sp-error.h"
#include "model/target/sp-target-edit.h"

#define MAX_PARALLEL_CABLES 64

static double
get_chips (const SpSetting *self, const SpTarget *target)
{
  return target->stated.n_chips;
}

static gboolean
set_chips (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  return sp_target_draft_set_n_chips (draft, (guint) value, error);
}

static double
get_topology (const SpSetting *self, const SpTarget *target)
{
  return target->stated.n_chips > 1 ? (double) sp_wiring_guess (&target->stated).topology : NAN;
}

static gboolean
is_in_rows (SpTopology topology)
{
  return topology == SP_TOPOLOGY_GRID || topology == SP_TOPOLOGY_TORUS;
}

static gboolean
is_in_line (SpTopology topology)
{
  return topology == SP_TOPOLOGY_LINE || topology == SP_TOPOLOGY_RING;
}

static gboolean
set_topology (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  SpTopology present = sp_wiring_guess (draft).topology;
  SpWiring wiring = { (SpTopology) value, draft->n_chips, 0 };

  if (wiring.topology == SP_TOPOLOGY_OTHER)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                           _ ("Other topologies come from a target file or a cluster descriptor."));
      return FALSE;
    }

  /* These differ only by the cables that wrap round. */
  if ((is_in_rows (present) && is_in_rows (wiring.topology))
      || (is_in_line (present) && is_in_line (wiring.topology)))
    {
      sp_wiring_adjust (draft, wiring.n_chips, wiring.topology);
      return TRUE;
    }

  wiring.columns = is_in_rows (wiring.topology) ? sp_wiring_count_columns (wiring) : 0;
  return sp_target_draft_set_wiring (draft, wiring, error);
}

static double
get_columns (const SpSetting *self, const SpTarget *target)
{
  SpWiring wiring = sp_wiring_guess (&target->stated);

  return wiring.n_chips > 1 && (is_in_rows (wiring.topology) || is_in_line (wiring.topology))
             ? (double) sp_wiring_count_columns (wiring)
             : NAN;
}

/* A line is a grid of one row, and a ring such a torus. */
static gboolean
set_columns (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  SpTopology present = sp_wiring_guess (draft).topology;
  gboolean wraps = present == SP_TOPOLOGY_RING || present == SP_TOPOLOGY_TORUS;

  if (value > draft->n_chips)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                           _ ("A row cannot have more chips than the machine."));
      return FALSE;
    }

  return sp_target_draft_set_wiring (
      draft, (SpWiring){ wraps ? SP_TOPOLOGY_TORUS : SP_TOPOLOGY_GRID, draft->n_chips, (guint) value },
      error);
}

static double
get_parallel (const SpSetting *self, const SpTarget *target)
{
  return target->stated.chip_links->len > 0 ? (double) sp_wiring_count_parallel (&target->stated) : NAN;
}

static gboolean
set_parallel (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  sp_wiring_set_parallel (draft, (guint) value);
  return TRUE;
}

static double
get_whole (const SpSetting *self, const SpTarget *target)
{
  return G_STRUCT_MEMBER (guint, &target->stated, self->field);
}

static gboolean
set_whole (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  G_STRUCT_MEMBER (guint, draft, self->field) = (guint) value;
  return TRUE;
}

static double
get_between_chips (const SpSetting *self, const SpTarget *target)
{
  return target->stated.n_chips > 1 ? get_whole (self, target) : NAN;
}

static double
get_width (const SpSetting *self, const SpTarget *target)
{
  return target->mesh_width;
}

static gboolean
set_width (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  return sp_target_draft_set_width (draft, (guint) value, error);
}

static double
get_height (const SpSetting *self, const SpTarget *target)
{
  return target->mesh_height;
}

static gboolean
set_height (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  return sp_target_draft_set_height (draft, (guint) value, error);
}

static double
get_site_memory (const SpSetting *self, const SpTarget *target)
{
  return (double) target->stated.site_memory_bytes / 1024;
}

static gboolean
set_site_memory (const SpSetting *self,
                 const SpTarget *old,
                 SpTargetDraft *draft,
                 double value,
                 GError **error)
{
  draft->site_memory_bytes = (guint64) round (value * 1024);
  return TRUE;
}

static double
get_ethernet_dispatch (const SpSetting *self, const SpTarget *target)
{
  SpEthernetDispatch mode = target->stated.ethernet_dispatch;

  return mode == SP_ETHERNET_DISPATCH_NEVER ? NAN : (double) (mode == SP_ETHERNET_DISPATCH_ON);
}

static gboolean
set_ethernet_dispatch (const SpSetting *self,
                       const SpTarget *old,
                       SpTargetDraft *draft,
                       double value,
                       GError **error)
{
  draft->ethernet_dispatch = value > 0 ? SP_ETHERNET_DISPATCH_ON : SP_ETHERNET_DISPATCH_OFF;

  /* It is the same machine, opened in another way. */
  memcpy (draft->accuracy, old->stated.accuracy, sizeof draft->accuracy);
  return TRUE;
}

static double
get_interconnect (const SpSetting *self, const SpTarget *target)
{
  return (target->stated.interconnect & self->field) != 0;
}

static gboolean
set_interconnect (const SpSetting *self,
                  const SpTarget *old,
                  SpTargetDraft *draft,
                  double value,
                  GError **error)
{
  SpInterconnect flag = (SpInterconnect) self->field;

  draft->interconnect = value > 0 ? draft->interconnect | flag : draft->interconnect & ~flag;
  return TRUE;
}

static double
get_rate (const SpSetting *self, const SpTarget *target)
{
  return G_STRUCT_MEMBER (double, &target->stated.rates, self->field);
}

static gboolean
set_rate (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  G_STRUCT_MEMBER (double, &draft->rates, self->field) = value;
  return TRUE;
}

static double
get_bank_rate (const SpSetting *self, const SpTarget *target)
{
  return g_array_index (target->stated.banks, SpBank, 0).bytes_per_cycle;
}

static gboolean
set_bank_rate (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  for (guint i = 0; i < draft->banks->len; i++)
    if (g_array_index (draft->banks, SpBank, i).bytes_per_cycle == get_bank_rate (self, old))
      g_array_index (draft->banks, SpBank, i).bytes_per_cycle = value;

  return TRUE;
}

static double
get_cable (const SpSetting *self, const SpTarget *target)
{
  return target->stated.chip_links->len > 0
             ? G_STRUCT_MEMBER (double, target->stated.chip_links->data, self->field)
             : NAN;
}

static gboolean
set_cable (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error)
{
  for (guint i = 0; i < draft->chip_links->len; i++)
    {
      double *figure
          = &G_STRUCT_MEMBER (double, &g_array_index (draft->chip_links, SpChipLink, i), self->field);

      if (*figure == get_cable (self, old))
        *figure = value;
    }

  return TRUE;
}

static const char *const networks[] = { N_ ("Mesh"), N_ ("Tree"), NULL };

static const char *const chip_routings[] = { N_ ("One path"), N_ ("By dimension"), N_ ("Balanced"), NULL };
static const char *const chip_multicasts[] = { N_ ("A copy each"), N_ ("Passed on"), NULL };

G_STATIC_ASSERT (sizeof (SpChipRouting) == sizeof (guint));
G_STATIC_ASSERT (sizeof (SpNetwork) == sizeof (guint));

#define WHOLE(max) SP_SETTING_WHOLE, 1, (max), NULL
#define REAL SP_SETTING_REAL, 0, 1e12, NULL
#define CHOICE(choices) SP_SETTING_CHOICE, 0, 0, (choices)
#define INTERCONNECT(bit) SP_SETTING_FLAG, 0, 1, NULL, get_interconnect, set_interconnect, (bit)
#define RATE(member) REAL, get_rate, set_rate, offsetof (SpRates, member)
#define CABLE(member) REAL, get_cable, set_cable, offsetof (SpChipLink, member)

/* In the order shown. Interconnects go by their names in files, and in the order in which data prefers them.
 */
const SpSetting sp_settings[] = {
  { N_ ("Machine"), N_ ("Chips"), NULL, WHOLE (SP_MAX_CHIPS), get_chips, set_chips },
  { NULL, N_ ("Topology"), N_ ("How the chips are linked"), CHOICE (sp_topology_names), get_topology,
    set_topology },
  { NULL, N_ ("Chips in a row"), N_ ("A change lays all cables anew"), WHOLE (SP_MAX_CHIPS), get_columns,
    set_columns },
  { NULL, N_ ("Parallel cables"),
    N_ ("Between the first linked pair. A change applies to all pairs that have as many."),
    WHOLE (MAX_PARALLEL_CABLES), get_parallel, set_parallel },
  { NULL, N_ ("Routing"),
    N_ ("Between chips: one shortest path; north or south and then east or west; or split over all shortest "
        "paths"),
    CHOICE (chip_routings), get_between_chips, set_whole, offsetof (SpTargetDraft, chip_routing) },
  { NULL, N_ ("Multicast"),
    N_ ("Whether a flow to several chips sends each a copy, or crosses each cable once"),
    CHOICE (chip_multicasts), get_between_chips, set_whole, offsetof (SpTargetDraft, chip_multicast) },

  { N_ ("Each Chip"), N_ ("Mesh width"), NULL, WHOLE (G_MAXUINT16), get_width, set_width },
  { NULL, N_ ("Mesh height"), NULL, WHOLE (G_MAXUINT16), get_height, set_height },
  { NULL, N_ ("Tasks per site"), NULL, WHOLE (SP_MAX_TASKS), get_whole, set_whole,
    offsetof (SpTargetDraft, tasks_per_site) },
  { NULL, N_ ("Site memory, KiB"), N_ ("0 means no limit"), REAL, get_site_memory, set_site_memory },
  { NULL, N_ ("DRAM, GiB"), N_ ("0 means no limit"), RATE (dram_gib) },
  { NULL, N_ ("Dispatch on Ethernet"), N_ ("Otherwise the runtime keeps some sites of each chip for itself"),
    SP_SETTING_FLAG, 0, 1, NULL, get_ethernet_dispatch, set_ethernet_dispatch },

  { N_ ("Interconnects"), "Crossbar",
    N_ ("Any site reaches any other in one hop. Data goes by the first of these four that is ticked."),
    INTERCONNECT (SP_INTERCONNECT_CROSSBAR) },
  { NULL, "MulticastRect", N_ ("A routed NoC on which one transfer can write a whole rectangle"),
    INTERCONNECT (SP_INTERCONNECT_MULTICAST_RECT) },
  { NULL, "NearestNeighbour", N_ ("Only adjacent sites are wired together"),
    INTERCONNECT (SP_INTERCONNECT_NEAREST_NEIGHBOUR) },
  { NULL, "GlobalMemory", N_ ("Sites exchange data by writing and reading memory"),
    INTERCONNECT (SP_INTERCONNECT_GLOBAL_MEMORY) },
  { NULL, "SharedMemoryBlock", N_ ("Tasks on the same site have a common scratchpad"),
    INTERCONNECT (SP_INTERCONNECT_SHARED_MEMORY_BLOCK) },
  { NULL, N_ ("Network"), N_ ("How a collective spreads on a chip"), CHOICE (networks), get_whole, set_whole,
    offsetof (SpTargetDraft, network) },

  { N_ ("Bytes per Cycle"), N_ ("Link"), NULL, RATE (link_bytes_per_cycle) },
  { NULL, N_ ("Port"), N_ ("Into and out of each tile"), RATE (port_bytes_per_cycle) },
  { NULL, N_ ("Memory bank"), N_ ("Of the first bank. A change applies to all that have this figure."), REAL,
    get_bank_rate, set_bank_rate },
  { NULL, N_ ("Chip link"), N_ ("Of the first chip link. A change applies to all that have this figure."),
    CABLE (bytes_per_cycle) },

  { N_ ("Timing"), N_ ("Clock, GHz"), NULL, RATE (clock_ghz) },
  { NULL, N_ ("Hop, cycles"), NULL, RATE (hop_cycles) },
  { NULL, N_ ("Chip link, cycles"),
    N_ ("Of the first chip link. A change applies to all that have this figure."), CABLE (latency_cycles) },
  { NULL, N_ ("Operation, cycles"), N_ ("To launch each operation that a phase states"),
    RATE (operation_cycles) },
  { NULL, N_ ("Token, cycles"), N_ ("What the host takes for each decode step"), RATE (token_cycles) },

  { N_ ("FLOPs per Cycle"), "bf16", N_ ("Of one site. At 0, the FLOPs of steps take no time."),
    RATE (bf16_flops_per_cycle) },
  { NULL, "bfp8", N_ ("0 means the same as bf16"), RATE (bfp8_flops_per_cycle) },
  { NULL, "bfp4", N_ ("0 means the same as bfp8"), RATE (bfp4_flops_per_cycle) },
};

const guint sp_n_settings = G_N_ELEMENTS (sp_settings);

SpTarget *
sp_setting_apply (const SpSetting *self, const SpTarget *target, double value, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (target);

  /* What was compared with hardware is another machine. */
  memset (draft->accuracy, 0, sizeof draft->accuracy);
  return self->set (self, target, draft, value, error) ? sp_target_seal (draft, error) : NULL;
}
