// A lab whose one variant goes wrong in the way that a parameter names.
#include <gpulab/lab.hpp>

GPULAB_LAB(faulty, lab) {
  lab.function("void twice(const float* x, float* y, int n)");
  const auto n = lab.integer("n", 1000, "elements");
  lab.choice("fault",
             {"none", "crash", "hang", "wrong", "unwritten", "exit", "throw", "stack",
              "thread-stack", "remember", "mend", "mend-quickly", "input", "overrun", "chatter",
              "slow", "forge", "garbage", "plugin-crash"},
             "what goes wrong");
  const auto x = lab.input<float>("x", {n}).uniform(1, 2);
  lab.output<float>("y", {n}).expect([=](const gpulab::Case& c, std::size_t i) {
    if (std::string_view(c.raw().values[1].text) == "plugin-crash") std::abort();
    return 2 * c[x][i];
  });
  lab.require([=](const gpulab::Case& c) { return c[n] != 13; }, "n must not be 13");
  lab.variant("cpu", gpulab::Backend::openmp, "right unless told otherwise");
  lab.variant("unbuilt", gpulab::Backend::serial, "needs a library that no machine has")
      .source("cpu.cpp")
      .links("nosuchlibrary");
}
