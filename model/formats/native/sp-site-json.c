#include "model/formats/native/sp-site-json.h"

#include <glib/gi18n-lib.h>

SpSite
sp_json_read_site (SpJsonReader *json, SpExtrasReader *extras, const char *scope)
{
  static const char *const keys[] = { "x", "y", "chip", NULL };
  guint16 values[3] = { 0 };

  if (sp_json_peek (json) != SP_JSON_OBJECT)
    sp_json_fail_expected (json, _ ("a site such as {\"x\":0,\"y\":0}"));

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (extras, json, scope, keys);
    else
      values[key] = (guint16) sp_json_read_uint (json, G_MAXUINT16);

  sp_json_require (json, 0);
  sp_json_require (json, 1);
  return (SpSite){ values[0], values[1], values[2] };
}

void
sp_json_read_pair (SpJsonReader *json, int min, int max, int pair[2])
{
  guint count = 0;

  pair[0] = pair[1] = 0;
  if (sp_json_peek (json) != SP_JSON_ARRAY)
    sp_json_fail_expected (json, _ ("two numbers such as [0,1]"));

  sp_json_begin_array (json);
  for (; sp_json_next_element (json); count++)
    pair[count % 2] = (int) sp_json_read_int (json, min, max);

  if (count != 2)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("expected two numbers, found %u"), count);
}

SpRouter
sp_json_read_router (SpJsonReader *json)
{
  int pair[2];

  sp_json_read_pair (json, 0, G_MAXUINT16, pair);
  return (SpRouter){ (guint16) pair[0], (guint16) pair[1] };
}

void
sp_json_open_site (SpJsonWriter *json, const char *key, SpSite site)
{
  sp_json_open_object (json, key, SP_JSON_COMPACT);
  sp_json_write_uint (json, "x", site.x);
  sp_json_write_uint (json, "y", site.y);
  if (site.chip != 0)
    sp_json_write_uint (json, "chip", site.chip);
}

void
sp_json_write_site (SpJsonWriter *json, const char *key, SpSite site)
{
  sp_json_open_site (json, key, site);
  sp_json_close (json);
}

void
sp_json_write_pair (SpJsonWriter *json, const char *key, int first, int second)
{
  sp_json_open_array (json, key, SP_JSON_COMPACT);
  sp_json_write_int (json, NULL, first);
  sp_json_write_int (json, NULL, second);
  sp_json_close (json);
}

void
sp_json_write_router (SpJsonWriter *json, const char *key, SpRouter router)
{
  sp_json_write_pair (json, key, router.x, router.y);
}
