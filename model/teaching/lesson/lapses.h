#pragma once

#include "model/teaching/lesson/played_lesson.h"
