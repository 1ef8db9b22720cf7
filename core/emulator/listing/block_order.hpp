// When a warp's lanes have parted, it runs those first that are furthest behind, and so they meet
// again. For that, a basic block must come after all that lead to it, and a loop's blocks before
// whatever follows the loop.
#pragma once

#include <cstddef>
#include <vector>

namespace gpulab {

struct OrderedBlock {
  std::size_t block = 0;
  std::size_t rest_of_loop = 0;  // how many later ones are in its innermost loop
};

using Successors = std::vector<std::vector<std::size_t>>;

// The function starts at block 0.
std::vector<OrderedBlock> order_blocks(const Successors& successors);

}  // namespace gpulab
