// The pictures that labs read, and that outputs are saved as.
#pragma once

#include <cstdint>
#include <span>

#include "base/files.hpp"

namespace gpulab {

struct Picture {
  std::size_t height = 0, width = 0;
  std::vector<std::uint8_t> rgba = std::vector<std::uint8_t>(4 * height * width);  // row by row
};

inline constexpr std::size_t max_picture_pixels = 1 << 28;

// A PNG, PPM or PGM file, whatever its name. Throws, with the cause.
Picture read_picture(const fs::path& file);

std::string encode_png(const Picture& picture);
// `pixels` index `palette`, which has red, green and blue for each colour.
std::string encode_png(std::span<const std::uint8_t> pixels, std::size_t width,
                       std::span<const std::uint8_t> palette);
std::string encode_ppm(const Picture& picture);

}  // namespace gpulab
