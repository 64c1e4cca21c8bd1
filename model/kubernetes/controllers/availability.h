#pragma once

#include "model/kubernetes/controllers/replica_set_controller.h"
