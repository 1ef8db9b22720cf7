#include "emulator/cuda/runtime.hpp"

#include <unistd.h>

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

void Runtime::set_scrutiny(const Scrutiny& scrutiny) {
  budget = Budget(scrutiny);
  ledger =
      scrutiny.counting == Scrutiny::Counting::none ? nullptr : std::make_unique<Ledger>(image);
}

HostThread& host_thread() {
  // That of a program's first thread is never destroyed, since its static objects may call CUDA at
  // exit.
  static HostThread& main_threads = *new HostThread;
  thread_local HostThread own;
  thread_local const bool is_first = gettid() == getpid();
  return is_first ? main_threads : own;
}

cudaError_t api(const char* name, const std::function<cudaError_t()>& body) {
  if (running.block)
    end_process(
        evidence::Unsupported{.sort = evidence::Unsupported::Sort::call_in_kernel, .name = name});
  Runtime& cuda = runtime();
  // Threads that take work as they come should each get some.
  host().scheduler.take_turns();
  if (++cuda.calls > cuda.budget.calls)
    end_process(evidence::OutOfSteps{
        .sort = evidence::OutOfSteps::Sort::calls, .frames = frames(), .steps = cuda.budget.calls});
  cuda.call_is_explained = false;
  const Device& device = current_device();
  cudaError_t error = device.fault_known ? cudaSuccess : body();
  ++cuda.generation;
  if (device.fault_known) {
    error = static_cast<cudaError_t>(device.fault);
  } else if (error == cudaSuccess || error == cudaErrorNotReady) {
    return error;
  } else if (!cuda.call_is_explained) {
    cuda.witness(evidence::FailedCall{.frames = frames(), .call = name, .error = describe(error)});
  }
  host_thread().last_error = error;
  return error;
}

cudaError_t refuse(cudaError_t error, const evidence::Event& why) {
  runtime().witness(why);
  runtime().call_is_explained = true;
  return error;
}

void end_process(const evidence::Event& why) {
  if (runtime().ledger) runtime().ledger->report(runtime().witness);
  runtime().witness(why);
  end_process();
}

void end_process() {
  std::fflush(nullptr);
  _exit(1);
}

evidence::CudaError describe(cudaError_t error) {
  return {.name = cudaGetErrorName(error), .text = cudaGetErrorString(error)};
}

bool is_usable(const Extent& extent, const char* call) {
  const bool usable = is_usable(runtime(), extent, call);
  if (!usable) runtime().call_is_explained = true;
  return usable;
}

Stream* stream_of(cudaStream_t handle) {
  Order& order = runtime().order;
  const int device = host_thread().device;
  if (!handle || handle == cudaStreamLegacy) return &order.legacy(device);
  if (handle == cudaStreamPerThread) {
    thread_local std::map<int, Stream*> own;
    Stream*& stream = own[device];
    if (!stream) stream = &order.create(device, Stream::Kind::blocking);
    stream->per_thread = true;
    return stream;
  }
  Stream* stream = order.find(handle);
  if (stream && !stream->destroyed) return stream;
  using Sort = evidence::BadStream::Sort;
  refuse(cudaErrorInvalidResourceHandle,
         evidence::BadStream{.sort = stream ? Sort::destroyed : Sort::never_created,
                             .frames = frames()});
  return nullptr;
}

Op begin_operation(Stream& stream, evidence::Operation::Sort sort, std::string name, Frames place) {
  Runtime& cuda = runtime();
  ++cuda.generation;
  cuda.authorship.credit_changes_to_host();
  cuda.regions.use_variables_of(stream.device);
  cuda.order.forget_if_many();
  // Beside kernels and copies, only a library's calls are work that anybody times.
  const bool is_timed = sort != evidence::Operation::Sort::staged_copy &&
                        !name.starts_with("cudaM") && !name.starts_with("cudaFree");
  const Op op =
      cuda.order.begin(stream, {.sort = sort, .name = std::move(name), .frames = std::move(place)});
  if (is_timed) host_thread().newest_work[&stream] = op;
  return op;
}

Queued newest_on(const Stream& stream) {
  return {.device = stream.device,
          .queue = static_cast<std::int64_t>(stream.index),
          .stamp = stream.clock[stream.index],
          .follows = [&stream](Op op) { return runtime().order.has_ended(op, stream.clock); }};
}

void host_waits(Stream& stream) {
  runtime().order.wait(runtime().order.reach(stream));
  Device& device = runtime().device(stream.device);
  device.fault_known = device.fault != cudaSuccess;
}

void host_waits_for_device(int device) {
  runtime().order.wait_for_device(device);
  host_waits(runtime().order.legacy(device));
}

}  // namespace gpulab::emulator
