#include "machine/gpu_loops.hpp"

#include "base/text.hpp"

namespace gpulab {
namespace {

constexpr int gpu_chains = 8;

struct LoopParts {
  std::string_view version, target, type;
  int sums = 0;  // the registers x0 and up, which start out unlike and are all used in the end
  std::string start = {}, round = {};
};

std::string ptx_of(const LoopParts& loop) {
  std::string first, last;
  for (int x = 0; x < loop.sums; ++x) {
    first += fmt::format("add.u32 id, id, 1; cvt.rn.{0}.u32 x{1}, id;\n", loop.type, x);
    last += fmt::format("add.{0} factor, factor, x{1};\n", loop.type, x);
  }
  return fmt::format(R"(.version {5}
.target {6}
.address_size 64
.visible .entry multiply_add(.param .u64 out, .param .u32 rounds) {{
.reg .{0} x<{4}>, factor; .reg .u32 id, left; .reg .u64 address; .reg .pred more;
ld.param.u64 address, [out]; ld.param.u32 left, [rounds]; mov.u32 id, %tid.x;
cvt.rn.{0}.u32 factor, left; rcp.rn.{0} factor, factor;
{1}again:
{2}sub.u32 left, left, 1; setp.gt.u32 more, left, 0; @more bra again;
{3}st.global.{0} [address], factor; ret;
}})",
                     loop.type, first + loop.start, loop.round, last, loop.sums, loop.version,
                     loop.target);
}

// "{x4, x5, x6, x7}"
std::string sums_from(int first, int count) {
  Strings names;
  for (int x = first; x < first + count; ++x) names.push_back(fmt::format("x{}", x));
  return '{' + join(names) + '}';
}

// A warp multiplies 16 by 16 with 16 by 8, from its registers.
GpuLoop warp_product_loop() {
  constexpr int products = 64;
  LoopParts loop{.version = "7.0",
                 .target = "sm_80",
                 .type = "f32",
                 .sums = 4 * gpu_chains,
                 .start = ".reg .b32 two; mov.b32 two, id;\n"};
  for (int product = 0; product < products; ++product) {
    loop.round += fmt::format(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {0}, {{two, two, two, two}}, "
        "{{two, two}}, {0};\n",
        sums_from(product % gpu_chains * 4, 4));
  }
  return {ptx_of(loop), products * 2.0 * 16 * 16 * 8 / 32};
}

// Four warps multiply 64 by 16 with 16 by 128, from shared memory. What it holds does not matter.
GpuLoop warpgroup_product_loop() {
  constexpr int products = 8;
  LoopParts loop{.version = "8.0",
                 .target = "sm_90a",
                 .type = "f32",
                 .sums = 64,
                 .start =
                     ".shared .align 128 .b8 halves[4096]; .reg .u64 tile; mov.u64 tile, halves;\n"
                     "shr.u64 tile, tile, 4; or.b64 tile, tile, 0x1000080000;\n",  // its strides
                 .round = "wgmma.fence.sync.aligned;\n"};
  for (int product = 0; product < products; ++product) {
    loop.round += fmt::format(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {}, tile, tile, 1, 1, 1, 0, 0;\n",
        sums_from(0, loop.sums));
  }
  loop.round += "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;\n";
  return {ptx_of(loop), products * 2.0 * 64 * 16 * 128 / 128};
}

}  // namespace

GpuLoop multiply_add_loop(std::string_view type) {
  constexpr int steps = 512;
  LoopParts loop{.version = "6.0", .target = "sm_50", .type = type, .sums = gpu_chains};
  for (int step = 0; step < steps; ++step)
    loop.round += fmt::format("fma.rn.{0} x{1}, x{1}, factor, 0.25;\n", type, step % gpu_chains);
  return {ptx_of(loop), 2.0 * steps};
}

std::optional<GpuLoop> tensor_loop(int capability) {
  if (capability < 80) return std::nullopt;
  return capability == 90 ? warpgroup_product_loop() : warp_product_loop();
}

}  // namespace gpulab
