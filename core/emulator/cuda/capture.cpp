#include "emulator/cuda/capture.hpp"

#include "emulator/host/host.hpp"

namespace gpulab::emulator {
namespace {

struct Capture {
  cudaStream_t origin = nullptr;
  const CpuThread* thread = nullptr;
  bool is_relaxed = false, is_broken = false;
};

std::map<cudaGraph_t, Capture> captures;
std::map<cudaStream_t, CapturePoint> capturing;

// Every node must come before the end of the stream where the capture began.
bool has_unjoined_work(const CapturePoint& end) {
  std::set<cudaGraphNode_t> reached = end.after;
  for (auto node = end.graph->nodes.end(); node != end.graph->nodes.begin();) {
    --node;
    if (!reached.contains(&*node)) return true;
    reached.insert(node->after.begin(), node->after.end());
  }
  return false;
}

}  // namespace

bool is_capturing(cudaStream_t stream) { return capturing.contains(stream); }

void capture(cudaStream_t stream, Work work) {
  CapturePoint& point = capturing.at(stream);
  point.after = {point.graph->add(std::move(work), point.after)};
}

CapturePoint capture_point_of(cudaStream_t stream) { return capturing.at(stream); }

void join_capture(cudaStream_t stream, const CapturePoint& point) {
  if (!captures.contains(point.graph)) return;
  CapturePoint& own = capturing[stream];
  own.graph = point.graph;
  own.after.insert(point.after.begin(), point.after.end());
}

bool breaks_a_capture(std::optional<cudaStream_t> only_of) {
  bool breaks = false;
  for (const auto& [stream, point] : capturing) {
    Capture& capture = captures.at(point.graph);
    const bool is_hit =
        only_of ? *only_of == stream : capture.thread == &this_thread() && !capture.is_relaxed;
    if (is_hit) breaks = capture.is_broken = true;
  }
  return breaks;
}

}  // namespace gpulab::emulator

using namespace gpulab::emulator;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api(__func__, [&] {
    if (!stream || stream == cudaStreamLegacy) return cudaErrorStreamCaptureUnsupported;
    if (!stream_of(stream)) return cudaErrorInvalidResourceHandle;
    if (is_capturing(stream)) return cudaErrorIllegalState;
    cudaGraph_t& graph = capturing[stream].graph;
    cudaGraphCreate(&graph, 0);
    captures[graph] = {.origin = stream,
                       .thread = &this_thread(),
                       .is_relaxed = mode == cudaStreamCaptureModeRelaxed};
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return api(__func__, [&] {
    if (!is_capturing(stream) || captures.at(capturing[stream].graph).origin != stream)
      return cudaErrorIllegalState;
    const CapturePoint end = capturing[stream];
    const bool is_broken = captures.extract(end.graph).mapped().is_broken;
    std::erase_if(capturing, [&](const auto& entry) { return entry.second.graph == end.graph; });
    *graph = nullptr;
    if (is_broken) return cudaErrorStreamCaptureInvalidated;
    if (has_unjoined_work(end)) return cudaErrorStreamCaptureUnjoined;
    *graph = end.graph;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  *status = is_capturing(stream) ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
  return cudaSuccess;
}
