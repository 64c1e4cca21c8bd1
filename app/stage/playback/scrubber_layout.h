#pragma once

#include "app/stage/playback/scrubber.h"
