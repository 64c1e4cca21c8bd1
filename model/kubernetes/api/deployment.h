#pragma once

#include "model/kubernetes/api/objects.h"
