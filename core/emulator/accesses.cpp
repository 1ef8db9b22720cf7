// The checks on what a kernel's thread reads and writes.
#include <cstring>

#include <gpulab/internal/poison.hpp>
#include "base/units.hpp"

#include "emulator/launch.hpp"
#include "emulator/transfers.hpp"

namespace gpulab::emulator {
namespace {

const char* verb_of(const Access& access) {
  return access.is_atomic() ? "updates" : access.is_write() ? "writes" : "reads";
}

// If nothing orders the two, does it matter?
bool can_race(const Access& earlier, const Access& later) {
  if (earlier.op != later.op) return earlier.how != How::read || later.how != How::read;
  if (later.is_write() || earlier.how == How::write) return true;
  if (earlier.how == How::rewrite) return later.is_atomic();
  return std::minmax<How>({earlier.how, later.how}) == std::pair{How::read, How::atomic_sum};
}

bool is_built_in(Address address) {
  const std::array starts{address_of(&threadIdx), address_of(&blockIdx), address_of(&blockDim),
                          address_of(&gridDim)};
  return std::ranges::any_of(starts,
                             [&](Address start) { return address - start < sizeof(uint3); });
}

void explain_host_memory(Report& report, Address address, const Region* region) {
  report.kind = address < 1 << 24 ? "null-pointer" : "host-pointer";
  const Symbol* variable = image().symbol_at(address);
  if (address < 1 << 24) {
    report.text += "through a null pointer.";
    report.hint =
        "Likely cause: the pointer was never given memory, or cudaMalloc got a copy of it and not "
        "its address.";
  } else if (variable) {
    report.text += fmt::format("the host's variable {}, which is in host memory.", variable->name);
    report.hint = "Pass its value as an argument, or keep it in __device__ or __constant__ memory.";
  } else {
    report.text += region ? region->describe(address, report) + ", which is in host memory."
                          : "host memory, or far outside any buffer.";
    report.hint =
        "A kernel can use only memory that CUDA allocated. Likely cause: the launch passes the "
        "host's pointer, not its copy on "
        "the GPU.";
  }
}

}  // namespace

// Null for what needs no checks. It does not return if the thread may not go there.
Region* Launch::locate(Address address, std::size_t size, const Access& access) {
  const auto shared = std::ranges::find_if(shared_, [&](const Region& r) {
    return address + shared_reach - r.start < r.bytes + shared_reach + r.reach;
  });
  Region* region = regions().find(address);
  if (!region || !region->holds(address, 1)) {
    if (image().is_read_only(address) || is_built_in(address)) return nullptr;
    if (!region && shared != shared_.end()) region = &*shared;
    if (region && region->space != Space::shared && image().symbol_at(address)) region = nullptr;
  }
  const bool reachable =
      region &&
      (!region->on_gpu() || region->device == stream_.device ||
       context().devices[static_cast<std::size_t>(stream_.device)].peers.contains(region->device));
  if (reachable && region->space != Space::pageable && !region->freed &&
      region->holds(address, size))
    return region;

  Report report{"error", "out-of-bounds"};
  report.text = fmt::format("{} {} ", who(report, access.site), verb_of(access));
  if (!region || region->space == Space::pageable) {
    explain_host_memory(report, address, region);
  } else if (region->freed) {
    explain_freed(report, *region);
  } else if (!region->holds(address, size)) {
    report.text += region->describe_outside(address, size, report) + '.';
    report.hint = region->space != Space::shared
                      ? "Likely cause: threads beyond the edge of the data are not stopped, or the "
                        "buffer is too small."
                  : region->name.empty()
                      ? "Its size, in bytes, is the third value between <<< and >>>."
                      : "Likely cause: the block has more threads than the array has room for.";
  } else {
    report.kind = "wrong-device";
    report.text += fmt::format("{}.\nThat is on GPU {}, and the kernel runs on GPU {}.",
                               region->describe(report), region->device, stream_.device);
    report.hint =
        "Memory belongs to the GPU that was current at its cudaMalloc. Set the device before "
        "allocating and before launching.";
  }
  fault(cudaErrorIllegalAddress, report);
}

// A block gets its shared memory with nothing in it.
void Launch::claim_shared(Region& region, std::uint32_t site) {
  if (region.stamp == 0 && !region.name.empty()) static_shared_bytes_ += region.bytes;
  if (static_shared_bytes_ > usual_shared_bytes) {
    Report report{"error", "too-much-shared"};
    report.text = fmt::format(
        "The kernel at {} has at least {} bytes of __shared__ variables. nvcc refuses more than "
        "{}.",
        report.at({site}), format_count(static_cast<std::int64_t>(static_shared_bytes_)),
        format_count(usual_shared_bytes));
    report.hint = "Use smaller tiles.";
    fault(cudaErrorLaunchFailure, report);
  }
  region.stamp = block_number_ + 1;
  fill_with_poison(region.start, region.bytes,
                   gpulab_detail::float_poison);  // a sum of it must not look unwritten
}

bool Launch::is_before(const Access& earlier, bool shared) const {
  if (earlier.op != op_) return shared || order_.has_ended(earlier.op, stream_.clock);
  return earlier.thread / threads_in_a_block == block_number_ ? block_.has_seen(earlier) : shared;
}

// Records the access, and returns an earlier one that it races with.
Access Launch::check_cell(Cell& cell, const Access& access, bool shared) const {
  Access conflict;
  if (cell.write.op != 0 && !is_before(cell.write, shared) && can_race(cell.write, access))
    conflict = cell.write;
  std::size_t slot = 1;
  for (std::size_t o = cell.others.size(); o-- > 0;) {
    const Access& other = cell.others[o];
    if (other.op == 0 || is_before(other, shared)) {
      slot = o;
    } else if (conflict.op == 0 && can_race(other, access)) {
      conflict = other;
    }
  }
  if (access.is_write()) {
    cell = {access, {}};
  } else {
    cell.others[slot] = access;
  }
  return conflict;
}

void Launch::access(Address address, std::size_t size, How how, const void* return_address) {
  const Thread& thread = block_.current();
  if (thread.owns(address) || !thread.entered || in_atomic || size == 0) return;
  spend(4, return_address);
  if (how != How::read) finish_write();
  const Access access{op_, block_number_ * threads_in_a_block + thread.number, block_.time(),
                      image_.site_of(return_address), how};
  Region*& region = by_site_[access.site % by_site_.size()];
  if (!region || !region->holds(address, size)) region = locate(address, size, access);
  if (how != How::read && (!region || region->space == Space::constant)) {
    Report report{"error", "constant-written"};
    report.text = who(report, access.site) + " writes to constant memory.";
    report.hint = "Only the host can, with cudaMemcpyToSymbol.";
    fault(cudaErrorIllegalAddress, report);
  }
  if (!region) return;
  const bool shared = region->space == Space::shared;
  if (shared && region->stamp != block_number_ + 1) claim_shared(*region, access.site);
  if (access.thread < lanes_in_a_warp && region->space != Space::constant)
    patterns_.add(access.site, thread.number, address, size, shared);

  Access conflict;
  bool was_written = false;
  region->shadow.each(address - region->start, size, [&](Cell& cell, std::size_t) {
    was_written = cell.write.op != 0;
    if (const Access found = check_cell(cell, access, shared); found.op != 0) conflict = found;
  });
  if (how != How::write && holds_poison(address, size) &&
      (size >= 4 || (!was_written && (shared || region->origin == Origin::allocated))))
    note_unwritten(*region, address, access.site);
  if (how == How::write && was_written && size <= last_write_.old.size() &&
      (conflict.op == 0 || conflict.op == op_)) {
    last_write_ = {region, address, size, {}, access, conflict};
    std::memcpy(last_write_.old.data(), bytes_at(address), size);
  } else if (conflict.op != 0) {
    report_conflict(*region, address, access, conflict);
  }
}

// Threads that all write the same value, such as a flag, do not race.
void Launch::finish_write() {
  Region* region = std::exchange(last_write_.region, nullptr);
  if (!region) return;
  const Write& write = last_write_;
  if (std::memcmp(write.old.data(), bytes_at(write.address), write.size) == 0) {
    region->shadow.each(write.address - region->start, write.size,
                        [](Cell& cell, std::size_t) { cell.write.how = How::rewrite; });
  } else if (write.conflict.op != 0) {
    report_conflict(*region, write.address, write.access, write.conflict);
  }
}

void Launch::note_unwritten(const Region& region, Address address, std::uint32_t site) {
  if (unwritten_) return;
  Report& report = unwritten_.emplace(Report{"suspect", "uninitialized-read"});
  report.text = who(report, site);
  report.text +=
      fmt::format(" reads {}, which nothing has written.", region.describe(address, report));
  report.hint =
      region.space == Space::shared  ? "Shared memory starts out undefined. Every element that is "
                                       "read must be stored first, at the edges too."
      : region.origin == Origin::lab ? "An output starts out undefined, not as zeros."
                                     : "New memory is undefined, not zeros. Likely cause: a copy "
                                       "to it is missing or too short; sizes are in bytes.";
}

void Launch::report_conflict(const Region& region, Address address, const Access& access,
                             const Access& earlier) {
  const bool shared = region.space == Space::shared;
  // With a fence and a flag, threads can order their accesses in ways that are not followed here.
  if (earlier.op == op_ && has_fence_ && has_signals_) return;
  if (std::exchange(told_of_race_[earlier.op != op_ ? 2 : shared ? 1 : 0], true)) return;
  if (earlier.op != op_) {
    report_unordered(region, address, access, earlier);
    return;
  }
  Report report{"error", shared ? "shared-race" : "global-race"};
  const std::string here = report.at({access.site}), there = report.at({earlier.site});
  report.text = fmt::format("A race on {} memory, at {}.\nAt {}, {} {} it.\nAt {}, {} {} it.",
                            shared ? "shared" : "global", region.describe(address, report), there,
                            thread_name(earlier.thread), verb_of(earlier), here,
                            thread_name(access.thread), verb_of(access));
  if (earlier.thread / threads_in_a_block != access.thread / threads_in_a_block) {
    report.hint =
        "Nothing orders the blocks of a launch. Give each element to one thread, or use an atomic "
        "or a second launch.";
  } else if (earlier.is_write() && access.is_write() && earlier.site == access.site) {
    report.hint = "Likely cause: the index is the same for several threads.";
  } else {
    report.hint = shared ? "No barrier lies between the two, so either may come first. That holds "
                           "within a warp too."
                         : "Either may come first. Give each element to one thread, or use an "
                           "atomic or a barrier.";
  }
  send(report);
}

}  // namespace gpulab::emulator
