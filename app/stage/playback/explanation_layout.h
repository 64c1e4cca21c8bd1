#pragma once

#include "app/stage/playback/explanation_panel.h"
