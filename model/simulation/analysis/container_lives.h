#pragma once

#include "model/simulation/analysis/pod_lives.h"
