#pragma once

#include "model/explanation/story/markers.h"
