#pragma once

#include "app/files/export/export_menu.h"
