#pragma once

#include "app/stage/console/kubectl_console.h"
