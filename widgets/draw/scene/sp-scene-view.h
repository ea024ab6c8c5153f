/* Which part of a scene to show first. */
#pragma once

#include "widgets/draw/scene/sp-scene.h"

/* All of it, if its sites can be made out in @room, which is in pixels. Otherwise the chips that are used or,
 * where those are too large as well, their part round the tasks. */
SpBox sp_scene_find_used (const SpScene *self, SpPoint room);

/* Whether @box is so long and thin that it would be a mere line in @room. */
gboolean sp_view_is_hairline (SpBox box, SpPoint room);
