#pragma once

namespace gpulab {

// What a worker is started with: the socket to its runner, and the memory of the buffers.
inline constexpr int worker_socket = 3, worker_memory = 4;

// A whole program has only the socket, and this variable to say so. Without it, the program starts
// gpulab under this name.
inline constexpr const char* supervised_gpus_variable = "GPULAB_SUPERVISED_GPUS";
inline constexpr const char* supervisor_name = "gpulab-supervisor";
// Set for a program that is to be counted.
inline constexpr const char* profiled_variable = "GPULAB_PROFILED";

}  // namespace gpulab
