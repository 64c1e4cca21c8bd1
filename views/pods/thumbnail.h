#pragma once

#include "views/pods/timeline.h"
