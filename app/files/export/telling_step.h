#pragma once

#include "app/files/export/stills.h"
