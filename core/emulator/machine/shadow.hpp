// Who last wrote and read each element of a buffer, in 16 bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "emulator/machine/history.hpp"

namespace gpulab::emulator {

// One access. Its moment tells the operation and the block.
struct Stamp {
  Moment moment = 0;
  std::uint32_t thread = 0;  // in the block
};

// The last plain write, and two of the reads and atomics since. Two suffice to show that there were
// several threads, so that whichever of them writes next meets another's.
class Cell {
 public:
  Stamp write() const { return {write_, writer_}; }
  Stamp first_use() const { return {first_use_, first_user_}; }
  Stamp second_use() const { return {second_use_, second_user_}; }
  bool has_atomic_use() const { return is_atomic(first_use_ | second_use_); }
  bool has_two_uses_at(Moment moment) const {
    return first_use_ == moment && second_use_ == moment;
  }

  void set_write(Stamp stamp) {
    *this = {};
    write_ = stamp.moment;
    writer_ = stamp.thread;
  }
  void set_first_use(Stamp stamp) {
    first_use_ = stamp.moment;
    first_user_ = stamp.thread;
  }
  void set_second_use(Stamp stamp) {
    second_use_ = stamp.moment;
    second_user_ = stamp.thread;
  }

 private:
  Moment write_ = 0, first_use_ = 0, second_use_ = 0;
  std::uint32_t writer_ : 10 = 0, first_user_ : 10 = 0, second_user_ : 10 = 0;
};

static_assert(sizeof(Cell) == 16);

// Nothing is allocated for a page until it is touched. Its cells are as wide as the narrowest
// access to it, so a copy takes one for the page, and doubles take half as many as floats.
template <class Cell>
class ShadowOf {
 public:
  explicit ShadowOf(std::size_t bytes = 0)
      : chapters_((bytes + chapter_bytes - 1) / chapter_bytes) {}

  // Those of the page that the offset is in, or null unless it has cells of just this width. They
  // stay where they are until splits() changes.
  Cell* cells_of_page(std::size_t offset, std::size_t cell_bytes) {
    Chapter* chapter = chapters_[offset / chapter_bytes].get();
    if (!chapter) return nullptr;
    Page& page = (*chapter)[offset % chapter_bytes / page_bytes];
    return page.cell_bytes == cell_bytes ? page.cells.get() : nullptr;
  }
  // Whether one cell at most stands for all of that page.
  bool is_page_whole(std::size_t offset) {
    const Page* page = existing_page(offset);
    return !page || page->cell_bytes == page_bytes;
  }
  std::size_t splits() const { return splits_; }

  // Calls visit(cell, offset) for the cells of a range.
  template <class Visit>
  void each(std::size_t offset, std::size_t bytes, Visit visit) {
    for (const std::size_t end = offset + bytes; offset < end;) {
      const std::size_t stop = std::min(end, (offset / page_bytes + 1) * page_bytes);
      const std::size_t alignment = std::size_t{1} << std::countr_zero(offset | stop | page_bytes);
      Page& page = page_with_cells_of(offset, alignment);
      for (; offset < stop; offset += page.cell_bytes)
        visit(page.cells[offset % page_bytes / page.cell_bytes], offset);
    }
  }

  // Calls visit(cell, offset, bytes) for those that there are already, and splits none.
  template <class Visit>
  void each_existing(std::size_t offset, std::size_t bytes, Visit visit) {
    for (const std::size_t end = offset + bytes; offset < end;) {
      const Page* page = existing_page(offset);
      const std::size_t width = page ? page->cell_bytes : page_bytes;
      const std::size_t stop = std::min(end, (offset / width + 1) * width);
      if (page) visit(page->cells[offset % page_bytes / width], offset, stop - offset);
      offset = stop;
    }
  }

  void forget(std::size_t offset, std::size_t bytes) {
    for (const std::size_t end = offset + bytes; offset < end;) {
      const std::size_t stop = std::min(end, (offset / page_bytes + 1) * page_bytes);
      if (Page* page = existing_page(offset); page && stop - offset == page_bytes) {
        *page = {};
      } else if (page) {
        each_existing(offset, stop - offset,
                      [](Cell& cell, std::size_t, std::size_t) { cell = {}; });
      }
      offset = stop;
    }
  }

  std::size_t allocated_bytes() const {
    std::size_t bytes = 0;
    for (const auto& chapter : chapters_) {
      if (!chapter) continue;
      for (const Page& page : *chapter)
        bytes += page.cells ? page_bytes / page.cell_bytes * sizeof(Cell) : 0;
    }
    return bytes;
  }

 private:
  struct Page {
    std::unique_ptr<Cell[]> cells;
    std::size_t cell_bytes = 0;
  };

  static constexpr std::size_t pages_in_a_chapter = 256,
                               chapter_bytes = pages_in_a_chapter * page_bytes;
  using Chapter = std::array<Page, pages_in_a_chapter>;

  Page* existing_page(std::size_t offset) {
    Chapter* chapter = chapters_[offset / chapter_bytes].get();
    Page* page = chapter ? &(*chapter)[offset % chapter_bytes / page_bytes] : nullptr;
    return page && page->cells ? page : nullptr;
  }

  // With cells that are no wider than this. Those that are split keep what they held.
  Page& page_with_cells_of(std::size_t offset, std::size_t cell_bytes) {
    auto& chapter = chapters_[offset / chapter_bytes];
    if (!chapter) chapter = std::make_unique<Chapter>();
    Page& page = (*chapter)[offset % chapter_bytes / page_bytes];
    if (page.cells && page.cell_bytes <= cell_bytes) return page;
    const std::size_t count = page_bytes / cell_bytes;
    auto cells = std::make_unique<Cell[]>(count);
    for (std::size_t c = 0; page.cells && c < count; ++c)
      cells[c] = page.cells[c * cell_bytes / page.cell_bytes];
    if (page.cells && page.cell_bytes < page_bytes) ++splits_;
    page = {std::move(cells), cell_bytes};
    return page;
  }

  std::vector<std::unique_ptr<Chapter>> chapters_;
  std::size_t splits_ = 0;
};

using Shadow = ShadowOf<Cell>;

}  // namespace gpulab::emulator
