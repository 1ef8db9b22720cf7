#include "bodies.h"

#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_STRUCT(Body, mass, position, id, marks);
GPULAB_STRUCT(Slab, low, high);

GPULAB_LAB(bodies, lab) {
  lab.header("bodies.h");
  const auto n = lab.integer("n", 120, "bodies");
  const auto bodies = lab.input<Body>("bodies", {n}).uniform(0, 100);

  // The bodies within a slab, in any order.
  const auto inside = lab.function("int inside(const Body* bodies, Body* found, Slab slab, int n)");
  const auto slab = lab.input<Slab>("slab", {}).fill([](const Case&, auto& random, auto) {
    return Slab{static_cast<float>(random.uniform(0, 20)), 70};
  });
  const auto is_inside = [=](const Case& c) {
    return [bounds = c[slab][0]](const Body& body) {
      return bounds.low <= body.position.x && body.position.x < bounds.high;
    };
  };
  const auto count = inside.returns<int>("count").expect(
      [=](const Case& c, std::size_t) { return std::ranges::count_if(c[bodies], is_inside(c)); });
  lab.output<Body>("found", {n})
      .length(count)
      .any_order()
      .expect_whole([=](const Case& c, auto found, auto allowed) {
        std::ranges::copy_if(c[bodies], found.begin(), is_inside(c));
        std::ranges::fill(allowed, 1e-3);
      });

  // Each body rises by the root of its index, which the set-up puts in a table.
  lab.function("void lift(const Body* bodies, Body* lifted, const float* table, int n)")
      .set_up("void make_table(float* table, int n)")
      .tear_down("void finish()");
  lab.scratch<float>("table", {n});
  lab.output<Body>("lifted", {n}).expect([=](const Case& c, std::size_t i) {
    Body body = c[bodies][i];
    body.position.z += std::sqrt(static_cast<float>(i));
    return gpulab::NearStruct{body, Body{.position = {0, 0, 1e-3F}}};
  });

  const auto values = lab.input<__nv_bfloat16>("values", {n}).uniform(1, 2).overwritable();
  lab.function("__nv_bfloat16 largest(__nv_bfloat16* values, int n)")
      .returns<__nv_bfloat16>("maximum")
      .expect([=](const Case& c, std::size_t) {
        return std::ranges::max(c[values], std::less<float>());
      });

  lab.function("void paint(unsigned char* rgba, int n)");
  lab.output<unsigned char>("rgba", {n, 160, 4}).expect([](const Case&, std::size_t i) {
    return std::array{i / 640, i / 4 % 160, std::size_t{7}, std::size_t{200}}[i % 4];
  });

  lab.variant("serial", Backend::serial, "in C and C++").further_source("paint.c");
  lab.variant("cuda", Backend::cuda, "in two files")
      .defines("inside")
      .defines("lift")
      .further_source("kernels.cu")
      .device_buffers();
}
