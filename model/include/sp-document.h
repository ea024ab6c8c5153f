#pragma once

#include <gio/gio.h>

#include "sp-cost.h"
#include "sp-problem.h"
#include "sp-target.h"
#include "sp-workload.h"

G_BEGIN_DECLS

/**
 * SpFormat:
 * @SP_FORMAT_DOCUMENT: a Siteplan document
 * @SP_FORMAT_PLACEMENT: the placement alone, as JSON
 * @SP_FORMAT_CSV: the placement as a table
 * @SP_FORMAT_CORE_RANGES: each group's sites as rectangles
 * @SP_FORMAT_ARTIFACT: the compiler artifact that was opened, with the edits in it
 * @SP_FORMAT_LINKS: every loaded link and cable, as a table
 * @SP_FORMAT_TTNN: Python that builds each group's core ranges for ttnn
 * @SP_FORMAT_CHROME_TRACE: the timeline of one pass, as JSON for Perfetto
 */
typedef enum
{
  SP_FORMAT_DOCUMENT,
  SP_FORMAT_PLACEMENT,
  SP_FORMAT_CSV,
  SP_FORMAT_CORE_RANGES,
  SP_FORMAT_ARTIFACT,
  SP_FORMAT_LINKS,
  SP_FORMAT_TTNN,
  SP_FORMAT_CHROME_TRACE,
} SpFormat;

/**
 * SpObjective:
 * @SP_OBJECTIVE_CYCLES: the time estimate
 * @SP_OBJECTIVE_BYTE_HOPS: byte-hops, with a chip link weighted by how much slower it is
 * @SP_OBJECTIVE_LATENCY: the time of one pass, however many iterations follow
 * @SP_OBJECTIVE_THROUGHPUT: the steady interval between iterations, and then the time
 */
typedef enum
{
  SP_OBJECTIVE_CYCLES,
  SP_OBJECTIVE_BYTE_HOPS,
  SP_OBJECTIVE_LATENCY,
  SP_OBJECTIVE_THROUGHPUT,
} SpObjective;

#define SP_TYPE_DOCUMENT (sp_document_get_type ())

G_DECLARE_FINAL_TYPE (SpDocument, sp_document, SP, DOCUMENT, GObject)

SpDocument *sp_document_new (SpTarget *target, SpWorkload *workload, GError **error);
SpDocument *sp_document_open (GFile *file, SpTarget *target, GCancellable *cancellable, GError **error);
gboolean sp_document_export (SpDocument *self,
                             SpFormat format,
                             GFile *file,
                             GCancellable *cancellable,
                             GError **error);

SpTarget *sp_document_get_target (SpDocument *self);
SpWorkload *sp_document_get_workload (SpDocument *self);
void sp_document_get_site (SpDocument *self, SpTaskId task, SpSite *site);
const SpCost *sp_document_get_cost (SpDocument *self);
char *sp_document_describe_bottleneck (SpDocument *self);
GPtrArray *sp_document_check (SpDocument *self);

void sp_document_propose (SpDocument *self, const SpMove *moves, gsize n_moves);
void sp_document_propose_move (SpDocument *self, SpTaskId task, const SpSite *site);
gboolean sp_document_commit (SpDocument *self, const char *label, GError **error);
void sp_document_revert (SpDocument *self);
gboolean sp_document_undo (SpDocument *self);
gboolean sp_document_redo (SpDocument *self);

gboolean sp_document_place (SpDocument *self,
                            SpObjective objective,
                            double seconds,
                            guint32 seed,
                            GCancellable *cancellable,
                            GError **error);

G_END_DECLS
