#pragma once

#include "app/teaching/interview/exercise_room.h"
