// What the observers of a launch have in common: which thread is running.
#pragma once

#include "emulator/machine/machine.hpp"

namespace gpulab::emulator {

using evidence::AccessKind;

struct Position {
  evidence::Sides grid, block;
  std::uint64_t block_number = 0;
  std::uint32_t thread = 0;
  Frames launch = {};

  // In a library's kernel, only the launch has a line of the author's.
  Frames frames_at(Site site) const {
    Frames frames = launch;
    frames.insert(frames.begin(), site);
    return frames;
  }

  evidence::ThreadId id_of(std::uint32_t thread_number) const {
    return {
        .block_number = block_number, .thread_number = thread_number, .grid = grid, .block = block};
  }
};

// A load, store or atomic of the running thread.
struct Touch {
  Site site = 0;
  AccessKind kind = AccessKind::read;
  Address address = 0;
  std::size_t bytes = 0;

  evidence::Access by(const Position& position) const {
    return {.frames = position.frames_at(site),
            .kind = kind,
            .bytes = bytes,
            .thread = position.id_of(position.thread)};
  }
};

constexpr bool has_lane(unsigned lanes, std::uint32_t lane) { return (lanes >> lane & 1) != 0; }
constexpr std::uint32_t warp_of(std::uint32_t thread) { return thread / lanes_in_a_warp; }
constexpr std::uint32_t lane_of(std::uint32_t thread) { return thread % lanes_in_a_warp; }

}  // namespace gpulab::emulator
