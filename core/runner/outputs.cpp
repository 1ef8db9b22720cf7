#include "runner/outputs.hpp"

#include <png.h>

#include <array>

#include "base/error.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

struct Grid {
  Element element;
  const void* data;
  std::size_t count, width;
  double at(std::size_t index) const { return element_at(element, data, index); }
};

// The last axis runs across. A long list is folded into a square, since no viewer shows a single
// row.
std::size_t picture_width(const Grid& grid) {
  return grid.width == grid.count
             ? static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(grid.count))))
             : grid.width;
}

// From the least value to the greatest. Counts are mostly small, so for those a root spreads the
// low end.
std::vector<std::uint8_t> shades_of(const Grid& grid, bool spread) {
  double low = grid.at(0), high = low;
  for (std::size_t i = 0; i < grid.count; ++i) {
    low = std::min(low, grid.at(i));
    high = std::max(high, grid.at(i));
  }
  const std::size_t width = picture_width(grid);
  std::vector<std::uint8_t> shades((grid.count + width - 1) / width * width);
  for (std::size_t i = 0; high > low && i < grid.count; ++i) {
    const double share = (grid.at(i) - low) / (high - low);
    shades[i] = static_cast<std::uint8_t>(std::lround(255 * (spread ? std::sqrt(share) : share)));
  }
  return shades;
}

// Dark blue through teal to pale yellow, with lightness rising all the way, so that it prints in
// grey.
std::vector<std::uint8_t> picture_palette() {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{8, 10, 45}, {40, 70, 140}, {30, 150, 150}, {190, 205, 80}, {255, 250, 215}}};
  std::vector<std::uint8_t> palette;
  for (std::size_t shade = 0; shade < 256; ++shade) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double value = std::lerp(stops[shade / 64][channel], stops[shade / 64 + 1][channel],
                                     static_cast<double>(shade % 64) / 63);
      palette.push_back(static_cast<std::uint8_t>(value));
    }
  }
  return palette;
}

std::string as_pgm(const Grid& grid) {
  const auto shades = shades_of(grid, false);
  const std::size_t width = picture_width(grid);
  return fmt::format("P5\n{} {}\n255\n", width, shades.size() / width) +
         std::string(shades.begin(), shades.end());
}

std::string as_rows(const Grid& grid) {
  std::string text;
  with_element_type(grid.element, [&]<class T>(T) {
    for (std::size_t i = 0; i < grid.count; ++i) {
      fmt::format_to(std::back_inserter(text), "{} {}", +static_cast<const T*>(grid.data)[i],
                     (i + 1) % grid.width == 0 ? "\n" : "");
    }
  });
  return text;
}

std::string encoded(const Grid& grid, const std::string& format) {
  if (format == "txt") return as_rows(grid);
  if (format == "pgm") return as_pgm(grid);
  return encode_png(shades_of(grid, !is_floating(grid.element)), picture_width(grid),
                    picture_palette());
}

}  // namespace

std::string encode_png(std::span<const std::uint8_t> pixels, std::size_t width,
                       std::span<const std::uint8_t> palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(pixels.size() / width);
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(palette.size() / 3);
  // Enough for pixels that do not compress, with each row's filter byte, the palette and the
  // headers.
  png_alloc_size_t size = pixels.size() + pixels.size() / 8 + 2 * std::size_t{image.height} + 4096;
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) ==
      0) {
    throw Error("cannot make a picture: {}", std::string_view(image.message));
  }
  bytes.resize(size);
  return bytes;
}

std::vector<fs::path> save_outputs(const Workload& workload, const Strings& formats,
                                   const fs::path& stem) {
  const Problem& problem = workload.problem();
  std::vector<fs::path> files;
  for (std::size_t b = 0; b < problem.lab().buffers.size(); ++b) {
    const BufferSpec& spec = problem.lab().buffers[b];
    if (!is_output(spec.role)) continue;
    const Grid grid{.element = spec.element,
                    .data = workload.data(b),
                    .count = problem.elements(b),
                    .width = problem.shape(b).empty() ? 1 : problem.shape(b).back()};
    for (const auto& format : formats) {
      files.emplace_back(fmt::format("{}-{}.{}", stem.string(), spec.name, format));
      write_file(files.back(), encoded(grid, format));
    }
  }
  return files;
}

}  // namespace gpulab
