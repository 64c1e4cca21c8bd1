#pragma once

#include "model/input/lesson.h"
