// Pictures as a lab's data: lab.file("photo", "data/photo.png", "help", gpulab::read_image).
#pragma once

#include <cstring>
#include <gpulab/lab.hpp>

namespace gpulab {
inline namespace sdk {

struct Image {
  struct Pixel {
    std::uint8_t red, green, blue, alpha;
  };
  const Pixel& at(std::size_t row, std::size_t column) const {
    return pixels[row * width + column];
  }

  std::size_t height = 0, width = 0;
  std::vector<Pixel> pixels;  // row by row, from the top
};

// A PNG, PPM or PGM file of any depth. Throws, with the file's name and the cause.
inline Image read_image(const std::string& path) {
  if (!detail::services) throw std::runtime_error("reading a picture needs a newer gpulab");
  const auto take = [](void* to, std::uint32_t height, std::uint32_t width,
                       const std::uint8_t* bytes) {
    Image& image = *static_cast<Image*>(to);
    image = {height, width, std::vector<Image::Pixel>(std::size_t{height} * width)};
    std::memcpy(image.pixels.data(), bytes, image.pixels.size() * sizeof(Image::Pixel));
  };
  Image image;
  if (const char* message = detail::services->read_image(path.c_str(), &image, take))
    throw std::runtime_error(message);
  return image;
}

}  // namespace sdk
}  // namespace gpulab
