#pragma once

#include "model/kubernetes/api/patch.h"
