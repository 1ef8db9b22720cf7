// malloc and new in a kernel. Each block that they give is a buffer like any other.
#pragma once

#include <cstddef>

namespace gpulab::emulator {

// False in the host's code, and inside Thrust and CUB, which use its heap.
bool uses_device_heap();
void* allocate_in_kernel(const void* return_address, std::size_t bytes);
void free_in_kernel(const void* return_address, void* memory);

}  // namespace gpulab::emulator
