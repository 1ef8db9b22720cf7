#include "emulator/launch.hpp"

#include "base/units.hpp"

// With room after it, so that an index past its end hits nothing else.
alignas(4096) char gpulab_dynamic_shared[2 * gpulab::emulator::most_shared_bytes];

namespace gpulab::emulator {
namespace {

bool is_allowed(const gpulab_emulator::Shape& shape) {
  const auto within = [](dim3 sides, dim3 most) {
    return sides.x - 1 < most.x && sides.y - 1 < most.y && sides.z - 1 < most.z;
  };
  return within(shape.grid, {INT32_MAX, 65535, 65535}) && within(shape.block, {1024, 1024, 64}) &&
         shape.block.x * shape.block.y * shape.block.z <= threads_in_a_block;
}

Json shape_event(const gpulab_emulator::Shape& shape) {
  return {{"grid", {shape.grid.x, shape.grid.y, shape.grid.z}},
          {"block", {shape.block.x, shape.block.y, shape.block.z}},
          {"device", current_device()},
          {"frames", image().frames()}};
}

Device& device_of(const Stream& stream) {
  return context().devices[static_cast<std::size_t>(stream.device)];
}

}  // namespace

Launch::Launch(const gpulab_emulator::Shape& shape, Stream& stream, void (*kernel)(const void*),
               const void* arguments)
    : shape_(shape), stream_(stream), block_(shape.block, kernel, arguments) {}

void Launch::add_shared_memory(std::size_t dynamic_bytes) {
  shared_.push_back({address_of(gpulab_dynamic_shared), dynamic_bytes, Space::shared,
                     Origin::variable, 0, most_shared_bytes});
  for (const auto& symbol : image().symbols()) {
    if (symbol.space != "shared") continue;
    shared_.push_back({image().thread_variables() + symbol.start, symbol.bytes, Space::shared,
                       Origin::variable, 0, shared_reach, symbol.name});
  }
}

cudaError_t Launch::run() {
  regions().use_variables_of(stream_.device);
  add_shared_memory(shape_.shared_bytes);
  op_ = order().begin(stream_, "the kernel");
  std::tie(gridDim, blockDim) = std::tie(shape_.grid, shape_.block);
  running = this;
  const std::uint64_t blocks = std::uint64_t{gridDim.x} * gridDim.y * gridDim.z;
  for (bool going = true; going && block_number_ < blocks; ++block_number_) {
    blockIdx = {block_number_ % gridDim.x, block_number_ / gridDim.x % gridDim.y,
                block_number_ / gridDim.x / gridDim.y};
    steps_at_block_start_ = kernel_steps_left;
    polls_in_block_ = 0;
    if (block_number_ == UINT32_MAX / threads_in_a_block)
      stop({"unsupported", "unsupported", "a grid of more than 4 million blocks"});
    going = block_.run();
    if (going) finish_write();
    if (!going && error_ == cudaSuccess)
      device_of(stream_).fault = fault_ == cudaSuccess ? cudaErrorLaunchFailure : fault_;
  }
  running = nullptr;
  // Of two threads that race, one often reads before the other has written.
  if (unwritten_ && std::ranges::none_of(told_of_race_, std::identity())) send(*unwritten_);
  patterns_.report();
  return error_;
}

// Only now is it known which kernel this is, and it has done nothing yet.
void Launch::enter(const char* name, int most_threads, std::uint32_t site) {
  if (std::exchange(block_.current().entered, true)) {
    Report report{"error", "kernel-called"};
    report.text = fmt::format("The kernel {} at {} is called like a function, from another kernel.",
                              name, report.at({site}));
    report.hint = "A kernel may call __device__ functions.";
    fault(cudaErrorLaunchFailure, report);
  }
  if (std::exchange(name_, name)) return;
  order().record(op_).what = fmt::format("the kernel {}", name);
  const Symbol* kernel = image().symbol_at(image().address_of_site(site));
  const auto& limits = device_of(stream_).shared_limits;
  const std::size_t limit =
      kernel && limits.contains(kernel->start) ? limits.at(kernel->start) : usual_shared_bytes;
  if (shape_.shared_bytes <= limit &&
      std::cmp_less_equal(blockDim.x * blockDim.y * blockDim.z, most_threads))
    return;
  error_ = cudaErrorInvalidValue;
  block_.abandon();
}

void Launch::poll() {
  has_signals_ = true;
  if (++polls_in_block_ % 61 != 0) return;
  finish_write();
  block_.yield();
}

std::string Launch::who(Report& report, std::uint32_t site) {
  return fmt::format("At {}, {}", report.at({site}), thread_name(block_.current()));
}

void Launch::fault(cudaError_t error, const Report& report) {
  send(report);
  fault_ = error;
  block_.abandon();
}

// Blocks run one after another here, so one that waits for a later one waits in vain; and a large
// grid is not endless.
void Launch::run_out(const void* return_address) {
  const bool alone = std::uint64_t{gridDim.x} * gridDim.y * gridDim.z == 1;
  if (polls_in_block_ > 1'000'000 && !alone)
    stop({"unsupported", "unsupported", "blocks that wait for each other"});
  if (steps_at_block_start_ < steps_in_a_call / 2 && order().ops_in_call() < 1000)
    stop({"unsupported", "unsupported",
          fmt::format("as much work as this takes, over {} steps", format_count(steps_in_a_call))});
  Report report{"error", "timeout"};
  report.text =
      fmt::format("It ran past the time limit: after {} steps {} was still running, at {}.",
                  format_count(steps_in_a_call), thread_name(block_.current()),
                  report.at({image().site_of(return_address)}));
  report.hint = "Likely cause: a loop whose condition never turns false, or whose stride is 0.";
  stop(report);
}

}  // namespace gpulab::emulator

cudaError_t gpulab_emulator::launch(const Shape& shape, void (*run)(const void*),
                                    const void* arguments) {
  using namespace gpulab::emulator;
  return api("the launch", [&] {
    send("launch", shape_event(shape));
    if (!is_allowed(shape) || shape.shared_bytes > most_shared_bytes) return cudaErrorInvalidValue;
    Stream* stream = stream_of(shape.stream);
    if (!stream) return cudaErrorInvalidResourceHandle;
    if (stream->device != current_device()) {
      Report report{"error", "wrong-device"};
      report.text = fmt::format("{} launches on a stream of GPU {} while GPU {} is current.",
                                report.at(image().frames()), stream->device, current_device());
      report.hint = "A stream belongs to the GPU that was current when it was created.";
      return refuse(cudaErrorInvalidResourceHandle, report);
    }
    if (context().suppress || device_of(*stream).fault != cudaSuccess) return cudaSuccess;
    return Launch(shape, *stream, run, arguments).run();
  });
}
