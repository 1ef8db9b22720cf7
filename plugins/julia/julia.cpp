// The Julia set: no input, a large output, and an iteration so sensitive that right programs
// disagree on some pixels.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

namespace {

struct Image {
  std::int64_t n;
  double c_re, c_im;
  std::int64_t max_iter;

  std::int64_t steps() const { return max_iter / 2 * 2; }
  std::int64_t never_escapes() const { return max_iter + 1 + max_iter % 2; }
};

// The count in double, and the least count that float rounding could turn it into. They are equal
// where it is sure.
struct Pixel {
  std::int64_t count, least;
  bool sure;
};

// Follows z with a radius within which any float version of it must lie.
Pixel follow(const Image& image, std::int64_t index) {
  constexpr double u = gpulab::float_rounding;
  const double h = 4.0F / static_cast<float>(image.n),
               c_size = std::sqrt(image.c_re * image.c_re + image.c_im * image.c_im);
  const std::int64_t row = index / image.n, column = index % image.n;
  double re = static_cast<double>(row) * h - 2, im = static_cast<double>(column) * h - 2;
  double size = std::sqrt(re * re + im * im), radius = 8 * u;
  std::int64_t unsure_from = 0;
  for (std::int64_t step = 1; step <= image.steps(); ++step) {
    const std::int64_t count = step - 1 + step % 2;
    std::tie(re, im) = std::pair{re * re - im * im + image.c_re, 2 * re * im + image.c_im};
    const double square = re * re + im * im;
    if (unsure_from == 0) {
      radius = 2 * size * radius + radius * radius + 4 * u * (size * size + c_size);
      size = std::sqrt(square);
      if (std::abs(size - 2) <= radius + 8 * u) unsure_from = count;
    }
    if (square > 4) return {count, unsure_from == 0 ? count : unsure_from, unsure_from == 0};
  }
  return {image.never_escapes(), unsure_from == 0 ? image.never_escapes() : unsure_from,
          unsure_from == 0};
}

bool is_possible(const Image& image, const Pixel& pixel, std::int64_t count) {
  return !pixel.sure && count >= pixel.least &&
         (count == image.never_escapes() || (count < image.steps() && count % 2 == 1));
}

// From a grid of sample pixels; a step is 8 operations with its test.
double estimate_flops(const Image& image) {
  constexpr std::int64_t side = 47;
  const Image coarse{side, image.c_re, image.c_im, image.max_iter};
  double steps = 0;
  for (std::int64_t index = 0; index < side * side; ++index)
    steps += static_cast<double>(std::min(follow(coarse, index).count, image.steps()));
  return 8 * steps / (side * side) * static_cast<double>(image.n * image.n);
}

}  // namespace

GPULAB_LAB(julia, lab) {
  lab.title("Julia set with OpenACC");
  lab.order(9);
  lab.function("void julia(int* image, int n, float c_re, float c_im, int max_iter)");
  const auto n =
      lab.integer("n", 8192, "pixels on each side").range(1, 46'340);  // so that n * n fits an int
  const auto c_re = lab.real("c_re", -0.8350, "the real part of c").range(-2, 2).jitter(1e-4);
  const auto c_im = lab.real("c_im", -0.2321, "the imaginary part of c").range(-2, 2).jitter(1e-4);
  const auto max_iter =
      lab.integer("max_iter", 128, "the most steps for a pixel").range(1, 100'000);
  const auto blocks = lab.knob("blocks", 4, "blocks of rows").range(1, 256);
  const auto image_of = [=](const Case& c) {
    return Image{c[n], static_cast<float>(c[c_re]), static_cast<float>(c[c_im]), c[max_iter]};
  };

  const auto output = lab.output<int>("image", {n, n});
  output.expect_part([=](const Case& c, std::size_t begin, auto expected, auto allowed) {
    const Image image = image_of(c);
    const auto got = c.result(output).subspan(begin);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const Pixel pixel = follow(image, static_cast<std::int64_t>(begin + i));
      expected[i] = pixel.count;
      if (is_possible(image, pixel, got[i]))
        allowed[i] = static_cast<double>(std::abs(got[i] - pixel.count));
    }
  });
  lab.flops([=](const Case& c) { return estimate_flops(image_of(c)); });
  lab.units("pixel", [=](const Case& c) { return c[n] * c[n]; });

  lab.variant("serial", Backend::serial, "two loops on one core");
  lab.variant("openmp", Backend::openmp, "rows handed out to the cores");
  lab.variant("simd", Backend::openmp, "a pixel in each lane of a vector").links("libhwy");
  lab.variant("acc", Backend::openacc, "one parallel region");
  lab.variant("acc_blocked", Backend::openacc, "blocks of rows, one copy").reads(blocks);
  lab.variant("acc_update", Backend::openacc, "a copy after each block").reads(blocks);
  lab.variant("acc_pinned", Backend::openacc, "the same into pinned memory")
      .source("acc_update.cpp")
      .pinned_buffers()
      .reads(blocks);
  lab.variant("acc_async", Backend::openacc, "a queue for each block")
      .pinned_buffers()
      .reads(blocks);
  lab.variant("acc_multi", Backend::openacc, "a host thread for each GPU")
      .openmp_source("acc_multi_threads.cpp")
      .pinned_buffers()
      .many_gpus()
      .reads(blocks);
  lab.variant("cuda", Backend::cuda, "the same kernel in CUDA, as the yardstick")
      .builds_on("acc")
      .device_buffers();
}
