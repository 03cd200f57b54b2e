// The moves of the order sampler, in words and as a picture.
#pragma once

#include "ring/gibbs/order_moves.h"
#include "step/move.h"
#include "step/plot.h"

enum { ODDS_POINTS = 200 };

// Call it straight after the move. The rule is the move's kind.
void order_describe(const OrderSampler *sampler, const OrderMove *made, const Names *names,
                    Move *move);

// The scores that set the odds of the move's draw, along the order. `points` holds ODDS_POINTS:
// each is the best of its stretch.
Plot order_plot_odds(const OrderSampler *sampler, const OrderMove *made, PlotPoint *points);
