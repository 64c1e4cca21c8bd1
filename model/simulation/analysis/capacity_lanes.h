#pragma once

#include "model/simulation/analysis/resource_use.h"
