#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-rules.h"
#include "model/formats/native/sp-rules-json.h"
#include "model/formats/native/sp-site-json.h"
#include "model/io/sp-json-strict.h"

enum
{
  KEY_KIND,
  KEY_GROUP,
  KEY_IMPLIED,
  KEY_FIXED,
  KEY_WIDTH,
  KEY_HEIGHT,
  KEY_START,
  KEY_END,
  KEY_CHIPS,
};

static const char *const keys[]
    = { "kind", "group", "implied", "fixed", "width", "height", "start", "end", "chips", NULL };

static const char *
read_group (SpWorkloadReader *self, const SpGroups *groups)
{
  const char *name = sp_workload_read_text (self);

  if (name != NULL && sp_groups_find (groups, name) == NULL)
    {
      SpSpelling spelling = { .word = name };
      g_autofree char *quoted = sp_spelling_quote (name);
      g_autofree char *suggestion = NULL;

      for (guint i = 0; i < groups->n_groups; i++)
        if (groups->groups[i].name != NULL)
          sp_spelling_consider (&spelling, groups->groups[i].name);

      suggestion = sp_spelling_suggest (spelling.nearest);
      sp_json_fail (self->json, SP_ERROR_INVALID, _ ("no task is in the group %s%s"), quoted, suggestion);
    }

  return name;
}

static void
read_chips (SpJsonReader *json, GArray *chips)
{
  sp_json_begin_array (json);
  while (sp_json_next_within (json, chips->len, SP_MAX_CHIPS))
    {
      SpChipId chip = (SpChipId) sp_json_read_uint (json, SP_MAX_CHIPS - 1);

      g_array_append_val (chips, chip);
    }

  if (chips->len == 0)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("the list is empty; leave it out to mean every chip"));
}

static SpSite
read_corner (SpWorkloadReader *self, int key)
{
  SpSite corner = sp_json_read_site (self->json, self->extras, keys[key]);

  if (corner.chip != 0)
    sp_json_fail (self->json, SP_ERROR_INVALID,
                  _ ("a corner has no chip; list the region’s chips under “chips”"));
  return corner;
}

/* Just after its object. A key of another kind would otherwise seem to be kept to. */
static void
check_rule (SpJsonReader *json, SpRule *rule)
{
  sp_json_require (json, KEY_KIND);
  for (int key = KEY_FIXED; key <= KEY_CHIPS; key++)
    {
      SpRuleKind owner = key < KEY_START ? SP_RULE_RECTANGLE : SP_RULE_REGION;

      if (sp_json_had (json, key) && rule->kind != owner)
        sp_json_fail (json, SP_ERROR_INVALID, _ ("“%s” is for the kind “%s”, not “%s”"), keys[key],
                      sp_rule_kind_names[owner], sp_rule_kind_names[rule->kind]);
    }

  if (rule->width + rule->height > 0 && sp_json_require (json, KEY_WIDTH)
      && sp_json_require (json, KEY_HEIGHT) && !rule->is_fixed)
    sp_json_fail (json, SP_ERROR_INVALID,
                  _ ("a rectangle with a “width” and a “height” needs \"fixed\": true"));

  if (rule->kind == SP_RULE_REGION && sp_json_require (json, KEY_START) && sp_json_require (json, KEY_END)
      && (rule->start.x > rule->end.x || rule->start.y > rule->end.y))
    sp_json_fail (json, SP_ERROR_INVALID,
                  _ ("“start” must be the top left corner, and “end” the bottom right"));
}

static void
read_rule (SpWorkloadReader *self, const SpGroups *groups)
{
  g_autoptr (GArray) chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  SpJsonReader *json = self->json;
  SpRule rule = { 0 };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_KIND)
      rule.kind = sp_json_read_choice (json, sp_rule_kind_names, SP_N_RULE_KINDS);
    else if (key == KEY_GROUP)
      rule.group = read_group (self, groups);
    else if (key == KEY_IMPLIED || key == KEY_FIXED)
      *(key == KEY_FIXED ? &rule.is_fixed : &rule.is_implied) = sp_json_read_boolean (json);
    else if (key == KEY_WIDTH || key == KEY_HEIGHT)
      *(key == KEY_WIDTH ? &rule.width : &rule.height) = (guint16) sp_json_read_int (json, 1, G_MAXUINT16);
    else if (key == KEY_START || key == KEY_END)
      *(key == KEY_START ? &rule.start : &rule.end) = read_corner (self, key);
    else if (key == KEY_CHIPS)
      read_chips (json, chips);
    else
      sp_extras_keep (self->extras, json, "", keys);

  check_rule (json, &rule);
  rule.extra = sp_workload_take_extra (self);
  sp_workload_draft_add_rule (self->draft, rule, (const SpChipId *) chips->data, chips->len);
}

/* Release 1.0 did not know the key, and so kept a list of any notes under it. */
static void
keep_notes (SpJsonReader *json, SpExtrasReader *extras, GPtrArray *notices)
{
  g_autoptr (GString) text = g_string_new (NULL);

  do
    sp_json_read_raw (json, g_string_append_c (text, text->len == 0 ? '[' : ','));
  while (sp_json_next_element (json));

  if (!sp_json_failed (json))
    sp_extras_add (extras, "", "constraints", g_string_append_c (text, ']')->str);
  g_ptr_array_add (notices,
                   g_strdup (_ ("“constraints” is kept but not used: each should be an object such as "
                                "{\"kind\":\"rectangle\"}.")));
}

void
sp_rules_read_json (SpWorkloadReader *self, SpExtrasReader *top_extras, GPtrArray *notices)
{
  g_autoptr (SpGroups) groups = sp_groups_new (self->draft->tasks);

  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->rules->len, SP_MAX_TASKS))
    {
      if (self->draft->rules->len == 0 && sp_json_peek (self->json) != SP_JSON_OBJECT
          && !sp_json_is_strict_here (self->json))
        {
          keep_notes (self->json, top_extras, notices);
          return;
        }
      read_rule (self, groups);
    }
}

static void
write_region (const SpWorkload *workload, const SpRule *rule, JsonNode *extras, SpJsonWriter *json)
{
  sp_json_open_site (json, "start", rule->start);
  sp_extras_close_object (extras, "start", json);
  sp_json_open_site (json, "end", rule->end);
  sp_extras_close_object (extras, "end", json);
  if (rule->chips.count == 0)
    return;

  sp_json_open_array (json, "chips", SP_JSON_COMPACT);
  for (guint i = 0; i < rule->chips.count; i++)
    sp_json_write_uint (json, NULL, sp_workload_rule_chips (workload, rule)[i]);
  sp_json_close (json);
}

void
sp_rule_write_json (const SpWorkload *workload, const SpRule *rule, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (rule->extra);
  guint width;
  guint height;

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "kind", sp_rule_kind_names[rule->kind]);
  if (rule->group != NULL)
    sp_json_write_string (json, "group", rule->group);
  if (rule->is_fixed)
    sp_json_write_boolean (json, "fixed", TRUE);
  if (sp_rule_get_common_size (rule, workload, &width, &height))
    {
      sp_json_write_uint (json, "width", width);
      sp_json_write_uint (json, "height", height);
    }
  if (rule->kind == SP_RULE_REGION)
    write_region (workload, rule, extras, json);
  if (rule->is_implied)
    sp_json_write_boolean (json, "implied", TRUE);
  sp_extras_close_object (extras, "", json);
}

void
sp_rules_write_json (const SpWorkload *workload, SpJsonWriter *json)
{
  if (sp_workload_get_n_rules (workload) == 0)
    return;

  sp_json_open_array (json, "constraints", SP_JSON_LINES);
  for (guint i = 0; i < sp_workload_get_n_rules (workload); i++)
    sp_rule_write_json (workload, sp_workload_rule (workload, i), json);
  sp_json_close (json);
}

guint8 *
sp_rules_find_unstated_sizes (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;
  guint8 *is_unstated = g_new0 (guint8, placement->n_tasks + 1);

  for (guint i = 0; i < sp_workload_get_n_constraints (workload); i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);
      guint width;
      guint height;

      if (constraint->rule == NULL || !constraint->rule->is_fixed
          || sp_rule_get_common_size (constraint->rule, workload, &width, &height)
          || sp_constraint_holds (placement, i))
        continue;

      for (guint member = 0; member < constraint->tasks.count; member++)
        is_unstated[sp_workload_members (workload, constraint->tasks)[member]] = TRUE;
    }

  return is_unstated;
}
