#pragma once

#include "model/explanation/wording/explanation.h"
