/* The built-in examples. Their files are in data/examples, whose meson.build has the resources. */
#pragma once

#include <glib/gi18n.h>

#define SP_EXAMPLES_URI "resource:///org/siteplan/Siteplan/examples/"

/* Translate the title and the description with _(). */
typedef struct
{
  const char *file; /* follows SP_EXAMPLES_URI */
  const char *title;
  const char *description;
} SpExample;

/* The first is what the editor opens when it is given no file. */
static const SpExample sp_examples[] = {
  { "transformer.siteplan.json", N_ ("Transformer on Two Chips"),
    N_ ("Two attention heads are stranded on the second chip. Drag them into the gaps on the first.") },
  { "pipeline.siteplan.json", N_ ("Image Pipeline"),
    N_ ("Two filters take turns on one site, and all else waits. Move one off the critical path.") },
  { "tensor-parallel.siteplan.json", N_ ("Tensor-Parallel Matmul"),
    N_ ("K is split over a ring of four chips, and collectives join the partial sums.") },
  { "projection.program.json", N_ ("Compiler Artifact on Two Chips"),
    N_ ("All four partial sums leave the second chip by one cable. Drag one of them a site to the right.") },
  { "operand-sharing.siteplan.json", N_ ("Three Ways to Share Operands"),
    N_ ("The same matmul with no sharing, per-core blocks and multicast, side by side.") },
  { "experts.siteplan.json", N_ ("Mixture of Experts"),
    N_ ("Three phases on crossbar chips. Bring each expert to the chip that sends it most tokens.") },
  { "stencil.siteplan.json", N_ ("Stencil on a Neighbour Fabric"),
    N_ ("Cells swap halos with their neighbours, and a collective sums the residual.") },
  { "fusion.siteplan.json", N_ ("Kernel Fusion on a GPU"),
    N_ ("Tasks on one site share its scratchpad. Two softmaxes still go through memory.") },
};
