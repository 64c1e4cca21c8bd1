#pragma once

#include "app/window/menus.h"
