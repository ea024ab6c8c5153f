#include "model/formats/tenstorrent/descriptors/sp-descriptor.h"

#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/descriptors/sp-descriptor-private.h"

static SpTargetDraft *
read_draft (SpYaml *yaml, const char *name, GPtrArray *notices)
{
  const yaml_node_t *root = sp_yaml_get_root (yaml);
  gboolean is_map = root != NULL && root->type == YAML_MAPPING_NODE;

  if (is_map
      && (sp_yaml_find (yaml, root, "functional_workers") != NULL
          || sp_yaml_find (yaml, root, "grid") != NULL))
    return sp_soc_descriptor_read (yaml, name, notices);
  if (is_map && sp_yaml_find (yaml, root, "arch") != NULL)
    return sp_cluster_descriptor_read (yaml, name, notices);

  sp_yaml_fail (yaml, root, SP_ERROR_UNSUPPORTED,
                _ ("expected a target in JSON, a cluster descriptor with the key “arch”, or an SoC "
                   "descriptor with the key “functional_workers”"));
  return NULL;
}

SpTarget *
sp_descriptor_read (GBytes *yaml, const char *name, GPtrArray *notices, GError **error)
{
  g_autoptr (GPtrArray) remarks
      = notices != NULL ? g_ptr_array_ref (notices) : g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SpYaml) document = NULL;
  g_autoptr (SpTargetDraft) draft = NULL;

  if (g_bytes_get_size (yaml) > SP_DESCRIPTOR_MAX_BYTES)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("the file is larger than %d MiB"),
                   SP_DESCRIPTOR_MAX_BYTES >> 20);
      return NULL;
    }

  document = sp_yaml_load (yaml, error);
  if (document == NULL)
    return NULL;

  draft = read_draft (document, name, remarks);
  return sp_yaml_finish (document, error) ? sp_target_seal (draft, error) : NULL;
}

static SpTarget *
read_descriptor (SpInput *input, GPtrArray *notices, GError **error)
{
  g_autoptr (GBytes) yaml = sp_input_read_all (input, SP_DESCRIPTOR_MAX_BYTES, error);
  g_autofree char *name = sp_input_dup_stem (input);

  return yaml != NULL ? sp_descriptor_read (yaml, name, notices, error) : NULL;
}

static SpMatch
probe_descriptor (const SpProbe *probe)
{
  /* JSON is YAML too. */
  if (sp_probe_has_key (probe, "functional_workers") || sp_probe_has_key (probe, "ethernet_connections"))
    return SP_MATCH_LIKELY;

  return sp_probe_matches (probe, "^[\"']?(arch|arch_name|ethernet_connections|functional_workers)[\"']? *:",
                           G_REGEX_MULTILINE)
             ? SP_MATCH_LIKELY
             : sp_probe_any_text (probe);
}

const SpFileFormat sp_format_descriptor = {
  .name = "descriptor",
  .description = N_ ("a Tenstorrent descriptor"),
  .advice = N_ ("open a workload, then choose this as its target or use --target"),
  .probe = probe_descriptor,
  .read_target = read_descriptor,
};
