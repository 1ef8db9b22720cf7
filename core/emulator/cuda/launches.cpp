// From <<< >>> to the executor: CUDA's limits on a launch, and what its result means for the
// device.
#include <cstring>

#include "emulator/cuda/runtime.hpp"
#include "emulator/executor/launch.hpp"

namespace gpulab::emulator {
namespace {

struct Configuration {
  evidence::Launch launch;
  cudaStream_t stream = nullptr;
};

// A stack, since a launch's arguments may launch too.
thread_local std::vector<Configuration> configurations;
thread_local cudaError_t launch_result = cudaSuccess;

bool is_within(evidence::Sides sides, evidence::Sides most) {
  return sides.count() > 0 && sides.x <= most.x && sides.y <= most.y && sides.z <= most.z;
}

// What a kernel's static and dynamic shared memory may come to. Once a limit has been asked for, it
// bounds the dynamic part alone.
std::size_t shared_limit_of(Address kernel, std::size_t static_bytes) {
  const auto& limits = current_device().dynamic_shared_limits;
  return limits.contains(kernel) ? std::min(limits.at(kernel) + static_bytes, most_shared_bytes)
                                 : usual_shared_bytes;
}

std::optional<evidence::RefusedLaunch> refusal_of(const evidence::Launch& launch, Address kernel,
                                                  long launch_bound) {
  const std::size_t static_bytes = runtime().static_shared_bytes[kernel],
                    limit = shared_limit_of(kernel, static_bytes);
  const std::int64_t most_threads = std::min<std::int64_t>(launch_bound, most_threads_in_a_block);
  const bool fits = is_within(launch.grid, {INT32_MAX, 65535, 65535}) &&
                    is_within(launch.block, {1024, 1024, 64}) &&
                    launch.block.count() <= most_threads && static_bytes <= limit &&
                    launch.dynamic_shared_bytes <= limit - static_bytes;
  if (fits) return std::nullopt;
  return evidence::RefusedLaunch{.launch = launch,
                                 .error = describe(cudaErrorInvalidValue),
                                 .most_threads = most_threads,
                                 .static_shared_bytes = static_bytes,
                                 .most_shared_bytes = limit};
}

void add_to_totals(const LaunchResult& result) {
  evidence::Totals& totals = runtime().totals;
  if (totals.stored_bytes && result.stored_bytes) {
    *totals.stored_bytes += *result.stored_bytes;
  } else {
    totals.stored_bytes.reset();
  }
  totals.reach = totals.reach && result.reach ? std::max(totals.reach, result.reach) : std::nullopt;
}

[[noreturn]] void call_hosts_function() {
  const Site site = runtime().image.site_of(__builtin_return_address(0));
  runtime().witness(
      evidence::HostsFunctionPointer{.frames = {site}, .thread = running.block->thread_id()});
  running.block->abandon({.sort = BlockEnding::Sort::faulted, .error = cudaErrorLaunchFailure});
}

// A pointer to a function that the host took does no harm until a thread calls through it. So
// these are the arguments with each such pointer led to a fault, or none if they have none.
std::vector<Address> arguments_for_gpu(Span arguments) {
  const Runtime& cuda = runtime();
  std::vector<Address> words((arguments.bytes + sizeof(Address) - 1) / sizeof(Address));
  std::memcpy(words.data(), bytes_at(arguments.start), arguments.bytes);
  bool has_changed = false;
  for (Address& word : words) {
    const Symbol* symbol = cuda.image.holds(word) ? cuda.image.symbol_at(word) : nullptr;
    if (!symbol || !symbol->is_code || symbol->span.start != word ||
        cuda.real_addresses.contains(word))
      continue;
    word = reinterpret_cast<Address>(call_hosts_function);
    has_changed = true;
  }
  return has_changed ? words : std::vector<Address>();
}

KernelRecord& record_of(KernelCode code) {
  const auto [record, is_new] = runtime().kernels.try_emplace(code);
  if (is_new) {
    const Address twin = runtime().image.unchecked_twin_of(reinterpret_cast<Address>(code));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): from the table of symbols
    record->second.unchecked = reinterpret_cast<KernelCode>(twin);
  }
  return record->second;
}

// `function` is the kernel as the host knows it.
cudaError_t start(const Configuration& configuration, const gpulab_emulator::KernelInfo& info,
                  Address function, KernelCode code, Span arguments) {
  Runtime& cuda = runtime();
  const evidence::Launch& launch = configuration.launch;
  cuda.witness(launch);
  if (const auto refusal = refusal_of(launch, function, info.most_threads))
    return refuse(cudaErrorInvalidValue, *refusal);
  Stream* stream = stream_of(configuration.stream);
  if (!stream) return cudaErrorInvalidResourceHandle;
  if (stream->device != launch.device) {
    return refuse(cudaErrorInvalidResourceHandle,
                  evidence::BadStream{.sort = evidence::BadStream::Sort::of_other_device,
                                      .frames = launch.frames,
                                      .stream_device = stream->device,
                                      .current_device = launch.device});
  }
  if (cuda.suppresses_launches || current_device().fault != cudaSuccess) return cudaSuccess;

  begin_operation(*stream, evidence::Operation::Sort::kernel, info.name, launch.frames);
  const std::vector<Address> changed = arguments_for_gpu(arguments);
  if (!changed.empty()) arguments.start = address_of(changed.data());
  const Kernel kernel{.frames = launch.frames,
                      .grid = launch.grid,
                      .block = launch.block,
                      .checked = code,
                      .record = &record_of(code),
                      .arguments = arguments,
                      .dynamic_shared_bytes = launch.dynamic_shared_bytes,
                      .most_static_shared_bytes = shared_limit_of(function, usual_shared_bytes) -
                                                  launch.dynamic_shared_bytes};
  const LaunchResult result = run_launch(cuda, *stream, kernel, cuda.budget);
  if (result.ends_call) end_process(*result.ends_call);
  cuda.authorship.credit_changes_to_gpu(result.bytes_shown_to_host);
  add_to_totals(result);
  current_device().fault = result.fault;

  // Which variables are the kernel's shows only when it uses them.
  std::size_t& static_bytes = cuda.static_shared_bytes[function];
  static_bytes = std::max(static_bytes, result.static_shared_bytes);
  if (!result.refused) return cudaSuccess;
  if (const auto refusal = refusal_of(launch, function, info.most_threads))
    return refuse(cudaErrorInvalidValue, *refusal);
  return cudaErrorInvalidValue;
}

}  // namespace
}  // namespace gpulab::emulator

namespace gpulab_emulator {

using namespace gpulab::emulator;

void configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  const gpulab::evidence::Launch launch{.frames = frames(),
                                        .grid = {grid.x, grid.y, grid.z},
                                        .block = {block.x, block.y, block.z},
                                        .dynamic_shared_bytes = shared_bytes,
                                        .device = host_thread().device,
                                        .device_by_default = !host_thread().has_set_device};
  configurations.push_back({.launch = launch, .stream = stream});
}

void launch(const KernelInfo& kernel, void (*run)(const void*), const void* arguments,
            size_t bytes) {
  if (running.block || configurations.empty()) {
    gpulab::Frames callers = frames();
    callers.erase(callers.begin());  // that one is in the kernel
    end_process(gpulab::evidence::GpuCodeCalled{.frames = callers, .by_host = !running.block});
  }
  Configuration configuration = std::move(configurations.back());
  configurations.pop_back();
  configuration.launch.lacks_block_index = kernel.lacks_block_index;
  const Symbol* function = runtime().image.symbol_at(address_of(__builtin_return_address(0)) - 1);
  launch_result = api(kernel.name, [&] {
    return start(configuration, kernel, function ? function->span.start : 0, run,
                 {address_of(arguments), bytes});
  });
}

cudaError_t last_launch_result() { return launch_result; }

}  // namespace gpulab_emulator
