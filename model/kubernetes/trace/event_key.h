#pragma once

#include "model/kubernetes/trace/event.h"
