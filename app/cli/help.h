#pragma once

#include "app/cli/command_line.h"
