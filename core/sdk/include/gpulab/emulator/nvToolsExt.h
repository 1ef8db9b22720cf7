#pragma once

#warning "CUDA 13 lacks nvToolsExt.h"

#include "libraries/nvtx.h"
