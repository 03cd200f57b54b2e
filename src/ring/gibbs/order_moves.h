// A Gibbs move and two Metropolis-Hastings moves on orders. Each leaves the
// law exp(beta * score) as it is.
#pragma once

#include "ring/common/splice.h"

typedef struct OrderSampler {
    Evidence evidence;
    Answer *answer;
    Rng rng;
    GappedOrder gapped; // the answer's order
    GappedOrder spare;  // the rest is scratch
    float *gains, *scratch, *scores;
    float *odds; // after a move: of each place, or of each partner vertex; their sum is `total`
    double total;
} OrderSampler;

typedef enum OrderMoveKind { ORDER_REINSERT, ORDER_REVERSE, ORDER_CARRY } OrderMoveKind;

typedef struct OrderMove {
    OrderMoveKind kind;
    Vertex subject;
    Vertex partner;  // the neighbour that was proposed for it
    Vertex far_end;  // the other end of the stretch
    size_t length;   // of the stretch; 0 if the proposal changes nothing or cannot be undone
    size_t from, to; // a reinsertion's places
    double gain;     // in score, if made
    double chance;   // of the place that was drawn, or of acceptance
    bool made;
} OrderMove;

// `state` holds what moves change. Call order_sampler_adopt() before the first move.
void order_sampler_make(OrderSampler *sampler, const Problem *problem, Answer *answer, Pool *state,
                        Pool *tables);

// Goes on from the answer's order, after it was set from outside.
void order_sampler_adopt(OrderSampler *sampler);

OrderMove order_sampler_move(OrderSampler *sampler, OrderMoveKind kind, double beta);
