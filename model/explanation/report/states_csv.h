#pragma once

#include "model/explanation/report/run_report.h"
