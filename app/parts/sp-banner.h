/* A message above the canvas that stays until it is answered or closed. All of its text is plain. */
#pragma once

#include <adwaita.h>

#define SP_TYPE_BANNER (sp_banner_get_type ())

G_DECLARE_FINAL_TYPE (SpBanner, sp_banner, SP, BANNER, GtkBox)

/* Replaces the message, and removes the buttons of the last one. */
void sp_banner_show (SpBanner *self, GtkMessageType type, const char *heading, const char *body);

/* Does nothing if there are no @notices, which are sentences. */
void sp_banner_show_notices (SpBanner *self, const char *heading, const GPtrArray *notices);

/* @label has a mnemonic. */
void sp_banner_add_button (SpBanner *self, const char *label, const char *action_name);

void sp_banner_hide (SpBanner *self);
