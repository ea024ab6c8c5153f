/* Tensors that are in another memory than they were. */
#pragma once

#include "model/document/sp-document-private.h"

typedef struct
{
  char *name;
  char *from; /* "Dram on chip 0", "memory 2" and so on */
  char *to;
} SpTensorMove;

/* SpTensorMoves, by name. Two artifacts state their tensors; in other files a tensor is the label of flows
 * that read or write memory. */
GArray *sp_tensor_moves_find (SpDocument *before, SpDocument *after);
