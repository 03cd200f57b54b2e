// What each `:` command does.
#pragma once

#include "tui/control/actions.h"

Need instruction_need(const Instruction *instruction);
void instruction_perform(App *app, const Instruction *instruction, const char *line);
