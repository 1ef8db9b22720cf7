#include "check/wording/cells.hpp"

#include "check/wording/phrases.hpp"

namespace gpulab {
namespace {

std::string value_text(const Comparison& c, double value, int digits) {
  return is_floating(c.element) ? fmt::format("{:.{}g}", value, digits)
                                : fmt::format("{:.0f}", value);
}

std::string got_text(const Comparison& c, std::size_t i, int digits) {
  return c.marks[i] == Mark::unwritten && c.spec.role == Role::out
             ? "_"
             : value_text(c, c.got[i], digits);
}

std::string list_text(const Comparison& c) {
  const std::size_t begin = c.bad[0] - std::min<std::size_t>(c.bad[0], 2),
                    end = std::min(c.size(), begin + 6);
  const std::size_t width = c.name_at(end - 1).size();
  std::string text =
      fmt::format("{:{}} {:>16} {:>16}\n", "", width, in_words(phrase::column_yours()),
                  in_words(phrase::column_right()));
  for (std::size_t i = begin; i < end; ++i) {
    const Phrase& remark =
        c.marks[i] == Mark::unwritten ? phrase::cell_unwritten : phrase::cell_wrong;
    text +=
        fmt::format("{:{}} {:>16} {:>16}{}\n", c.name_at(i), width, got_text(c, i, 9),
                    value_text(c, c.expected[i], 9), c.is_bad(i) ? "  " + in_words(remark()) : "");
  }
  return text;
}

std::string grid_text(const Comparison& c) {
  std::size_t width = 0;
  for (std::size_t i = 0; i < c.size(); ++i)
    width = std::max({width, got_text(c, i, 3).size(), value_text(c, c.expected[i], 3).size()});
  std::string text = fmt::format("{:{}}   {}\n", in_words(phrase::grid_yours()),
                                 std::max<std::size_t>(14, c.columns * (width + 3)),
                                 in_words(phrase::column_right()));
  for (std::size_t row = 0; row < c.rows; ++row) {
    std::string yours, right;
    for (std::size_t i = row * c.columns; i < (row + 1) * c.columns; ++i) {
      yours += c.is_bad(i) ? fmt::format("{:>{}}", '[' + got_text(c, i, 3) + ']', width + 3)
                           : fmt::format("{:>{}} ", got_text(c, i, 3), width + 2);
      right += fmt::format("{:>{}}", value_text(c, c.expected[i], 3), width + 1);
    }
    text += fmt::format("{:14}  {}\n", yours, right);
  }
  return text;
}

std::string map_text(const Comparison& c) {
  std::string text = in_words(phrase::map_legend(c.name)) + '\n';
  for (std::size_t i = 0; i < c.size(); ++i) {
    const char if_bad = c.marks[i] == Mark::unwritten ? '_' : 'X';
    text += c.is_bad(i) ? if_bad : '.';
    if ((i + 1) % c.columns == 0) text += '\n';
  }
  return text;
}

constexpr std::array<std::uint8_t, 3> wrong_colour{213, 60, 0}, unwritten_colour{0, 90, 200};

// Yours, the right one, and that again in pale grey with the wrong pixels marked.
Picture side_by_side(const PicturePair& pair) {
  constexpr std::size_t gap = 8;
  const std::size_t height = pair.right.height, width = pair.right.width,
                    zoom = std::max<std::size_t>(1, 384 / std::max(height, width));
  Picture all{.height = height * zoom, .width = 3 * width * zoom + 2 * gap};
  std::ranges::fill(all.rgba, UINT8_MAX);
  for (std::size_t at = 0; at < all.height * width * zoom; ++at) {
    const std::size_t row = at / (width * zoom), column = at % (width * zoom),
                      pixel = row / zoom * width + column / zoom;
    const std::uint8_t* right = &pair.right.rgba[4 * pixel];
    std::array<std::uint8_t, 3> marked;
    marked.fill(static_cast<std::uint8_t>(170 + (right[0] + right[1] + right[2]) / 9));
    if (pair.marks[pixel] == Mark::wrong) marked = wrong_colour;
    if (pair.marks[pixel] == Mark::unwritten) marked = unwritten_colour;
    const std::array<const std::uint8_t*, 3> panels{&pair.yours.rgba[4 * pixel], right,
                                                    marked.data()};
    for (std::size_t panel = 0; panel < panels.size(); ++panel)
      std::copy_n(panels[panel], 3,
                  &all.rgba[4 * (row * all.width + panel * (width * zoom + gap) + column)]);
  }
  return all;
}

}  // namespace

std::string cells_text(const Comparison& output) {
  if (output.size() == 1) return "";
  // A map of rows of channels would not look like the picture.
  if (!output.is_grid() || (output.pictures && !output.spec.is_struct())) return list_text(output);
  if (output.rows <= 8 && output.columns <= 6) return grid_text(output);
  return output.rows <= 34 && output.columns <= 80 ? map_text(output) : "";
}

std::string difference_picture(const Comparison& output) {
  if (output.pictures) return encode_png(side_by_side(*output.pictures));
  constexpr std::uint8_t wrong = 254, unwritten = 255;
  std::vector<std::uint8_t> palette;
  for (int shade = 0; shade < wrong; ++shade)
    palette.insert(palette.end(), 3, static_cast<std::uint8_t>(250 - shade / 2));
  for (const auto& colour : {wrong_colour, unwritten_colour})
    palette.insert(palette.end(), colour.begin(), colour.end());
  const auto [low, high] = std::ranges::minmax(output.expected);
  const std::size_t zoom = std::max<std::size_t>(1, 512 / std::max(output.rows, output.columns)),
                    width = output.columns * zoom;
  std::vector<std::uint8_t> pixels(output.size() * zoom * zoom);
  for (std::size_t p = 0; p < pixels.size(); ++p) {
    const std::size_t i = p / width / zoom * output.columns + p % width / zoom;
    const double share = high > low ? std::sqrt((output.expected[i] - low) / (high - low)) : 0;
    const std::uint8_t if_bad = output.marks[i] == Mark::unwritten ? unwritten : wrong;
    pixels[p] = output.is_bad(i) ? if_bad : static_cast<std::uint8_t>(share * (wrong - 1));
  }
  return encode_png(pixels, width, palette);
}

}  // namespace gpulab
