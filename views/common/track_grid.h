#pragma once

#include "views/common/shapes.h"
