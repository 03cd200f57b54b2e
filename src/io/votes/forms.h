// The two forms of a table of votes. Each leaves codes in the file's votes.
#pragma once

#include "io/votes/vote_reader.h"

// A row for each voter, or for each poll.
bool votes_read_wide(VoteReader *reader);

// A row for each vote.
bool votes_are_long(VoteReader *reader);
bool votes_read_long(VoteReader *reader);
