/* The menu of the Open button: recent files, kept up to date, and the built-in examples. Each item activates
 * "win.open-uri". */
#pragma once

#include <gio/gio.h>

GMenuModel *sp_open_menu_new (GSettings *settings);
