#pragma once

#include "model/editing/edits.h"
