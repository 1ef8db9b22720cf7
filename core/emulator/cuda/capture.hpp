// While a stream is being captured, what is queued on it becomes a node of a graph and does not
// run.
#pragma once

#include <gpulab/emulator/parts/graphs.h>

#include "emulator/cuda/runtime.hpp"

namespace gpulab::emulator {

// Queues the same operation on any stream.
using Work = std::function<cudaError_t(cudaStream_t)>;

// A place in a capture, as an event keeps it.
struct CapturePoint {
  cudaGraph_t graph = nullptr;
  std::set<cudaGraphNode_t> after = {};
};

bool is_capturing(cudaStream_t stream);
void capture(cudaStream_t stream, Work work);
CapturePoint capture_point_of(cudaStream_t stream);
// The stream becomes part of that capture, if it is not yet.
void join_capture(cudaStream_t stream, const CapturePoint& point);
// For a call that may not be made during a capture: true if there is one, which then fails too.
bool breaks_a_capture(std::optional<cudaStream_t> only_of = std::nullopt);

// What a launch with these parameters would do.
Work kernel_work(const cudaKernelNodeParams& parameters);

}  // namespace gpulab::emulator

struct CUgraphNode_st {
  gpulab::emulator::Work work;
  std::set<cudaGraphNode_t> after;
};

struct CUgraph_st {
  cudaGraphNode_t add(gpulab::emulator::Work work, std::set<cudaGraphNode_t> after) {
    return &nodes.emplace_back(CUgraphNode_st{std::move(work), std::move(after)});
  }

  std::deque<CUgraphNode_st> nodes;
};
