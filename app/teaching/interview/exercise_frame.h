#pragma once

#include "app/teaching/interview/exercise_page.h"
