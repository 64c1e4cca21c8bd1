#pragma once

#include "model/explanation/story/story.h"
