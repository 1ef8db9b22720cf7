// The most that this machine's memory and arithmetic were seen to do.
//
// Bandwidth is that of a copy, or of an update in place, over far more memory than the caches hold.
// Arithmetic is that of independent chains of multiply-adds that stay in registers. The GPU is
// measured in a child process, and the peaks are cached under a hash of the hardware.
#include "machine/peaks.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <memory>

#include "base/clock.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "machine/cpu_loops.hpp"
#include "machine/cuda_driver.hpp"
#include "machine/gpu_loops.hpp"
#include "machine/gpu_watch.hpp"
#include "machine/nvml.hpp"

namespace gpulab {
namespace {

constexpr int least_tries = 3;
constexpr double least_seconds_trying = 0.2, gpu_timeout_seconds = 120;

// The best of several tries, since other programs can only slow one down. `work` returns how much
// it did.
double best_rate(const std::function<double()>& work) {
  double best = 0;
  const Stopwatch all;
  for (int tries = 0; tries < least_tries || all.seconds() < least_seconds_trying; ++tries) {
    const Stopwatch one;
    const double amount = work();
    best = std::max(best, amount / one.seconds());
  }
  return best;
}

Peak measure_cpu(const Machine& machine) {
  const auto cores = static_cast<std::size_t>(machine.cores);
  const auto flops = [&](bool doubles) {
    return best_rate([&] {
      std::atomic<double> done{0};
      parallel_for(cores, 1,
                   [&](std::size_t, std::size_t) { done += multiply_adds(doubles, 10'000'000); });
      return done.load();
    });
  };
  // Eight times the cache, from 0.5 to 2 GB, if a quarter of the free memory allows it.
  const double bytes =
      std::min({std::max(8 * machine.cache_bytes, 5e8), 2e9, available_memory_bytes() / 4});
  const auto count = static_cast<std::size_t>(bytes) / sizeof(float), half = count / 2;
  const auto data = std::make_unique_for_overwrite<float[]>(count);
  parallel_for(count, count / cores + 1, [&](std::size_t begin, std::size_t end) {
    std::fill(&data[begin], data.get() + end, 1.0F);
  });
  const double updating = best_rate([&] {
    parallel_for(count, count / cores + 1, [&](std::size_t begin, std::size_t end) {
      update_in_place(&data[begin], end - begin);
    });
    return 2 * bytes;
  });
  const double copying = best_rate([&] {
    parallel_for(half, half / cores + 1, [&](std::size_t begin, std::size_t end) {
      std::memcpy(&data[half + begin], &data[begin], (end - begin) * sizeof(float));
    });
    return bytes;
  });
  return {.bytes_per_s = std::max(updating, copying),
          .f32_flops = flops(false),
          .f64_flops = flops(true)};
}

void measure_gpu(Machine& machine, int ordinal) {
  const CudaDriver& driver = CudaDriver::get();
  driver.init(0);
  driver.open_device(ordinal);
  std::size_t free = 0, total = 0;
  driver.memory_info(&free, &total);
  // One half is copied to the other. Each is whole pages, and at most 1 GiB.
  constexpr std::size_t page = 4096;
  const std::size_t half = std::min<std::size_t>(free / 4, 1 << 30) / page * page;
  CudaDriver::Address device = 0;
  driver.allocate(&device, 2 * half);
  const auto rate = [&](double amount, int repeats, const std::function<void()>& work) {
    return best_rate([&] {
      for (int i = 0; i < repeats; ++i) work();
      driver.synchronize();
      return amount * repeats;
    });
  };
  const auto flops = [&](const GpuLoop& loop) {
    CudaDriver::Handle module = nullptr, kernel = nullptr;
    driver.load_module(&module, loop.ptx.c_str());
    driver.find_kernel(&kernel, module, "multiply_add");
    unsigned rounds = 200;
    constexpr unsigned threads = 256, blocks_per_multiprocessor = 32;
    const unsigned blocks =
        blocks_per_multiprocessor * static_cast<unsigned>(machine.gpus[0].multiprocessors);
    std::array<void*, 2> arguments{&device, &rounds};
    return rate(loop.flops_in_a_round * rounds * blocks * threads, 1, [&] {
      driver.launch(kernel, blocks, 1, 1, threads, 1, 1, 0, nullptr, arguments.data(), nullptr);
    });
  };
  const auto copy_half = [&] { driver.copy(device + half, device, half); };
  machine.gpu_peak = {.bytes_per_s = rate(2.0 * static_cast<double>(half), 8, copy_half),
                      .f32_flops = flops(multiply_add_loop("f32")),
                      .f64_flops = flops(multiply_add_loop("f64"))};
  try {
    if (const auto loop = tensor_loop(machine.gpus[0].capability))
      machine.gpu_peak.tensor_flops = flops(*loop);
  } catch (const CudaDriver::Failure&) {
    machine.gpu_peak.tensor_flops = 0;  // the driver is older than those instructions
  }
  std::vector<char> host(half / 4, 1);
  driver.pin(host.data(), host.size(), 0);
  machine.h2d_bytes_per_s = rate(static_cast<double>(host.size()), 1,
                                 [&] { driver.upload(device, host.data(), host.size()); });
  machine.d2h_bytes_per_s = rate(static_cast<double>(host.size()), 1,
                                 [&] { driver.download(host.data(), device, host.size()); });
  driver.unpin(host.data());
}

Machine with_measured_peaks(Machine machine, const GpuTurn& turn) {
  machine.cpu_peak = measure_cpu(machine);
  machine.cpu_peak.was_busy = machine.busy > 0 || busy_share() > 0;
  if (machine.gpus.empty() || !await_alone(turn.gpus(1), 0)) return machine;
  const Finished child = run_forked(
      [&] {
        measure_gpu(machine, turn.first_ordinal());
        return dump(machine);
      },
      gpu_timeout_seconds);
  const bool is_true = child.ok() && has_been_left_alone(turn.gpus(1), 0);
  return is_true ? Json::parse(child.output).get<Machine>() : machine;
}

}  // namespace

void add_peaks(Machine& machine, const GpuTurn& turn, bool measure_again) {
  machine.unwatched = !machine.gpus.empty() && !use_of(machine.gpus[0]);
  const std::string key = sha256(GPULAB_VERSION + dump(machine)).substr(0, 16);
  const fs::path file = cache_folder() / "peaks" / (key + ".json");
  const double busy = busy_share();
  machine.busy = busy;
  const Json stored =
      measure_again || !fs::exists(file) ? Json() : Json::parse(read_file(file), nullptr, false);
  // Peaks from a busy moment serve only until a quiet one.
  if (stored.is_object() && (busy > 0 || !stored.get<Machine>().cpu_peak.was_busy)) {
    machine = stored.get<Machine>();
    machine.busy = busy;
    return;
  }
  machine = with_measured_peaks(machine, turn);
  if (machine.gpus.empty() || machine.gpu_peak.bytes_per_s > 0)
    write_file(file, dump(machine));  // a busy GPU is tried again
}

}  // namespace gpulab
