#pragma once

#include "model/kubernetes/api/metadata.h"
