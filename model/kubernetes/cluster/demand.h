#pragma once

#include "model/kubernetes/cluster/track.h"
