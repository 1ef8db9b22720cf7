// The shapes and an input come from an image file.
#include <fstream>
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case, gpulab::Random;

namespace {

struct Image {
  int width = 0, height = 0;
  std::vector<float> pixels;
};

Image read_pgm(const std::string& path) {
  std::ifstream file(path);
  Image image;
  std::string magic;
  float white = 0;
  file >> magic >> image.width >> image.height >> white;
  for (float grey = 0; file >> grey;) image.pixels.push_back(grey / white);
  if (magic != "P2" || std::ssize(image.pixels) != std::int64_t{image.width} * image.height)
    throw std::runtime_error(path + " is no plain PGM image");
  return image;
}

}  // namespace

GPULAB_LAB(convolution, lab) {
  lab.function("void convolve(const float* image, const float* weights, float* out, int height, int width)");
  const auto file = lab.file("file", "data/disc.pgm", "a plain PGM image", read_pgm);
  const auto height = lab.derived("height", [=](const Case& c) { return c[file].height; });
  const auto width = lab.derived("width", [=](const Case& c) { return c[file].width; });
  const auto image =
      lab.input<float>("image", {height, width}).fill([=](const Case& c, Random&, std::size_t i) { return c[file].pixels[i]; });
  const auto weights = lab.input<float>("weights", {3, 3}).uniform(-1, 1);
  lab.output<float>("out", {height, width}).expect([=](const Case& c, std::int64_t i) {
    double sum = 0;
    for (int w = 0; w < 9; ++w) {
      const std::int64_t y = i / c[width] + w / 3 - 1, x = i % c[width] + w % 3 - 1;
      if (y >= 0 && y < c[height] && x >= 0 && x < c[width]) sum += double{c[weights][w]} * c[image][y * c[width] + x];
    }
    return gpulab::Near{sum, 81 * gpulab::float_rounding};
  });
  lab.variant("serial", Backend::serial, "a loop over the pixels");
  lab.variant("cuda", Backend::cuda, "a thread for each pixel").device_buffers();
}
