#pragma once

#include "model/teaching/drills/drill.h"
