#pragma once

namespace gpulab {

// What a worker is started with: the socket to its runner, and the memory of the buffers.
inline constexpr int worker_socket = 3, worker_memory = 4;

}  // namespace gpulab
