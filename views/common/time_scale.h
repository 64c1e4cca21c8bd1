#pragma once

#include "views/common/time_axis.h"
