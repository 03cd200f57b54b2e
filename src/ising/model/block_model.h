// The degree-corrected block model of Karrer and Newman, for any number of groups.
//
// A pair expects d_u d_v / (sum of degrees) edges, times a rate. Each group has its own rate
// inside, and the rate between two groups is the product of a factor for each. So the model grows
// with the number of groups, not its square, and with up to three groups nothing is lost by that.
// An edge's class of weight has one law inside groups and another between them.
#pragma once

#include "graph/partition.h"
#include "ising/model/weight_classes.h"

// Edges are counted by their ends, so each counts twice.
typedef struct BlockGroup {
    double size, degree, inside; // counts, or their expectations: vertices, ends, and ends inside
    double share;                // of the vertices
    double rate, outward;        // the rate inside, and the factor for rates to other groups
} BlockGroup;

typedef struct BlockClass {
    double ends, inside;
    double inside_ratio, across_ratio; // its chance there, over its share of all edges
} BlockClass;

typedef struct BlockModel {
    size_t group_count;
    BlockGroup *groups;
    BlockClass classes[WEIGHT_CLASSES];
    bool symmetric; // all groups have one size and one rate: the planted partition model
    bool weighted;  // else the classes are ignored
} BlockModel;

// Sets the counts from labels, for which `groups` must have room, and is not symmetric. It is
// weighted if that pays for its parameters. `classes` may be NULL. Label 0 is left out.
void block_model_count(BlockModel *model, const Weights *graph, const uint8_t *classes,
                       Partition partition);

// Sets the parameters from the counts. `extra` ends are added to each, so that no rate is 0.
void block_model_fit(BlockModel *model, double extra);

// For counted labels: the log-likelihood ratio of the edges, against one group. Each counts once.
double block_model_likelihood(const BlockModel *model);

// The log probability of the counted labels themselves.
double block_model_label_prior(const BlockModel *model);

// What the parameters cost, as in Schwarz's criterion. The log-likelihood less this is the
// evidence.
double block_model_penalty(const BlockModel *model);

// The counts of all groups together.
BlockGroup block_model_total(const BlockModel *model);

// How many more of the edges lie inside groups than chance would put there, as a share of all.
double block_model_modularity(const BlockModel *model);

// The model lets a pair have several edges, so its counts vary more than a dense graph's can. Each
// edge counts this many times to make up for that, as in a quasi-likelihood.
double block_model_multiplicity(const BlockModel *model);

// The group, from 0, that has `rank` larger ones.
size_t block_model_by_size(const BlockModel *model, size_t rank);
