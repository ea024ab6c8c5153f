/* What can go wrong in routing a flow or a collective. */
#pragma once

typedef enum
{
  SP_FAULT_NO_ROUTE,
  SP_FAULT_NOT_ADJACENT,
  SP_FAULT_BROKEN_MULTICAST,
  SP_FAULT_NEEDS_FABRIC,
  SP_FAULT_OPEN_RING,
} SpFault;

#define SP_N_FAULTS 5
