#include "runner/colours.hpp"

#include <cmath>

namespace gpulab {

std::optional<ColourLayout> colour_layout(const Problem& problem, std::size_t buffer) {
  const BufferSpec& spec = problem.buffers()[buffer];
  const auto shape = problem.shape(buffer);
  if (shape.size() != (spec.is_struct() ? 2 : 3) || !spec.has_only(spec.fields[0].element))
    return std::nullopt;
  const std::size_t channels = spec.is_struct() ? spec.fields.size() : shape[2];
  if (channels != 3 && channels != 4) return std::nullopt;
  return ColourLayout{.height = shape[0], .width = shape[1], .channels = channels};
}

ColourScale::ColourScale(const ColourLayout& layout, bool is_floating, const NumberAt& number)
    : layout_(layout) {
  constexpr double rounding = 1e-3;
  double least = 0, greatest = 0;
  for (std::size_t n = 0; n < layout.numbers(); ++n) {
    const double value = number(n);
    if (!std::isfinite(value)) continue;
    // An alpha that is 0 all over is unused, and does not mean that nothing can be seen.
    has_alpha_ |= n % layout.channels == 3 && value != 0;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  if (least < -rounding || greatest > UINT8_MAX + rounding) {
    low_ = least;
    high_ = greatest;
    has_alpha_ = false;
  } else if (!is_floating || greatest > 1 + rounding) {
    high_ = is_floating ? greatest : UINT8_MAX;
    has_alpha_ &= !is_floating;
  }
}

Picture ColourScale::picture_of(const NumberAt& number) const {
  Picture picture{.height = layout_.height, .width = layout_.width};
  for (std::size_t at = 0; at < picture.rgba.size(); ++at) {
    const std::size_t pixel = at / 4, channel = at % 4;
    const double share = channel == 3 && !has_alpha_
                             ? 1
                             : (number(pixel * layout_.channels + channel) - low_) / (high_ - low_);
    picture.rgba[at] =
        share > 0 ? static_cast<std::uint8_t>(std::lround(UINT8_MAX * std::min(share, 1.0))) : 0;
  }
  return picture;
}

}  // namespace gpulab
