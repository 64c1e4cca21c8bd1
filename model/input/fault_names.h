#pragma once

#include "model/input/read_settings.h"
