// The moves of Algorithm 1, described for people.
#pragma once

#include "graph/names.h"
#include "ring/greedy/rules.h"
#include "step/move.h"

void greedy_describe_start(Move *move, const Names *names, const BestPairs *graph, size_t k,
                           Vertex start);
void greedy_describe_arrangement(Move *move, const Names *names, const BestPairs *graph, size_t k,
                                 const StartOrder *arrangement);

// `placed` is the rule's winner, the vertex that the user chose in its stead, or NO_VERTEX.
void greedy_describe_choice(Move *move, const Names *names, const Frontier *frontier,
                            GreedyChoice choice, Vertex placed);
