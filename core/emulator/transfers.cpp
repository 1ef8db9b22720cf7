#include "emulator/transfers.hpp"

#include "base/units.hpp"
#include "emulator/budget.hpp"
#include "emulator/context.hpp"

namespace gpulab::emulator {
namespace {

// An op that the clock has not seen end, and that matters to a read or a write.
const Access* still_running(const Cell& cell, bool writes, const Clock& clock) {
  if (!order().has_ended(cell.write.op, clock)) return &cell.write;
  const auto other = std::ranges::find_if(cell.others, [&](const Access& a) {
    return (writes || a.is_atomic()) && !order().has_ended(a.op, clock);
  });
  return other == cell.others.end() ? nullptr : &*other;
}

// "the kernel add at {1}"
std::string op_text(Op op, Report& report) {
  return fmt::format("{} at {}", order().record(op).what, report.at(order().record(op).frames));
}

void report_not_waited(const Region& region, Address address, bool writes, const Access& earlier) {
  Report report{"error", "not-waited"};
  report.text =
      fmt::format("At {}, the host {} ", report.at(image().frames()), writes ? "writes" : "reads");
  report.text += region.describe(address, report);
  report.text += fmt::format(" while {} may still be {} it.", op_text(earlier.op, report),
                             earlier.how == How::read ? "reading" : "writing");
  report.hint =
      "Launches and asynchronous copies return at once. Wait for the stream or the device first.";
  send(report);
}

[[noreturn]] void stop_stray(const Region& region, Address address, std::size_t size, bool writes) {
  Report report{"error", "out-of-bounds"};
  report.text =
      fmt::format("At {}, the host {} ", report.at(image().frames()), writes ? "writes" : "reads");
  if (region.freed) {
    explain_freed(report, region);
  } else if (region.on_gpu()) {
    report.kind = "device-pointer";
    report.text += region.describe(address, report) +
                   (region.origin == Origin::allocated ? "." : ", which is on the GPU.");
    report.hint = region.origin == Origin::lab
                      ? "In this task the buffers are on the GPU already: use them in a kernel."
                      : "The host cannot reach the GPU's memory, except by a copy.";
  } else {
    report.text += region.describe_outside(address, size, report) + '.';
    report.hint = "Check the loop's bounds.";
  }
  stop(report);
}

}  // namespace

void explain_freed(Report& report, const Region& region) {
  report.kind = "use-after-free";
  report.text += region.describe(report);
  report.text += fmt::format(", which was freed at {}.", report.at(region.freed_at));
  report.hint = "Free it after its last use. cudaDeviceReset frees everything on a GPU.";
}

void host_access(Address address, std::size_t size, bool writes) {
  // Most are to the stack or the heap. A thread remembers such pages, and takes no lock for them.
  thread_local std::array<std::pair<Address, std::uint32_t>, 16> plain_pages;
  const std::pair page{address / 4096, regions().generation.load(std::memory_order_relaxed)};
  spend_on_host(2);
  if (size == 0 || plain_pages[page.first % plain_pages.size()] == page) return;
  const std::lock_guard lock(context().mutex);
  Region* region = regions().find(address);
  if (!region && !regions().find(address | 4095) && !regions().find(page.first * 4096))
    plain_pages[page.first % plain_pages.size()] = page;
  // A variable's neighbours are the host's own.
  if (!region || (region->origin == Origin::variable &&
                  (!region->holds(address, 1) || image().is_read_only(address))))
    return;
  if (region->origin == Origin::registered && !region->holds(address, size)) return;
  spend_on_host(8);
  if (region->freed || region->on_gpu() || !region->holds(address, size))
    stop_stray(*region, address, size, writes);
  if (region->space == Space::pageable || order().is_idle()) return;
  region->shadow.each(address - region->start, size, [&](Cell& cell, std::size_t offset) {
    const Access* earlier = still_running(cell, writes, order().host());
    if (!earlier) return;
    report_not_waited(*region, region->start + offset, writes, *earlier);
    order().wait_for_device(order().record(earlier->op).device);  // once is enough
  });
}

Region* region_of(const Extent& extent) {
  Region* region = regions().find(extent.start);
  return region && region->origin == Origin::variable && !region->holds(extent.start, 1) ? nullptr
                                                                                         : region;
}

bool is_usable(const Extent& extent, const char* call) {
  const Region* region = region_of(extent);
  if (!region || (!region->freed && (region->holds(extent.start, extent.span()) ||
                                     region->origin == Origin::registered)))
    return true;
  Report report{"error", "out-of-bounds"};
  report.text = fmt::format("At {}, {} {} ", report.at(image().frames()), call,
                            extent.written ? "writes" : "reads");
  if (region->freed) {
    explain_freed(report, *region);
  } else {
    report.text += region->describe_outside(extent.start, extent.span(), report) + '.';
    report.hint =
        "Check the size and the offset: a size is in bytes, and what is added to a typed pointer "
        "is in elements.";
  }
  send(report);
  return false;
}

void record_use(const Extent& extent, Op op, const Stream& stream) {
  Region* region = region_of(extent);
  if (!region || region->space == Space::pageable || !region->holds(extent.start, extent.span()))
    return;
  const Access access{op, 0, 0, 0, extent.written ? How::write : How::read};
  bool told = false;
  for (std::size_t row = 0; row < extent.rows; ++row) {
    region->shadow.each(
        extent.start - region->start + row * extent.pitch, extent.width,
        [&](Cell& cell, std::size_t offset) {
          const Access* earlier = still_running(cell, extent.written, stream.clock);
          if (earlier && !std::exchange(told, true))
            report_unordered(*region, region->start + offset, access, *earlier);
          if (extent.written) {
            cell = {access, {}};
          } else {
            cell.others[order().has_ended(cell.others[0].op, stream.clock) ? 0 : 1] = access;
          }
        });
  }
}

void report_unordered(const Region& region, Address address, const Access& access,
                      const Access& earlier) {
  Report report{"error", "unordered"};
  const std::string later = op_text(access.op, report), first = op_text(earlier.op, report);
  report.text = fmt::format(
      "Nothing orders {} after {}: they are on different {}.\nThe one {} and the other {} {}.",
      later, first,
      order().record(access.op).device == order().record(earlier.op).device ? "streams" : "GPUs",
      access.how == How::read ? "reads" : "writes", earlier.how == How::read ? "reads" : "writes",
      region.describe(address, report));
  report.hint =
      "Work runs in order only within a stream. Use one stream for both, or make the second wait "
      "for an event.";
  send(report);
}

void report_unfinished() {
  for (auto& [start, region] : regions().all()) {
    if (order().is_idle() || region.origin != Origin::lab || !region.on_host()) continue;
    const Access* late = nullptr;
    region.shadow.each(0, region.bytes, [&](const Cell& cell, std::size_t) {
      late = late ? late : still_running(cell, false, order().host());
    });
    if (!late) continue;
    Report report{"error", "not-waited"};
    report.text = fmt::format("The function returns while {} may still be writing {}.",
                              op_text(late->op, report), region.name);
    report.hint = "The result must be complete when it returns. Wait for every stream first.";
    send(report);
  }
}

}  // namespace gpulab::emulator
