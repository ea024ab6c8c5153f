/* The load of every link and cable that has one, as a table. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-csv-writer.h"
#include "model/target/sp-resource-ids.h"

#define HEADINGS "link,kind,chip,x,y,to_chip,to_x,to_y,noc,bytes,utilisation"

/* A cable with no stated ports leaves its routers empty. */
static void
add_end (GString *csv, SpChipId chip, const SpRouter *router)
{
  sp_csv_add_uint (csv, chip);
  if (router == NULL)
    {
      g_string_append (csv, ",,");
      return;
    }

  sp_csv_add_uint (csv, router->x);
  sp_csv_add_uint (csv, router->y);
}

static void
add_cable (GString *csv, const SpTarget *target, const SpResource *cable)
{
  const SpChipLink *link = sp_target_get_chip_link (target, cable->index);

  sp_csv_add_text (csv, "cable");
  for (guint end = 0; end < 2; end++)
    {
      guint side = cable->side ^ end;
      gboolean has_port = link->has_ports && link->chips[side] < sp_target_get_n_chips (target);

      add_end (csv, link->chips[side], has_port ? &link->ports[side] : NULL);
    }
  g_string_append_c (csv, ',');
}

static void
add_link (GString *csv, const SpTarget *target, const SpResource *link)
{
  SpRouter end = sp_resource_get_link_end (target, link);

  sp_csv_add_text (csv, "link");
  add_end (csv, link->chip, &link->router);
  add_end (csv, link->chip, &end);
  sp_csv_add_uint (csv, link->noc);
}

static gboolean
write_links (SpDocument *document,
             GOutputStream *stream,
             SpProgress *progress,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (SpDocument) committed = sp_document_snapshot (document);
  const SpEvaluator *evaluator = sp_document_get_evaluator (committed);
  const SpTarget *target = sp_document_get_target (committed);
  const SpResourceLayout *layout = sp_target_get_resources (target);
  const guint64 *loads = sp_evaluator_get_loads (evaluator, SP_ALL_PHASES);
  g_autoptr (GString) csv = g_string_new (HEADINGS "\n");

  for (guint32 resource = 0; resource < layout->count; resource++)
    if (loads[resource] > 0 && (resource < layout->first_port || resource >= layout->first_cable))
      {
        SpResource part = sp_resource_decode (target, resource);
        g_autofree char *id = sp_resource_get_id (target, resource);

        sp_csv_add_text (csv, id);
        (part.kind == SP_RESOURCE_CABLE ? add_cable : add_link) (csv, target, &part);
        sp_csv_add_uint (csv, loads[resource]);
        sp_csv_add_double (csv, sp_evaluator_get_utilisation (evaluator, SP_ALL_PHASES, resource));
        sp_csv_end_row (csv);
      }

  return g_output_stream_write_all (stream, csv->str, csv->len, NULL, cancellable, error);
}

static SpMatch
probe_links (const SpProbe *probe)
{
  return g_str_has_prefix (probe->head, HEADINGS) ? SP_MATCH_STRONG : SP_MATCH_NONE;
}

const SpFileFormat sp_format_links = {
  .name = "links",
  .description = N_ ("an exported table of link loads"),
  .advice = N_ ("open the file that it was made from"),
  .probe = probe_links,
  .written_as = SP_FORMAT_LINKS,
  .write = write_links,
};
