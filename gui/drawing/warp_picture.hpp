#pragma once

#include <QImage>

#include "data/warp_map.hpp"

namespace gpulab {

// On white, at twice the size, and without its caption.
QImage warp_picture(const WarpMap& map);

}  // namespace gpulab
