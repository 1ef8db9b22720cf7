// Who last wrote and read each part of a buffer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace gpulab::emulator {

// A launch, a copy or a fill, numbered from 1 in the order of the calls.
using Op = std::uint32_t;

enum class How : std::uint8_t {
  read,
  write,
  rewrite,        // a write of the value that was there
  atomic_sum,     // such as atomicAdd
  atomic_choice,  // such as atomicCAS or atomicMax, before which code may peek
};

struct Access {
  Op op = 0;                 // 0: there was none
  std::uint32_t thread = 0;  // block * 1024 + thread in the block
  std::uint32_t time = 0;    // counts barriers and warp functions
  std::uint32_t site : 28 = 0;
  How how : 4 = How::read;

  bool is_atomic() const { return how >= How::atomic_sum; }
  bool is_write() const { return how == How::write || how == How::rewrite; }
};

// Two of the reads and atomics since the write are enough: if there were several threads, they are
// of two.
struct Cell {
  Access write;
  std::array<Access, 2> others;
};

// A page has one cell until a smaller access splits it, so copies are cheap and doubles take half
// the cells of floats.
class Shadow {
 public:
  explicit Shadow(std::size_t bytes = 0) : pages_((bytes + page_bytes - 1) / page_bytes) {}

  // Calls visit(cell, offset) for the cells of a range.
  template <class Visit>
  void each(std::size_t offset, std::size_t bytes, Visit visit) {
    for (const std::size_t end = offset + bytes; offset < end;) {
      const std::size_t stop = std::min(end, (offset / page_bytes + 1) * page_bytes);
      Page& page = pages_[offset / page_bytes];
      if (const int shift = std::countr_zero(offset | stop | page_bytes); shift < page.shift)
        split(page, shift);
      for (; offset < stop; offset += std::size_t{1} << page.shift)
        visit(page.cells[offset % page_bytes >> page.shift], offset);
    }
  }

 private:
  static constexpr std::size_t page_bytes = 4096;

  struct Page {
    std::unique_ptr<Cell[]> cells;
    int shift = 64;  // a cell is for 2^shift bytes
  };

  static void split(Page& page, int shift) {
    auto cells = std::make_unique<Cell[]>(page_bytes >> shift);
    for (std::size_t c = 0; page.cells && c < page_bytes >> shift; ++c)
      cells[c] = page.cells[c >> (page.shift - shift)];
    page = {std::move(cells), shift};
  }

  std::vector<Page> pages_;
};

}  // namespace gpulab::emulator
