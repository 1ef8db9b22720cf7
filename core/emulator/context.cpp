#include "emulator/context.hpp"

#include "emulator/budget.hpp"

namespace gpulab::emulator {

Context& context() {
  static auto* const the_context = new Context;
  return *the_context;
}

int& current_device() {
  thread_local int device = 0;
  return device;
}

cudaError_t& last_cuda_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

bool is_device(int ordinal) {
  return ordinal >= 0 && ordinal < static_cast<int>(context().devices.size());
}

cudaError_t api(const char* name, const std::function<cudaError_t()>& body) {
  if (in_kernel) stop({"unsupported", "unsupported", fmt::format("calling {} in a kernel", name)});
  const std::lock_guard lock(context().mutex);
  spend_on_call();
  const Device& device = context().devices[static_cast<std::size_t>(current_device())];
  const cudaError_t error = device.fault_known ? device.fault : body();
  if (device.fault_known) return last_cuda_error() = device.fault;
  if (error == cudaSuccess || error == cudaErrorNotReady) return error;
  send("cuda-error", {{"call", name},
                      {"name", cudaGetErrorName(error)},
                      {"text", cudaGetErrorString(error)},
                      {"frames", image().frames()}});
  return last_cuda_error() = error;
}

cudaError_t refuse(cudaError_t code, const Report& report) {
  send(report);
  return code;
}

Stream* stream_of(cudaStream_t handle) {
  if (address_of(handle) <= 1) return &order().legacy(current_device());
  if (address_of(handle) == 2) {
    thread_local std::map<int, Stream*> own;
    Stream*& stream = own[current_device()];
    if (!stream) stream = &order().create(current_device(), Stream::Kind::blocking);
    stream->per_thread = true;
    return stream;
  }
  Stream* stream = order().find(handle);
  if (stream && !stream->destroyed) return stream;
  Report report{"error", "bad-stream"};
  report.text = fmt::format("{} uses a stream that was {}.", report.at(image().frames()),
                            stream ? "destroyed" : "never created");
  report.hint = "A stream can be used from its cudaStreamCreate to its cudaStreamDestroy.";
  send(report);
  return nullptr;
}

void host_waits(Stream& stream) {
  order().wait(order().reach(stream));
  Device& device = context().devices[static_cast<std::size_t>(stream.device)];
  device.fault_known = device.fault != cudaSuccess;
}

void host_waits_for_device(int device) {
  order().wait_for_device(device);
  host_waits(order().legacy(device));
}

}  // namespace gpulab::emulator
