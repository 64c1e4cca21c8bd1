#pragma once

#include "model/kubernetes/api/pod_template.h"
