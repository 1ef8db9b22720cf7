#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gpulab {

// One thing that a GPU did, in seconds from the first such thing in the call.
struct Activity {
  // h2d is a copy from host to device, and so on. `other` is what a newer gpulab may have stored.
  enum class Kind : std::uint8_t { kernel, h2d, d2h, d2d, memset, other };

  Kind kind = Kind::other;
  std::string name;
  int device = 0, stream = 0;
  double start = 0, end = 0;
  double bytes = 0;
  bool pageable = false;
  std::array<std::int64_t, 3> grid{}, block{};
  std::string symbol = {};  // a kernel's name for the linker, which results do not keep

  // Copies and fills within GPU memory count with the kernels: a variant could do its work through
  // them.
  bool computes() const { return kind != Kind::h2d && kind != Kind::d2h; }
};

using Timeline = std::vector<Activity>;

}  // namespace gpulab
