#pragma once

#include "app/stage/page/top_bar.h"
