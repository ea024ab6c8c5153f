/* What the routing of flows and of collectives share. */
#pragma once

#include "model/route/sp-transport.h"

void sp_route_reset (SpRoute *self);
