#pragma once

#include "model/input/read_lesson.h"
