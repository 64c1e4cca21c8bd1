#pragma once

#include "model/explanation/wording/words.h"
