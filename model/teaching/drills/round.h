#pragma once

#include "model/teaching/drills/progress.h"
