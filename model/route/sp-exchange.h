/* The traffic of a collective with a kind. Each member owns an equal slice of the tensor. */
#pragma once

#include "model/route/sp-tour.h"
#include "model/route/sp-transport.h"

typedef struct
{
  SpRoute *route;
  const SpTarget *target;
  const SpCollective *collective;
  const SpTour *tour;
} SpExchange;

/* What goes one way between two members. */
typedef struct
{
  guint64 summed; /* partial sums, on their way to the owners of their slices */
  guint64 copied;
} SpCargo;

/* @bytes × @count / the number of members, rounded down. */
guint64 sp_exchange_count_slices (const SpExchange *self, guint64 bytes, guint64 count);

/* What @n_senders members send over the one way that joins them to all others. Their slices are @owned bytes,
 * and a broadcast starts among them if @has_root. */
SpCargo sp_exchange_get_cargo (const SpExchange *self, guint n_senders, guint64 owned, gboolean has_root);

/* Joins the members of @stop to its leader. */
void sp_exchange_route_on_chip (const SpExchange *self, const SpStop *stop);

/* Joins the leaders of two or more chips. Returns the cycles that this takes beyond those of its loads. */
double sp_exchange_route_between_chips (const SpExchange *self);
