// The runtime's functions for streams and events.
#include "base/clock.hpp"
#include "emulator/cuda/capture.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

struct CUevent_st {
  int device = 0;
  bool timed = true;
  bool recorded = false, queried = false;
  bool awaited = false;  // since it was last recorded
  VectorClock clock = {};
  gpulab::Frames frames = {};
  double seconds = 0;
  CapturePoint in_capture = {};
};

namespace {

std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
const gpulab::Stopwatch since_start;

cudaError_t with_stream(const char* call, cudaStream_t handle,
                        const std::function<cudaError_t(Stream&)>& body) {
  return api(call, [&] {
    Stream* stream = stream_of(handle);
    return stream ? body(*stream) : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t with_event(const char* call, cudaEvent_t event,
                       const std::function<cudaError_t()>& body) {
  return api(call,
             [&] { return events.contains(event) ? body() : cudaErrorInvalidResourceHandle; });
}

// Work is never done when first queried about, so that code which takes one look for a wait is
// found out.
cudaError_t query(const VectorClock& clock, bool& queried) {
  if (!runtime().order.host_has_waited_for(clock) && !std::exchange(queried, true))
    return cudaErrorNotReady;
  runtime().order.wait(clock);
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  // A kernel's own launches run one after another, whatever their streams.
  if (running.block) {
    *stream = cudaStreamFireAndForget;
    return cudaSuccess;
  }
  return api(__func__, [&] {
    if (!stream || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    *stream = reinterpret_cast<cudaStream_t>(&runtime().order.create(
        host_thread().device, flags == 0 ? Stream::Kind::blocking : Stream::Kind::non_blocking));
    return cudaSuccess;
  });
}

// It does not wait: what is queued goes on.
cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  if (running.block) return cudaSuccess;
  return with_stream(__func__, handle, [](Stream& stream) {
    stream.destroyed = stream.kind != Stream::Kind::legacy && !stream.per_thread;
    if (stream.destroyed) return cudaSuccess;
    return refuse(cudaErrorInvalidResourceHandle,
                  evidence::BadStream{.sort = evidence::BadStream::Sort::default_destroyed,
                                      .frames = frames()});
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return with_stream(__func__, handle, [&](Stream& stream) {
    if (breaks_a_capture(handle)) return cudaErrorStreamCaptureUnsupported;
    host_waits(stream);
    return cudaSuccess;
  });
}

// It runs at once, as if the host had waited for the stream. That may hide a race, but a function
// that tells the host's threads of the work's end is never accused of one.
cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
  if (is_capturing(handle)) {
    capture(handle, [=](cudaStream_t later) { return cudaLaunchHostFunc(later, function, data); });
    return cudaSuccess;
  }
  const cudaError_t error = cudaStreamSynchronize(handle);
  if (error == cudaSuccess) function(data);
  return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t function, void* data,
                                  unsigned) {
  const cudaError_t status = cudaStreamSynchronize(handle);
  function(handle, status, data);
  return status;
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return with_stream(__func__, handle, [](Stream& stream) {
    return query(runtime().order.reach(stream), stream.queried);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned) {
  return with_stream(__func__, handle, [&](Stream& stream) {
    if (!events.contains(event)) return cudaErrorInvalidResourceHandle;
    event->awaited = true;
    join_capture(handle, event->in_capture);
    runtime().order.follow(stream, event->clock);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api(__func__, [&] {
    if (!event) return cudaErrorInvalidValue;
    auto made = std::make_unique<CUevent_st>(
        CUevent_st{.device = host_thread().device, .timed = (flags & cudaEventDisableTiming) == 0});
    *event = made.get();
    events[*event] = std::move(made);
    return cudaSuccess;
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api(__func__, [&] {
    return events.erase(event) > 0 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
  return with_stream(__func__, handle, [&](Stream& stream) {
    if (!events.contains(event) || event->device != stream.device)
      return cudaErrorInvalidResourceHandle;
    if (is_capturing(handle)) {
      event->in_capture = capture_point_of(handle);
      return cudaSuccess;
    }
    const VectorClock& clock = runtime().order.reach(stream);
    if (event->recorded && !event->awaited)
      runtime().order.note_replaced_event(event->clock, clock, frames());
    *event = {.device = event->device,
              .timed = event->timed,
              .recorded = true,
              .clock = clock,
              .frames = frames(),
              .seconds = since_start.seconds()};
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(__func__, event, [&] {
    runtime().order.wait(event->clock);
    return cudaSuccess;
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return with_event(__func__, event, [&] { return query(event->clock, event->queried); });
}

// A task must do the same on every run, so it gets no time. A program may divide by its time.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_event(__func__, start, [&] {
    if (!events.contains(end) || !start->recorded || !end->recorded || !start->timed || !end->timed)
      return cudaErrorInvalidResourceHandle;
    Runtime& cuda = runtime();
    cuda.witness(evidence::TimeTaken{frames()});
    if (!cuda.order.host_has_waited_for(end->clock))
      cuda.witness(evidence::EarlyClock{.sort = evidence::EarlyClock::Sort::of_event,
                                        .stop = frames(),
                                        .running = {.frames = end->frames}});
    *milliseconds =
        cuda.budget.is_program() ? static_cast<float>(1000 * (end->seconds - start->seconds)) : 0;
    return cudaSuccess;
  });
}
