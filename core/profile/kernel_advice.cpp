#include "profile/kernel_advice.hpp"

#include <set>

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

using enum Counter;

constexpr std::size_t most_advice = 3;

double all_sectors(const Counts& counts) { return counts[load_sectors] + counts[store_sectors]; }
double wasted_loads(const Counts& counts) {
  return counts[load_sectors] - counts[load_sectors_ideal];
}
double wasted_stores(const Counts& counts) {
  return counts[store_sectors] - counts[store_sectors_ideal];
}
double idle_lanes(const Counts& counts) {
  return 32 * counts[instructions] - counts[lane_instructions];
}
std::string roughly(double value) { return fmt::format("{:g}", std::round(10 * value) / 10); }
std::string whole(double value) { return format_count(std::llround(value)); }

// "Neighbouring lanes are 4,096 bytes apart. "
std::string stride_in(const LineProfile& line) {
  if (!line.warp) return "";
  const auto& offsets = line.warp->offsets;
  const std::int64_t stride = offsets[1] - offsets[0];
  for (std::size_t lane = 0; lane < 4; ++lane) {
    if (offsets[lane] == evidence::WarpAccess::idle || offsets[lane + 1] - offsets[lane] != stride)
      return "";
  }
  if (std::cmp_less_equal(std::abs(stride), line.warp->bytes)) return "";
  return translatable("Neighbouring lanes are {} bytes apart.", format_count(std::abs(stride))) +
         ' ';
}

// From the first lane to the first that has another address. 0 if that is not known.
std::int64_t first_step_in(const LineProfile& line) {
  if (!line.warp) return 0;
  const auto& offsets = line.warp->offsets;
  const auto other = std::ranges::find_if(offsets, [&](std::int64_t offset) {
    return offset != evidence::WarpAccess::idle && offset != offsets[0];
  });
  return other == offsets.end() ? 0 : std::abs(*other - offsets[0]);
}

bool has_lanes_at_one_place(const LineProfile& line) {
  std::set<std::int64_t> seen;
  return std::ranges::any_of(line.warp->offsets, [&](std::int64_t offset) {
    return offset != evidence::WarpAccess::idle && !seen.insert(offset).second;
  });
}

// Padding parts rows, and does nothing for lanes that collide within one.
const char* remedy_for_conflicts(const LineProfile& line) {
  constexpr std::int64_t shortest_row = 64;
  return first_step_in(line) < shortest_row ? msgid(
                                                  "Let neighbouring threads use neighbouring "
                                                  "words: give a thread elements that are a "
                                                  "block's width apart, and not a run of its own.")
                                            : msgid(
                                                  "Pad each row by one element, or let "
                                                  "neighbouring threads use neighbouring words.");
}

class Adviser {
 public:
  Adviser(const KernelProfile& kernel, const GpuModel& gpu)
      : kernel_(kernel), gpu_(gpu), counted_(*kernel.best_counts()), counts_(counted_.counts) {}

  Strings run() {
    // What has nearly reached the limit will be the next one.
    constexpr double near = 0.5;
    advise_on(*kernel_.limit());
    if (const auto& estimate = kernel_.estimate) {
      std::multimap<double, Limit, std::greater<>> nearest;
      for (const auto& [limit, seconds] : estimate->bounds) nearest.emplace(seconds, limit);
      for (const auto& [seconds, limit] : nearest) {
        if (seconds >= near * nearest.begin()->first && limit != Limit::launches) advise_on(limit);
      }
    }
    if (advice_.empty()) advise_on_lesser_waste();
    if (advice_.empty()) say_what_remains(*kernel_.limit());
    advice_.resize(std::min(advice_.size(), most_advice));
    return advice_;
  }

 private:
  void advise_on(Limit limit) {
    switch (limit) {
      case Limit::memory:
      case Limit::l1_cache: return advise_on_global_memory(limit);
      case Limit::shared_memory: return advise_on_shared_memory();
      case Limit::constant_memory: return advise_on_constants();
      case Limit::arithmetic: return advise_on_arithmetic();
      case Limit::atomics: return advise_on_atomics();
      case Limit::too_few_warps: return advise_on_warps();
      case Limit::small_blocks: return advise_on_blocks();
      case Limit::launches: return advise_on_launches();
    }
  }

  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    add_once(advice_, fmt::format(format, std::forward<Args>(args)...));
  }

  template <class Measure>
  const LineProfile& line_with_most(Measure measure) const {
    static const LineProfile unknown;
    const auto found = std::ranges::max_element(
        counted_.lines, {}, [&](const LineProfile& line) { return measure(line.counts); });
    return found == counted_.lines.end() ? unknown : *found;
  }
  const LineProfile& line_with_most(Counter counter) const {
    return line_with_most([&](const Counts& counts) { return counts[counter]; });
  }

  void advise_on_coalescing(double (*wasted)(const Counts&)) {
    const LineProfile& line = line_with_most(wasted);
    if (wasted(line.counts) <= least_waste_ * all_sectors(counts_)) return;
    const bool loads = wasted == wasted_loads;
    const double requests = line.counts[loads ? load_requests : store_requests];
    say("Coalesce {} at {}. One touches {} sectors on average, where {} would do. {}Let "
        "threads with neighbouring threadIdx.x use neighbouring elements: swap the roles of x and "
        "y, give each field an array of its own, or reorder a tile in shared memory.",
        loads ? msgid("the loads") : msgid("the stores"), line.place.text(),
        roughly(line.counts[loads ? load_sectors : store_sectors] / requests),
        roughly(line.counts[loads ? load_sectors_ideal : store_sectors_ideal] / requests),
        stride_in(line));
  }

  // Only the emulator counts these requests.
  void advise_on_local_memory() {
    if (!kernel_.resources || kernel_.resources->local_bytes == 0 || !kernel_.emulated) return;
    const Counts& counts = kernel_.emulated->counts;
    if (counts[local_loads] + counts[local_stores] <= counts[load_requests]) return;
    say("Get each thread's arrays out of local memory, which is as slow as global memory. nvcc "
        "keeps {} bytes there. An array stays in registers only if it is small, and its indices "
        "are known when compiling.",
        kernel_.resources->local_bytes);
  }

  void advise_on_global_memory(Limit limit) {
    constexpr double much_reuse = 4;
    const double needed = std::max(counted_.memory_bytes, 1.0);
    advise_on_local_memory();
    advise_on_coalescing(wasted_loads);
    advise_on_coalescing(wasted_stores);
    if (const double stored = sector_bytes * counts_[store_sectors_ideal];
        stored > much_reuse * needed)
      say("Store less often at {}. The kernel stores {}, though it moves only {} of different "
          "data. Keep the running value in a local variable, and store it once at the end.",
          line_with_most(store_sectors).place.text(), format_bytes(stored), format_bytes(needed));
    const double loaded = counts_[load_bytes];
    if (loaded <= much_reuse * needed) return;
    const bool loads_cost_more = limit == Limit::l1_cache || counts_[shared_requests] == 0;
    say("Reuse what {} loads. The threads load {}, which is {} times the {} that it needs from "
        "memory. {}",
        line_with_most(load_bytes).place.text(), format_bytes(loaded), whole(loaded / needed),
        format_bytes(needed),
        loads_cost_more ? msgid("Let each block load a tile into shared memory once, for all its "
                                "threads. Then let "
                                "each thread compute several outputs, so that a value in a "
                                "register serves them all.")
                        : msgid("Larger tiles use each value more often."));
  }

  // Whether there are any to speak of.
  bool advise_on_conflicts() {
    const LineProfile& worst =
        line_with_most([](const Counts& line) { return line.bank_conflicts(); });
    if (worst.counts.bank_conflicts() <= least_waste_ * counts_[shared_wavefronts]) return false;
    say("Remove the bank conflicts at {}. A request takes {} wavefronts on average, where {} would "
        "do. {}Words that are a multiple of 128 bytes apart share a bank. {}",
        worst.place.text(),
        roughly(worst.counts[shared_wavefronts] / worst.counts[shared_requests]),
        roughly(worst.counts[shared_wavefronts_ideal] / worst.counts[shared_requests]),
        stride_in(worst), remedy_for_conflicts(worst));
    return true;
  }

  void advise_on_shared_memory() {
    if (advise_on_conflicts()) return;
    const LineProfile& busiest = line_with_most(shared_wavefronts);
    if (counts_[shared_requests] < 2 * counts_[load_requests]) return;
    const double flops_for_a_pass = counts_[flops] / 32 / counts_[shared_wavefronts];
    const bool feeds_arithmetic = busiest.counts[flops] > 0 || flops_for_a_pass > 1;
    if (feeds_arithmetic && flops_for_a_pass < 8 &&
        counts_[shared_requests] > 2 * counts_[barriers]) {
      say("Use each value from shared memory more often at {}. A thread does {} flops for each "
          "pass through shared memory, and about 8 would keep the arithmetic busy. Let each thread "
          "compute a patch of outputs, such as 4 by 4 or 8 by 8, in a small local array, from "
          "inputs that it reads once into local variables. The block's tile grows by as much, so "
          "each thread loads several of its elements.",
          busiest.place.text(), roughly(flops_for_a_pass));
    } else {
      advise_on_barriers();
    }
  }

  void advise_on_barriers() {
    if (counts_[barriers] <= counts_[load_requests]) return;
    say("Do more between barriers. A warp passes {} for each load from global memory, most at {}. "
        "Let each thread first work through several elements in a register, and let the lanes of a "
        "warp exchange values with __shfl_down_sync.",
        roughly(counts_[barriers] / std::max(counts_[load_requests], 1.0)),
        line_with_most(barriers).place.text());
  }

  void advise_on_lesser_waste() {
    least_waste_ = 0.05;
    advise_on_conflicts();
    advise_on_coalescing(wasted_loads);
    advise_on_coalescing(wasted_stores);
  }

  void advise_on_constants() {
    const LineProfile& line = line_with_most(constant_requests);
    const auto differs = [&](std::int64_t offset) {
      return offset != evidence::WarpAccess::idle && offset != std::ranges::max(line.warp->offsets);
    };
    // The line's example may be of another access. One value takes up to 6 cycles.
    const bool is_its_example = line.warp && line.warp->space == evidence::Space::constant;
    if (is_its_example ? std::ranges::any_of(line.warp->offsets, differs)
                       : line.counts[constant_cycles] > 6 * line.counts[constant_requests]) {
      say("Constant memory serves one address for each warp at a time, and at {} the lanes ask for "
          "different ones. Put that table in shared or global memory.",
          line.place.text());
    } else {
      say("Constant memory is free only for up to 2 kB, and at an index that is known when "
          "compiling. Unroll the loop at {} whole, or let each thread use a value for several "
          "elements.",
          line.place.text());
    }
  }

  void advise_on_arithmetic() {
    if (counts_.active_lanes() < 22 && kernel_.block.count() >= 32) {
      const LineProfile& line = line_with_most(idle_lanes);
      say("Keep the lanes of a warp together. Only {} of 32 are active on average, and {} at {}. "
          "Give neighbouring threads the same branch, and loops of about the same length.",
          whole(counts_.active_lanes()), whole(line.counts.active_lanes()), line.place.text());
    }
    if (counts_[double_flops] > 0.1 * counts_[flops])
      say("{} computes in double precision, which on the {} is {} times slower than single. If "
          "float is enough, write constants as 0.5f, and call sqrtf and not sqrt.",
          line_with_most(double_flops).place.text(), gpu_.title,
          whole(gpu_.float_flops / gpu_.double_flops));
    const double lane_work = counts_[lane_instructions];
    if (counts_[special_instructions] > counts_[instructions] / 40)
      say("Divisions, roots, maths functions and conversions cost most at {}. Work out once what "
          "does not change in the loop, multiply by a reciprocal, divide integers only by "
          "constants, and try rsqrtf, __expf or __sinf where their accuracy will do.",
          line_with_most(special_instructions).place.text());
    else if (counts_[flops] > 0 && lane_work > 8 * counts_[flops])
      say("There are {} instructions for each flop, most at {}. Give each thread several elements, "
          "so that its indices and tests serve them all.",
          whole(lane_work / counts_[flops]), line_with_most(instructions).place.text());
    advise_on_barriers();
  }

  void advise_on_atomics() {
    const LineProfile& line = line_with_most(atomics);
    const bool is_shared = line.warp && line.warp->space == evidence::Space::shared;
    if (is_shared && !has_lanes_at_one_place(line) && first_step_in(line) > 8)
      return say("The atomics at {} meet in the banks of shared memory. {}", line.place.text(),
                 stride_in(line) + remedy_for_conflicts(line));
    say("{} does {} atomics, and those at one place take turns. {}", line.place.text(),
        format_short(line.counts[atomics]),
        is_shared
            ? msgid("Add up in a register first, or give each warp a copy of its own. Integers are "
                    "much quicker than floats in shared memory.")
            : msgid("Let each thread add up in a register, and each block in shared memory, so "
                    "that only the block's results need an atomic in global memory."));
  }

  void advise_on_warps() {
    const auto blocks = static_cast<double>(kernel_.grid.count());
    const double threads = blocks * static_cast<double>(kernel_.block.count()),
                 room = gpu_.multiprocessors * gpu_.resident_threads;
    if (kernel_.emulated && kernel_.threads_at_work < threads / 100) {
      say("Share the work out. Of {} threads, the busiest does as much as if there were only {}.",
          whole(threads), whole(kernel_.threads_at_work));
    } else if (blocks < gpu_.multiprocessors || threads < room / 2) {
      say("Launch more threads. The launch has {} of {}, and the {} has {} multiprocessors with "
          "room for "
          "{} threads. Only other warps can fill the time that one waits.",
          translatable_count("{} block", "{} blocks", kernel_.grid.count()),
          translatable_count("{} thread", "{} threads", kernel_.block.count()), gpu_.title,
          whole(gpu_.multiprocessors), whole(room));
    } else if (kernel_.occupancy && kernel_.occupancy->share <= 0.5) {
      advise_on_occupancy(*kernel_.occupancy);
    } else if (kernel_.limit() == Limit::too_few_warps) {
      advise_on_barriers();
      say("Each warp mostly waits for its own last step, above all at {}. Give each thread several "
          "independent elements, and load them all before it uses any.",
          line_with_most([](const Counts& line) {
            return line[missed_requests] + line[load_requests];
          }).place.text());
    }
  }

  void advise_on_occupancy(const Occupancy& occupancy) {
    const std::array wants = {msgid("room for more threads"), msgid("room for more blocks"),
                              msgid("more registers"), msgid("shared memory")};
    const std::array remedies = {
        msgid("Choose a block size that divides its room for threads, such as 256."),
        msgid("Use larger blocks, such as of 256 threads."),
        msgid("Keep fewer values in each thread, or bound them with __launch_bounds__."),
        msgid("Use less shared memory for each block, or more threads.")};
    say("A multiprocessor holds only {} at once, which is {} of its warps, for want of {}. {}",
        translatable_count("{} block", "{} blocks", occupancy.blocks),
        format_percent(occupancy.share), wants.at(static_cast<std::size_t>(occupancy.bound)),
        remedies.at(static_cast<std::size_t>(occupancy.bound)));
  }

  void advise_on_blocks() {
    say("Launch fewer blocks. Each of the {} takes time to start, and has little to do. {}",
        format_count(kernel_.grid.count()),
        kernel_.block.count() < 128
            ? translatable("Use 256 threads in a block, and not {}.", kernel_.block.count())
            : msgid("Give each thread several elements, as with a grid-stride loop or a float4."));
  }

  void advise_on_launches() {
    if (kernel_.launches == 1)
      return say("The kernel is so short that starting it takes longest. Profile a larger size.");
    say("Each of the {} launches is so short that starting it takes longest. Do more in each.",
        format_count(kernel_.launches));
  }

  void say_what_remains(Limit limit) {
    if (limit == Limit::memory) {
      say("No line wastes much. The kernel moves {} to and from memory, and can gain only by "
          "moving less: with narrower types, by joining it with the next kernel, or by using "
          "places that lie closer together.",
          format_bytes(counted_.memory_bytes));
    } else if (limit == Limit::arithmetic) {
      say("No line wastes much, and the instructions set the time, most of them at {}. Do fewer "
          "for each result: more results in each thread share its indices, tests and loads, and a "
          "float4 is one load for four.",
          line_with_most(instructions).place.text());
    } else {
      say("No line wastes much. Fewer and wider accesses, as with float4, may still gain a "
          "little.");
    }
  }

  const KernelProfile& kernel_;
  const GpuModel& gpu_;
  const Counted& counted_;
  const Counts& counts_;
  double least_waste_ = 0.25;  // the share of sectors or wavefronts that is worth a word
  Strings advice_;
};

}  // namespace

Strings advice_for(const KernelProfile& kernel, const GpuModel& gpu) {
  // A library's kernel has no lines, and nobody here can change it.
  if (!kernel.best_counts() || kernel.best_counts()->lines.empty()) return {};
  Strings advice = kernel.limit() ? Adviser(kernel, gpu).run() : Strings();
  const std::int64_t threads = kernel.block.count();
  if (threads % 32 != 0 && threads < 128 && kernel.grid.count() > 1 &&
      kernel.limit() != Limit::small_blocks)
    advice.push_back(translatable(
        "Make the block a multiple of 32 threads. With {}, its last warp has {} idle lanes.",
        threads, 32 - threads % 32));
  return advice;
}

}  // namespace gpulab
