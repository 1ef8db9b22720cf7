// A variant's outputs as pictures and text.
#pragma once

#include <cstdint>
#include <span>

#include "runner/workload.hpp"

namespace gpulab {

// Writes each output in each format (png, pgm, txt) as `stem`-<buffer>.<format>, and returns the
// files.
std::vector<fs::path> save_outputs(const Workload& workload, const Strings& formats,
                                   const fs::path& stem);

// `pixels` index `palette`, which has red, green and blue for each colour.
std::string encode_png(std::span<const std::uint8_t> pixels, std::size_t width,
                       std::span<const std::uint8_t> palette);

}  // namespace gpulab
