// From <<< >>> to the executor: CUDA's limits on a launch, and what its result means for the
// device.
#include <cstring>
#include <mutex>

#include "emulator/cuda/capture.hpp"
#include "emulator/executor/launch.hpp"

namespace gpulab::emulator {
namespace {

using gpulab_emulator::LaunchStyle;

struct Configuration {
  evidence::Launch launch;
  cudaStream_t stream = nullptr;
  LaunchStyle style = LaunchStyle::plain;
  Work* recorded_in = nullptr;  // if it is for a graph's node, and not to run now
};

// With its own copy of the arguments, so that it can run later.
struct Request {
  Configuration configuration;
  gpulab_emulator::KernelInfo info;
  Address function = 0;  // the kernel as the host knows it
  KernelCode code = nullptr;
  std::vector<Address> arguments;
  std::size_t argument_bytes = 0;
  bool is_by_kernel = false;
};

// A stack, since a launch's arguments may launch too.
thread_local std::vector<Configuration> configurations;
thread_local cudaError_t launch_result = cudaSuccess;

std::map<const void*, void (*)(const void*, void**)> known_kernels;
// What the running launch's threads have launched.
std::vector<Request> children;
std::mutex children_mutex;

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

// A pointer to a function that the host took does no harm until a thread calls through it. So each
// such pointer is led to a fault.
void redirect_hosts_functions(std::vector<Address>& arguments) {
  const Runtime& cuda = runtime();
  for (Address& word : arguments) {
    const Symbol* symbol = cuda.image.holds(word) ? cuda.image.symbol_at(word) : nullptr;
    if (symbol && symbol->is_code && symbol->span.start == word &&
        !cuda.real_addresses.contains(word))
      word = reinterpret_cast<Address>(call_hosts_function);
  }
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

cudaError_t start(Request request);

Work work_of(const Request& request) {
  return [request](cudaStream_t stream) {
    Request now = request;
    now.configuration.stream = stream;
    return start(std::move(now));
  };
}

// A kernel cannot wait for what it launches, so that may as well run when it has ended.
void start_children(const Configuration& parent) {
  std::vector<Request> requests = std::exchange(children, {});
  std::ranges::stable_partition(requests, [](const Request& child) {
    return child.configuration.stream != cudaStreamTailLaunch;
  });
  for (Request& child : requests) {
    child.configuration.stream = parent.stream;
    child.configuration.launch.device = parent.launch.device;
    start(std::move(child));
  }
}

LaunchResult run_for_ledger(const Request& request, const Stream& stream, const Kernel& kernel) {
  Runtime& cuda = runtime();
  cuda.ledger->add_kernel(newest_on(stream), static_cast<double>(kernel.grid.count()) *
                                                 static_cast<double>(kernel.block.count()));
  if (kernel.style == LaunchStyle::library) return run_launch(cuda, stream, kernel, cuda.budget);
  evidence::KernelTally& tally =
      cuda.ledger->account_of(reinterpret_cast<Address>(request.code)).tally;
  tally.name = request.info.name;
  if (const Symbol* symbol = cuda.image.symbol_at(request.function))
    tally.symbol = symbol->linker_name;
  return run_counted_launch(cuda, stream, kernel, cuda.budget, *cuda.ledger);
}

cudaError_t start(Request request) {
  Runtime& cuda = runtime();
  const Configuration& configuration = request.configuration;
  const evidence::Launch& launch = configuration.launch;
  const gpulab_emulator::KernelInfo& info = request.info;
  const Address function = request.function;
  if (is_capturing(configuration.stream)) {
    capture(configuration.stream, work_of(request));
    return cudaSuccess;
  }
  cuda.witness(launch);
  if (const auto refusal = refusal_of(launch, function, info.most_threads))
    return refuse(cudaErrorInvalidValue, *refusal);
  // No GPU has more than 200 multiprocessors, of 2,048 threads or 32 blocks.
  if (configuration.style == LaunchStyle::cooperative &&
      launch.grid.count() * std::max<std::int64_t>(launch.block.count(), 64) > 200 * 2048)
    return refuse(cudaErrorCooperativeLaunchTooLarge,
                  evidence::RefusedLaunch{.launch = launch,
                                          .error = describe(cudaErrorCooperativeLaunchTooLarge)});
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
  if (!request.is_by_kernel) redirect_hosts_functions(request.arguments);
  const Kernel kernel{.frames = launch.frames,
                      .grid = launch.grid,
                      .block = launch.block,
                      .style = configuration.style,
                      .checked = request.code,
                      .record = &record_of(request.code),
                      .arguments = {address_of(request.arguments.data()), request.argument_bytes},
                      .dynamic_shared_bytes = launch.dynamic_shared_bytes,
                      .most_static_shared_bytes = shared_limit_of(function, usual_shared_bytes) -
                                                  launch.dynamic_shared_bytes,
                      .has_restrict = info.has_restrict};
  const LaunchResult result = cuda.ledger ? run_for_ledger(request, *stream, kernel)
                                          : run_launch(cuda, *stream, kernel, cuda.budget);
  if (result.ends_call) end_process(*result.ends_call);
  cuda.authorship.credit_changes_to_gpu(result.bytes_shown_to_host);
  add_to_totals(result);
  cuda.totals.may_depend_on_order |=
      kernel.record->may_depend_on_order() && launch.grid.count() > 1;
  current_device().fault = result.fault;

  // Which variables are the kernel's shows only when it uses them.
  std::size_t& static_bytes = cuda.static_shared_bytes[function];
  static_bytes = std::max(static_bytes, result.static_shared_bytes);
  start_children(configuration);
  if (!result.refused) return cudaSuccess;
  if (const auto refusal = refusal_of(launch, function, info.most_threads))
    return refuse(cudaErrorInvalidValue, *refusal);
  return cudaErrorInvalidValue;
}

cudaError_t launch_untyped(const void* kernel, void** arguments) {
  const auto known = known_kernels.find(kernel);
  if (known == known_kernels.end())
    gpulab_emulator::lacks("launching a kernel through a void* that is not cast from its name");
  known->second(kernel, arguments);
  return launch_result;
}

}  // namespace

Work kernel_work(const cudaKernelNodeParams& parameters) {
  Work work;
  gpulab_emulator::configure(parameters.gridDim, parameters.blockDim, parameters.sharedMemBytes);
  configurations.back().recorded_in = &work;
  launch_untyped(parameters.func, parameters.kernelParams);
  return work;
}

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
  if (configurations.empty()) {
    gpulab::Frames callers = frames();
    callers.erase(callers.begin());  // that one is in the kernel
    end_process(gpulab::evidence::GpuCodeCalled{.frames = callers, .by_host = !running.block});
  }
  const Symbol* function = runtime().image.symbol_at(address_of(__builtin_return_address(0)) - 1);
  Request request{.configuration = std::move(configurations.back()),
                  .info = kernel,
                  .function = function ? function->span.start : 0,
                  .code = run,
                  .arguments = std::vector<Address>(bytes / sizeof(Address) + 1),
                  .argument_bytes = bytes,
                  .is_by_kernel = running.block != nullptr};
  configurations.pop_back();
  request.configuration.launch.lacks_block_index = kernel.lacks_block_index;
  std::memcpy(request.arguments.data(), arguments, bytes);
  if (request.is_by_kernel) {
    const std::lock_guard lock(children_mutex);
    running.block->note_polling();  // only the checked copy launches kernels that can be checked
    children.push_back(std::move(request));
  } else if (Work* node = request.configuration.recorded_in) {
    *node = work_of(request);
  } else {
    launch_result = api(kernel.name, [&] { return start(std::move(request)); });
  }
}

void set_launch_style(LaunchStyle style) { configurations.back().style = style; }

void remember_kernel(const void* kernel, void (*call)(const void*, void**)) {
  known_kernels[kernel] = call;
}

void note_library_call(const char* library) {
  runtime().witness(gpulab::evidence::LibraryCall{
      .frames = frames(), .library = library, .device = host_thread().device});
}

}  // namespace gpulab_emulator

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  gpulab_emulator::configure(grid, block, shared_bytes, stream);
  return gpulab::emulator::launch_untyped(kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  gpulab_emulator::configure(grid, block, shared_bytes, stream);
  gpulab_emulator::set_launch_style(gpulab_emulator::LaunchStyle::cooperative);
  return gpulab::emulator::launch_untyped(kernel, arguments);
}
