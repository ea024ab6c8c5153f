/* The constants of a target's time estimate. docs/cost-model.md says what each means. */
#pragma once

#include <glib.h>

typedef enum
{
  SP_RATE_SPEED,    /* above 0 */
  SP_RATE_OVERRIDE, /* the same, or 0 for another constant's value */
  SP_RATE_SIZE,     /* whole bytes, or 0 for none */
  SP_RATE_CYCLES,
  SP_RATE_SHARE, /* from 0 to 1 */
} SpRateKind;

/* A constant's key in files, its kind, and the document version that first knew it. */
/* clang-format off */
#define SP_RATES(RATE) \
  RATE (link_bytes_per_cycle, SPEED, 1) \
  RATE (port_bytes_per_cycle, SPEED, 1) \
  RATE (memory_port_bytes_per_cycle, OVERRIDE, 1) \
  RATE (hop_cycles, CYCLES, 1) \
  RATE (clock_ghz, SPEED, 1) \
  RATE (launch_cycles, CYCLES, 1) \
  RATE (issue_cycles, CYCLES, 1) \
  RATE (barrier_stall, SHARE, 1) \
  RATE (order_weight, SHARE, 1) \
  RATE (flit_bytes, SIZE, 2) \
  RATE (packet_bytes, SIZE, 2) \
  RATE (reply_bytes, SIZE, 2) \
  RATE (noc1_injection_bytes_per_cycle, OVERRIDE, 2) \
  RATE (read_issue_cycles, OVERRIDE, 2) \
  RATE (memory_write_issue_cycles, OVERRIDE, 2) \
  RATE (new_address_issue_cycles, CYCLES, 2) \
  RATE (memory_read_cycles, CYCLES, 2) \
  RATE (memory_write_cycles, CYCLES, 2) \
  RATE (reservation_cycles, CYCLES, 2) \
  RATE (crowding, SHARE, 2) \
  RATE (write_crowding, SHARE, 2) \
  RATE (profiler_launch_cycles, CYCLES, 2) \
  RATE (profiler_issue_cycles, CYCLES, 2) \
  RATE (fabric_packet_bytes, SIZE, 2) \
  RATE (fabric_header_bytes, SIZE, 2) \
  RATE (fabric_packet_cycles, CYCLES, 2) \
  RATE (collective_launch_cycles, CYCLES, 2) \
  RATE (collective_step_cycles, CYCLES, 2) \
  RATE (collective_reduce_cycles, CYCLES, 2) \
  RATE (collective_reduce_bytes_per_cycle, OVERRIDE, 2) \
  RATE (collective_copy_bytes_per_cycle, OVERRIDE, 2) \
  RATE (collective_ring_slowdown, SHARE, 2) \
  RATE (dram_gib, OVERRIDE, 2) \
  RATE (tile_rows, SIZE, 2) \
  RATE (bf16_flops_per_cycle, OVERRIDE, 2) \
  RATE (bfp8_flops_per_cycle, OVERRIDE, 2) \
  RATE (bfp4_flops_per_cycle, OVERRIDE, 2) \
  RATE (operation_cycles, CYCLES, 2) \
  RATE (attention_cycles, CYCLES, 2) \
  RATE (token_cycles, CYCLES, 2) \
  RATE (sampling_cycles, CYCLES, 2)
/* clang-format on */

#define SP_RATE_MEMBER(key, kind, version) double key;

typedef struct
{
  SP_RATES (SP_RATE_MEMBER)
} SpRates;

#define SP_N_RATES (sizeof (SpRates) / sizeof (double))

typedef struct
{
  const char *key;
  gsize offset;
  SpRateKind kind;
  guint version;
} SpRateInfo;

/* In the order of SpRates. */
extern const SpRateInfo sp_rate_infos[SP_N_RATES];

static inline double
sp_rates_get (const SpRates *self, guint index)
{
  return G_STRUCT_MEMBER (double, self, sp_rate_infos[index].offset);
}

static inline void
sp_rates_set (SpRates *self, guint index, double value)
{
  G_STRUCT_MEMBER (double, self, sp_rate_infos[index].offset) = value;
}

/* Whether data crosses cables in packets that cost something. */
static inline gboolean
sp_rates_have_fabric (const SpRates *self)
{
  return self->fabric_packet_bytes > 0 || self->fabric_header_bytes > 0 || self->fabric_packet_cycles > 0;
}

/* Whether a resource can be kept busy by more than the bytes of the data. */
static inline gboolean
sp_rates_have_overheads (const SpRates *self)
{
  return self->flit_bytes > 0 || self->reply_bytes > 0 || self->reservation_cycles > 0
         || self->noc1_injection_bytes_per_cycle > 0 || sp_rates_have_fabric (self)
         || self->collective_reduce_bytes_per_cycle > 0 || self->collective_copy_bytes_per_cycle > 0
         || self->collective_ring_slowdown > 0;
}
