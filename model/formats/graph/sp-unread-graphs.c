/* Graph formats that are known only so that they can be refused by name. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"

static SpMatch
match_lines (const SpProbe *probe, const char *pattern)
{
  return sp_probe_matches (probe, pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS) ? SP_MATCH_WEAK
                                                                                 : SP_MATCH_NONE;
}

static SpMatch
probe_tgff (const SpProbe *probe)
{
  return match_lines (probe, "^[ \\t]*@(HYPERPERIOD[ \\t]+[\\d.]|\\w+[ \\t]+\\d+\\s*\\{)");
}

static SpMatch
probe_sdf3 (const SpProbe *probe)
{
  return *probe->head == '<' ? match_lines (probe, "<sdf3[\\s>]") : SP_MATCH_NONE;
}

static SpMatch
probe_vtr_flows (const SpProbe *probe)
{
  return *probe->head == '<' ? match_lines (probe, "<traffic_flows[\\s>]") : SP_MATCH_NONE;
}

static SpMatch
probe_dimacs (const SpProbe *probe)
{
  return match_lines (probe, "\\A(?:\\s++|c\\b[^\\r\\n]*+)*+p +(sp|edges?|col|max|min|asn|tw) +\\d+ +\\d");
}

/* It has no signature. */
static SpMatch
probe_hmetis (const SpProbe *probe)
{
  return sp_input_has_extension (probe->input, ".hgr") ? match_lines (probe, "\\A\\s*[%\\d]") : SP_MATCH_NONE;
}

static SpMatch
probe_other_graph (const SpProbe *probe)
{
  if (sp_probe_has_key (probe, "multigraph") && sp_probe_has_key (probe, "nodes"))
    return SP_MATCH_WEAK;

  return match_lines (probe, "^graph\\s*\\[\\s*$|^\\*vertices +\\d|^\\s*<gexf\\s|^# GMT \\w{3} \\w{3} ");
}

const SpFileFormat sp_format_tgff = {
  .name = "tgff",
  .description = N_ ("a TGFF task graph, which Siteplan does not read"),
  .advice = N_ ("write its arcs as “source,target,bytes”, with the sizes from @COMMUN_QUANT"),
  .probe = probe_tgff,
};

const SpFileFormat sp_format_sdf3 = {
  .name = "sdf3",
  .description = N_ ("an SDF3 dataflow graph, which Siteplan does not read"),
  .advice = N_ ("write its channels as “source,target,bytes”, with the bytes of one iteration"),
  .probe = probe_sdf3,
};

const SpFileFormat sp_format_vtr_flows = {
  .name = "vtr-flows",
  .description = N_ ("VTR traffic flows, which Siteplan does not read"),
  .advice = N_ ("write them as “source,target,bytes”, with names in place of the patterns"),
  .probe = probe_vtr_flows,
};

const SpFileFormat sp_format_dimacs = {
  .name = "dimacs",
  .description = N_ ("a DIMACS graph, which Siteplan does not read"),
  .advice = N_ ("write its arcs as “source,target,bytes”"),
  .probe = probe_dimacs,
};

const SpFileFormat sp_format_hmetis = {
  .name = "hmetis",
  .description = N_ ("an hMETIS hypergraph, which Siteplan does not read"),
  .advice = N_ ("write a row “source,target,bytes” for each receiver of a net"),
  .probe = probe_hmetis,
};

const SpFileFormat sp_format_other_graph = {
  .name = "other-graph",
  .description
  = N_ ("an adjacency list or a graph in GML, GEXF, Pajek or node-link JSON, which Siteplan does not read"),
  .advice = N_ ("save it as GraphML"),
  .probe = probe_other_graph,
};
