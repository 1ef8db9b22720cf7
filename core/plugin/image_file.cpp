#include "plugin/image_file.hpp"

#include <png.h>

#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

Picture blank_picture(std::size_t height, std::size_t width) {
  if (height == 0 || width == 0) throw Error("it has no pixels");
  if (height > max_picture_pixels / width)
    throw Error("it is {} by {}, which is over the limit of {} pixels", width, height,
                format_count(max_picture_pixels));
  return {.height = height, .width = width};
}

Picture decode_png(const std::string& bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> cleanup(&image, png_image_free);
  const auto require = [&](int success) {
    if (success == 0) throw Error("it is a damaged PNG ({})", std::string_view(image.message));
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  Picture picture = blank_picture(image.height, image.width);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // or 16 bits would pass for linear light
  require(png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr));
  return picture;
}

// Netpbm: P2 and P5 are grey, P3 and P6 in colour; the first of each pair is text.
class PnmReader {
 public:
  explicit PnmReader(std::string_view bytes)
      : is_text_(bytes[1] <= '3'),
        is_grey_(bytes[1] == '2' || bytes[1] == '5'),
        rest_(bytes.substr(2)) {}

  Picture read() {
    const std::size_t width = number(), height = number();
    largest_ = number();
    if (largest_ == 0 || largest_ > UINT16_MAX)
      throw Error("it must give a largest value from 1 to 65535");
    if (width > 0 && height > rest_.size() / width) throw Error("it is cut short");
    Picture picture = blank_picture(height, width);
    // A program on Windows ends the header with two characters.
    const std::size_t data_bytes = height * width * (is_grey_ ? 1 : 3) * sample_bytes();
    rest_.remove_prefix(rest_.starts_with("\r\n") && rest_.size() > data_bytes + 1 ? 2 : 1);
    for (auto pixel = picture.rgba.begin(); pixel != picture.rgba.end(); pixel += 4) {
      for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = is_grey_ && channel > 0 ? pixel[0] : sample();
      pixel[3] = UINT8_MAX;
    }
    return picture;
  }

 private:
  std::size_t sample_bytes() const { return largest_ > UINT8_MAX ? 2 : 1; }

  std::size_t number() {
    while (!rest_.empty() && mentions(" \t\r\n#", rest_.substr(0, 1)))
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc())
      throw Error("{}", rest_.empty() ? msgid("it is cut short")
                                      : msgid("it has text where a number must be"));
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  std::uint8_t sample() {
    std::size_t value = is_text_ ? number() : 0;
    for (std::size_t left = is_text_ ? 0 : sample_bytes(); left > 0; --left) {
      if (rest_.empty()) throw Error("it is cut short");
      value = value << 8 | static_cast<std::uint8_t>(rest_[0]);
      rest_.remove_prefix(1);
    }
    if (value > largest_) throw Error("it holds {}, over its largest value {}", value, largest_);
    return static_cast<std::uint8_t>((value * UINT8_MAX + largest_ / 2) / largest_);
  }

  bool is_text_, is_grey_;
  std::string_view rest_;
  std::size_t largest_ = 0;
};

std::string write_png(png_image image, std::span<const std::uint8_t> pixels,
                      const std::uint8_t* palette) {
  // Enough for pixels that do not compress, with each row's filter byte, the palette and the
  // headers.
  png_alloc_size_t size = pixels.size() + pixels.size() / 8 + 2 * std::size_t{image.height} + 4096;
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette) == 0)
    throw Error("cannot make a picture: {}", std::string_view(image.message));
  bytes.resize(size);
  return bytes;
}

}  // namespace

Picture read_picture(const fs::path& file) {
  const std::string bytes = read_file(file);
  try {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (has(Strings{"P2", "P3", "P5", "P6"}, bytes.substr(0, 2))) return PnmReader(bytes).read();
    throw Error("it is no PNG, PPM or PGM file. Save it as PNG");
  } catch (const Error& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
}

std::string encode_png(const Picture& picture) {
  return write_png({.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_RGBA},
                   picture.rgba, nullptr);
}

std::string encode_png(std::span<const std::uint8_t> pixels, std::size_t width,
                       std::span<const std::uint8_t> palette) {
  return write_png({.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(pixels.size() / width),
                    .format = PNG_FORMAT_RGB_COLORMAP,
                    .colormap_entries = static_cast<png_uint_32>(palette.size() / 3)},
                   pixels, palette.data());
}

std::string encode_ppm(const Picture& picture) {
  std::string bytes = fmt::format("P6\n{} {}\n255\n", picture.width, picture.height);
  for (auto pixel = picture.rgba.begin(); pixel != picture.rgba.end(); pixel += 4)
    bytes.append(pixel, pixel + 3);
  return bytes;
}

}  // namespace gpulab
