// The sequence of an order's pieces: a shortest path through them, by their mean weights.
#pragma once

#include "graph/answer.h"
#include "graph/weights.h"

// `pieces` are the first `count` of the order. If their sequence changes, each is also turned to
// face the one before it.
bool pieces_lay_side_by_side(Answer *order, const OrderPiece *pieces, size_t count,
                             const Weights *weights, uint64_t seed, Error *error);
