#pragma once

#include "app/files/gallery/gallery.h"
