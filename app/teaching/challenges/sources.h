#pragma once

#include "app/teaching/challenges/exercise_files.h"
