#pragma once

#include <gtk/gtk.h>

#include "model/time/sp-cause.h"

/* A bar that is split by cause, the largest first, over its legend. @parts add up to more than 0. */
GtkWidget *sp_cause_bar_new (const SpBreakdown *parts, double clock_ghz);
