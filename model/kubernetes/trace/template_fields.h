#pragma once

#include "model/kubernetes/trace/subjects.h"
