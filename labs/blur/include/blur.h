// What all of the lab's files share.
#pragma once

// No radius is larger, so arrays may be sized for this one.
constexpr int max_radius = 8;
constexpr int max_weights = (2 * max_radius + 1) * (2 * max_radius + 1);
