#include "tests/artifacts/sp-test-artifact.h"

#include <json-glib/json-glib.h>

#include "model/formats/sp-files.h"
#include "model/placement/sp-arrange.h"
#include "tests/support/sp-test-data.h"

static char *
read_file (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

char *
sp_test_artifact_load (const char *name)
{
  g_autofree char *relative = g_build_filename ("artifacts", name, NULL);
  g_autofree char *path = sp_test_data_path (relative);

  return path != NULL ? read_file (path) : NULL;
}

char *
sp_test_artifact_load_example (void)
{
  return read_file (g_test_get_filename (G_TEST_DIST, "../data/examples/projection.program.json", NULL));
}

SpDocument *
sp_test_artifact_try_open (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return sp_artifact_read (bytes, NULL, NULL, NULL, NULL, error);
}

SpDocument *
sp_test_artifact_open (const char *text)
{
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_test_artifact_try_open (text, &error);

  g_assert_no_error (error);
  return document;
}

char *
sp_test_artifact_write (SpDocument *document, SpFormat format)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GError) error = NULL;

  sp_files_write (document, format, stream, NULL, NULL, &error);
  g_assert_no_error (error);
  return g_strndup (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)),
                    g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (stream)));
}

GArray *
sp_test_artifact_drag (SpDocument *document, SpSite from, SpSite to)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  SpMove move = { sp_placement_first_at (placement, from), to };

  g_assert_cmpuint (move.task, !=, SP_NO_TASK);
  return sp_arrange_with_swaps (placement, &move, 1);
}

gboolean
sp_test_artifact_commit (SpDocument *document, GArray *moves, GError **error)
{
  sp_document_propose (document, &g_array_index (moves, SpMove, 0), moves->len);
  g_array_unref (moves);
  return sp_document_commit (document, NULL, error);
}

char *
sp_test_artifact_move (const char *text, SpSite from, SpSite to)
{
  g_autoptr (SpDocument) document = sp_test_artifact_open (text);

  g_assert_true (sp_test_artifact_commit (document, sp_test_artifact_drag (document, from, to), NULL));
  return sp_test_artifact_write (document, SP_FORMAT_ARTIFACT);
}

char *
sp_test_artifact_list_codes (SpDocument *document, SpSeverity severity)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);
  g_autoptr (GHashTable) distinct = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) codes = NULL;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    if (((SpProblem *) problems->pdata[i])->severity == severity)
      g_hash_table_add (distinct, (char *) sp_problem_get_code (problems->pdata[i]));

  codes = g_list_sort (g_hash_table_get_keys (distinct), (GCompareFunc) strcmp);
  for (const GList *code = codes; code != NULL; code = code->next)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", (const char *) code->data);
  return g_string_free (text, FALSE);
}

static char *
replace (const char *text, const char *old, const char *new, guint limit)
{
  GString *result = g_string_new (text);

  g_assert_cmpuint (g_string_replace (result, old, new, limit), >, 0);
  return g_string_free (result, FALSE);
}

char *
sp_test_replace_first (const char *text, const char *old, const char *new)
{
  return replace (text, old, new, 1);
}

char *
sp_test_replace_all (const char *text, const char *old, const char *new)
{
  return replace (text, old, new, 0);
}

static void
sort_keys (JsonNode *node)
{
  g_autoptr (JsonObject) sorted = NULL;
  g_autoptr (GList) keys = NULL;

  for (guint i = 0; JSON_NODE_HOLDS_ARRAY (node) && i < json_array_get_length (json_node_get_array (node));
       i++)
    sort_keys (json_array_get_element (json_node_get_array (node), i));
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return;

  sorted = json_object_new ();
  keys = g_list_sort (json_object_get_members (json_node_get_object (node)), (GCompareFunc) strcmp);
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *member = json_object_dup_member (json_node_get_object (node), key->data);

      sort_keys (member);
      json_object_set_member (sorted, key->data, member);
    }
  json_node_set_object (node, sorted);
}

char *
sp_test_sort_keys (const char *text, gboolean pretty)
{
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  sort_keys (root);
  return json_to_string (root, pretty);
}

/* In a template, @S is the site, @N its number, and @0 to @3 the ids of its four stages or buffers. */
static void
append_for_each_site (GString *text, const char *template, guint n_sites)
{
  for (guint site = 0; site < n_sites; site++)
    {
      g_string_append (text, site > 0 ? "," : "");
      for (const char *c = template; *c != '\0'; c++)
        if (*c != '@')
          g_string_append_c (text, *c == '\'' ? '"' : *c);
        else if (*++c == 'S')
          g_string_append_printf (text, "{\"x\":%u,\"y\":%u}", site % 256, site / 256);
        else
          g_string_append_printf (text, "%u", *c == 'N' ? site : site * 4 + (guint) (*c - '0'));
    }
}

#define ADDRESS "{'base':0,'steps':[[0,8],[2,8]],'indirect':null}"
#define BLOCK "'block_h':1,'block_w':8,'stride_w':1,'stride_h':8"
#define MATMUL "{'MatmulTiles':{'block':{'osh':1,'osw':1,'ibw':8},'sub_blocks':[1,1],'num_blocks':1}}"
#define STAGE(id, kind, ins, outs)                                                                           \
  "{'id':" id ",'name':'s" id "','kind':" kind ",'ins':[" ins "],'outs':[" outs "],'site':@S,'item':@N}"
#define LOAD                                                                                                 \
  "{'Load':{'tensor':0,'pattern':{'origin':" ADDRESS "," BLOCK "},'num_blocks':1,'multicast':null}}"
#define STORE "{'Store':{'tensor':1,'pattern':{'origin':" ADDRESS "," BLOCK "},'sub_blocks':[1,1]}}"
#define BUFFER(id)                                                                                           \
  "{'id':" id ",'name':'b" id                                                                                \
  "','kind':{'Fifo':{'depth_pages':2,'page_tiles':8}},'dtype':'Int8','space':'Local','site':@S}"
#define EDGE(id, to) "{'id':" id ",'from':" id ",'buffer':" id ",'to':[" to "],'handshake':'ValidReady'}"
#define SLOT(engine) "{'site':@S,'engine':" engine ",'noc':null}"
#define PAGE(stage, op, buffer) "{'stage':" stage ",'op':{'" op "':{'buf':" buffer ",'pages':1}}}"
#define READ(id)                                                                                             \
  PAGE (id, "Reserve", id)                                                                                   \
  ",{'stage':" id ",'op':{'ReadTiles':{'tensor':0,'at':" ADDRESS "," BLOCK ",'into':" id                     \
  "}}}," PAGE (id, "Push", id)
#define WRITE "{'stage':@3,'op':{'WriteTiles':{'from':@2,'tensor':1,'at':" ADDRESS "," BLOCK "}}}"
#define COMPUTE "{'stage':@2,'op':{'Compute':{'op':" MATMUL ",'ins':[@0,@1],'acc_reload':null}}}"

GBytes *
sp_test_artifact_generate (guint n_sites)
{
  /* What comes once, then what comes for each site. */
  static const char *const parts[][2] = {
    { "{'schema':'logos.spatial.neutral','version':2,'lane':'spatial','target':{'chip':'sn50'},'program':{"
      "'name':'generated','tile':{'rows':32,'cols':32},"
      "'tensors':[{'id':0,'name':'a','dtype':'Int8'},{'id':1,'name':'c','dtype':'Int8'}],'stages':[",
      STAGE ("@0", LOAD, "", "@0") "," STAGE ("@1", LOAD, "", "@1") "," STAGE (
          "@2", "{'Compute':" MATMUL "}", "@0,@1", "@2") "," STAGE ("@3", STORE, "@2", "") },
    { "],'buffers':[", BUFFER ("@0") "," BUFFER ("@1") "," BUFFER ("@2") "," BUFFER ("@3") },
    { "],'edges':[", EDGE ("@0", "@2") "," EDGE ("@1", "@2") "," EDGE ("@2", "@3") "," EDGE ("@3", "") },
    { "],'work':{'k_tiles':8,'items':[",
      "{'id':@N,'coord':[@N,0],'out':{'row0_t':@N,'col0_t':0,'h_t':1,'w_t':8}}" },
    { "]},'placement':{'mesh':{'x':256,'y':256},'site_of':[", "@S,@S,@S,@S" },
    { "],'engine_of':[", SLOT ("{'Movement':1}") "," SLOT ("{'Movement':1}") "," SLOT ("'Compute'") "," SLOT (
                             "{'Movement':0}") },
    { "],'groups':[],'items_of_site':[", "[@S,[@N]]" },
    { "]},'schedule':{'programs':[",
      "{'site':@S,'engine':{'Movement':0},'stages':[@3],'ops':[" PAGE (
          "@3", "Wait",
          "@2") "," WRITE
                "," PAGE ("@3", "Pop",
                          "@2") "]},"
                                "{'site':@S,'engine':{'Movement':1},'stages':[@0,@1],'ops':[{'stage':@0,'op':"
                                "{'Loop':{'var':2,'count':{'Const':3},'body':[" READ ("@0") "," READ (
                                    "@1") "]}}}]},"
                                          "{'site':@S,'engine':'Compute','stages':[@2],'ops':[" PAGE (
                                              "@2", "Wait", "@0") "," PAGE ("@2", "Wait",
                                                                            "@1") "," COMPUTE
                                                                                  "," PAGE ("@2", "Push",
                                                                                            "@2") "]}" },
    { "]}},'certificate':{'schedule_digest':0}}", NULL },
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      append_for_each_site (text, parts[i][0], 1);
      if (parts[i][1] != NULL)
        append_for_each_site (text, parts[i][1], n_sites);
    }
  return g_string_free_to_bytes (text);
}
