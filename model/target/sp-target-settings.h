/* What a user can change of a target, as a table: each setting is a number that is read from a target and
 * written to a draft. */
#pragma once

#include "model/target/sp-target-draft.h"
#include "model/target/sp-target-private.h"

typedef enum
{
  SP_SETTING_WHOLE,
  SP_SETTING_REAL,
  SP_SETTING_CHOICE, /* an index into `choices` */
  SP_SETTING_FLAG,   /* 0 or 1 */
} SpSettingKind;

typedef struct _SpSetting SpSetting;

/* Strings are untranslated. */
struct _SpSetting
{
  const char *heading; /* of the section that starts here, or NULL */
  const char *name;
  const char *explanation; /* or NULL */
  SpSettingKind kind;
  double min;
  double max;
  const char *const *choices; /* ending with NULL */

  /* NAN if the setting means nothing on @target. */
  double (*get) (const SpSetting *self, const SpTarget *target);
  gboolean (
      *set) (const SpSetting *self, const SpTarget *old, SpTargetDraft *draft, double value, GError **error);
  gsize field; /* tells apart the settings that share functions */
};

extern const SpSetting sp_settings[];
extern const guint sp_n_settings;

/* @target with one setting changed, sealed, and named so that it is not taken for the original. */
SpTarget *sp_setting_apply (const SpSetting *self, const SpTarget *target, double value, GError **error);
