#pragma once

#include "views/common/text.h"
