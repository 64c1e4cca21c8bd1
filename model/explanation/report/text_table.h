#pragma once

#include "model/base/text.h"
