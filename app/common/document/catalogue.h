#pragma once

#include "app/common/document/course_file.h"
