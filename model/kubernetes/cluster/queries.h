#pragma once

#include "model/kubernetes/cluster/frame.h"
