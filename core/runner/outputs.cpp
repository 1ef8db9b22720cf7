#include "runner/outputs.hpp"

#include <array>

#include "runner/colours.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

// An output's numbers, with those of a struct side by side.
struct Grid {
  const BufferSpec& spec;
  const void* data;
  std::size_t count, width;

  const Field& field_at(std::size_t n) const { return spec.fields[n % spec.fields.size()]; }
  const std::byte* address_at(std::size_t n) const {
    return spec.address_of(data, n / spec.fields.size(), n % spec.fields.size());
  }
  double at(std::size_t n) const { return number_at(field_at(n).element, address_at(n)); }
  bool is_grey_picture() const { return spec.has_only(Element::u8) && width < count; }
};

// The last axis runs across. A long list is folded into a square, since no viewer shows a single
// row.
std::size_t picture_width(const Grid& grid) {
  return grid.width >= grid.count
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
  if (grid.is_grey_picture()) std::tie(low, high) = std::pair{0, UINT8_MAX};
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

std::string pgm_header(std::size_t width, std::size_t height) {
  return fmt::format("P5\n{} {}\n255\n", width, height);
}

std::string as_pgm(const Grid& grid) {
  const auto shades = shades_of(grid, false);
  const std::size_t width = picture_width(grid);
  return pgm_header(width, shades.size() / width) + std::string(shades.begin(), shades.end());
}

std::string as_rows(const Grid& grid) {
  std::string text;
  for (std::size_t n = 0; n < grid.count; ++n) {
    with_element_type(grid.field_at(n).element, [&]<class T>(T) {
      fmt::format_to(std::back_inserter(text), "{} {}", +load_number<T>(grid.address_at(n)),
                     (n + 1) % grid.width == 0 || n + 1 == grid.count ? "\n" : "");
    });
  }
  return text;
}

std::string encoded_in_colour(const Picture& picture, const std::string& format) {
  if (format != "pgm") return format == "png" ? encode_png(picture) : encode_ppm(picture);
  std::string bytes = pgm_header(picture.width, picture.height);
  // The luma of ITU-R BT.601.
  for (auto pixel = picture.rgba.begin(); pixel != picture.rgba.end(); pixel += 4)
    bytes += static_cast<char>(std::lround(0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]));
  return bytes;
}

std::string encoded_in_shades(const Grid& grid, const std::string& format) {
  if (format == "pgm") return as_pgm(grid);
  const bool is_grey = grid.is_grey_picture();
  const auto shades = shades_of(grid, !is_grey && !grid.spec.has_only_floats());
  const std::size_t width = picture_width(grid);
  std::vector<std::uint8_t> palette = picture_palette();
  for (std::size_t at = 0; is_grey && at < palette.size(); ++at)
    palette[at] = static_cast<std::uint8_t>(at / 3);
  if (format == "png") return encode_png(shades, width, palette);
  Picture picture{.height = shades.size() / width, .width = width};
  for (std::size_t pixel = 0; pixel < shades.size(); ++pixel)
    std::copy_n(&palette[3 * std::size_t{shades[pixel]}], 3, &picture.rgba[4 * pixel]);
  return encode_ppm(picture);
}

std::string encoded(const Grid& grid, std::optional<ColourLayout> colours,
                    const std::string& format) {
  if (format == "txt") return as_rows(grid);
  if (!colours) return encoded_in_shades(grid, format);
  colours->height = grid.count / (colours->width * colours->channels);
  const NumberAt number = [&](std::size_t n) { return grid.at(n); };
  return encoded_in_colour(
      ColourScale(*colours, grid.spec.has_only_floats(), number).picture_of(number), format);
}

}  // namespace

std::vector<fs::path> save_outputs(const Workload& workload, const Strings& formats,
                                   const fs::path& stem) {
  const Problem& problem = workload.problem();
  std::vector<fs::path> files;
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    const BufferSpec& spec = problem.buffers()[b];
    if (!is_output(spec.role)) continue;
    const std::size_t fields = spec.fields.size();
    const Grid grid{.spec = spec,
                    .data = workload.data(b),
                    .count = workload.length_of(b).value_or(0) * fields,
                    .width = (problem.shape(b).empty() ? 1 : problem.shape(b).back()) * fields};
    for (const auto& format : formats) {
      if (format != "txt" && (grid.count == 0 || spec.role == Role::returned)) continue;
      files.emplace_back(fmt::format("{}-{}.{}", stem.string(), spec.name, format));
      write_file(files.back(), encoded(grid, colour_layout(problem, b), format));
    }
  }
  return files;
}

}  // namespace gpulab
