/* A target with a part broken or mended. Each result is sealed, and named as an edit. */
#pragma once

#include "model/target/sp-target-private.h"

/* With @and_parallel, every cable between the same two chips. */
SpTarget *sp_target_with_failed_cable (const SpTarget *self,
                                       guint link,
                                       gboolean and_parallel,
                                       gboolean is_failed,
                                       GError **error);

/* A failed site is a reserved one. */
SpTarget *sp_target_with_failed_site (const SpTarget *self, SpSite site, gboolean is_failed, GError **error);

/* Sites are numbered among the lines that are left. Reserved and dispatch sites keep their routers, and go
 * with a line that is harvested. */
SpTarget *sp_target_with_harvested_line (const SpTarget *self,
                                         SpHarvestedLine line,
                                         gboolean is_harvested,
                                         GError **error);

/* The harvested row, or column, that is nearest to @site on its chip. FALSE if there is none. */
gboolean
sp_target_find_harvested_line (const SpTarget *self, SpSite site, gboolean is_row, SpHarvestedLine *line);
