// nvcc preprocesses a file twice: for the host, and for the GPU with __CUDA_ARCH__ defined. This
// makes one text of the two, in which each function has the body that its side would get.
#pragma once

#include <string>
#include <string_view>

namespace gpulab {

std::string merge_passes(std::string_view for_host, std::string_view for_gpu);

}  // namespace gpulab
