// Blur: each pixel needs its neighbours, so tiles overlap; and all need the same few weights.
#include <gpulab/image.hpp>

#include "blur.h"
#include "variants/pixel.hpp"

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(blur, lab) {
  lab.title("Blur");
  lab.order(7);
  lab.function(
      "void blur(const uchar4* in, uchar4* out, const float* weights, int height, "
      "int width, int radius)");
  const auto image = lab.file("image", "data/shapes.png", "a PNG or PPM", gpulab::read_image);
  const auto inputs = lab.choice("inputs", {"noise", "image"}, "the image is repeated to fill");
  const auto height = lab.integer("height", 2160, "rows").range(1, 32768);
  const auto width = lab.integer("width", 3840, "columns").range(1, 32768);
  const auto radius = lab.integer("radius", 3, "how far a pixel reaches").range(0, max_radius);
  const auto side = lab.derived("side", [=](const Case& c) { return 2 * c[radius] + 1; });

  const auto in = lab.input<uchar4>("in", {height, width})
                      .fill([=](const Case& c, auto& random, std::size_t i) {
                        if (c[inputs] == "noise")
                          return std::bit_cast<uchar4>(static_cast<unsigned>(random.bits()));
                        const gpulab::Image& picture = c[image];
                        return std::bit_cast<uchar4>(picture.at(i / c[width] % picture.height,
                                                                i % c[width] % picture.width));
                      });
  // They are uneven, so that a window which is mirrored or turned gives another picture.
  const auto weights =
      lab.input<float>("weights", {side, side}).fill([=](const Case& c, auto& random, auto) {
        return random.uniform(0.5, 1.5) / static_cast<double>(c[side] * c[side]);
      });
  lab.output<uchar4>("out", {height, width}).expect([=](const Case& c, std::size_t i) {
    return gpulab::NearStruct{blurred(c[in].data(), c[weights].data(), c[height], c[width],
                                      c[radius], i / c[width], i % c[width]),
                              1};
  });
  lab.flops([=](const Case& c) { return 8 * c[height] * c[width] * c[side] * c[side]; });

  lab.variant("serial", Backend::serial, "four loops on one core");
  lab.variant("openmp", Backend::openmp, "the rows shared among the cores");
  lab.variant("naive", Backend::cuda, "a thread for each pixel").device_buffers();
  lab.variant("tiled", Backend::cuda, "a tile and its halo in shared memory").device_buffers();
  lab.variant("constant", Backend::cuda, "the weights in constant memory").device_buffers();
  lab.variant("patches", Backend::cuda, "a thread sums many pixels at once").device_buffers();
}
