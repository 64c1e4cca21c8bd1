#pragma once

#include "model/explanation/wording/summary_words.h"
