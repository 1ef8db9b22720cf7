#include "toolchain/source_lines.hpp"

#include <dlfcn.h>

#include <numeric>
#include <set>

#include "course/grading/judging/sandbox.hpp"
#include "support/support.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

class SourceLinesOfAModule : public testing::Test {
 protected:
  void build(const fs::path& name, const std::string& text) {
    recipe.source = desk.write(name, text);
    const Module built = build_module(recipe);
    if (built.file.empty()) throw Error("{}{}", built.messages, built.obstacle.text());
    module = built.file;
  }

  // Every line at which some offset of the module is put.
  std::set<std::string> all_lines(const Confine& confine = {}) const {
    Frames offsets(std::min<std::uintmax_t>(fs::file_size(module), 0x10000));
    std::iota(offsets.begin(), offsets.end(), 0);
    SourceLines lines(module, recipe.source, confine);
    lines.prefetch(offsets);
    std::set<std::string> found;
    for (const auto offset : offsets) {
      if (const auto line = lines.find({offset})) found.insert(line->text());
    }
    return found;
  }

  // Runs the module's `probe`, and gives the line of each call that it makes to its argument.
  Strings lines_of_calls() const {
    return_addresses.clear();
    const std::unique_ptr<void, int (*)(void*)> library(dlopen(module.c_str(), RTLD_NOW), dlclose);
    if (!library) throw Error("{}", dlerror());
    reinterpret_cast<void (*)(void (*)())>(dlsym(library.get(), "probe"))(mark);

    SourceLines lines(module, recipe.source);
    Strings found;
    for (void* address : return_addresses) {
      Dl_info place = {};
      dladdr(address, &place);
      const std::uint64_t after_call =
          static_cast<char*>(address) - static_cast<char*>(place.dli_fbase);
      const auto line = lines.find({after_call - 1});
      found.push_back(line ? line->text() : "none");
    }
    return found;
  }

  static void mark() { return_addresses.push_back(__builtin_return_address(0)); }

  static inline std::vector<void*> return_addresses;
  const Desk desk;
  Recipe recipe{.interface = {{parse_signature("void f(int* out)")}}, .cache = desk / "cache"};
  fs::path module;
};

TEST_F(SourceLinesOfAModule, PutInlinedCallsAtTheAuthorsInnermostLine) {
  desk.write("near.h", "\ninline void near(void (*mark)()) { mark(); }\n");
  const fs::path far = desk.write("other/far.h", "inline void far(void (*mark)()) { mark(); }\n");
  build("my file.cpp", fmt::format("#include \"{}\"", far.string()) + R"(
#include <functional>
#include "near.h"
namespace space {
template <class Call>
__attribute__((noinline)) void apart(Call call) {
  std::invoke(call);                                       // 7
  asm("");
}
}
extern "C" __attribute__((visibility("default"))) void probe(void (*mark)()) {
  std::invoke(mark);                                       // 12
  gpulab_detail::call(mark, nullptr);                      // 13
  near(mark);
  far(mark);
  space::apart(mark);
  space::apart([&] { std::invoke(mark); });                // 17
  [&]() __attribute__((noinline)) { mark(); asm(""); }();  // 18
  asm("");
}
void f(int*) {}
)");
  EXPECT_THAT(lines_of_calls(),
              ElementsAre("my file.cpp:12", "my file.cpp:13", "near.h:2", far.string() + ":1",
                          "my file.cpp:7", "my file.cpp:17", "my file.cpp:18"));
}

TEST_F(SourceLinesOfAModule, LeaveOutAFunctionThatTheLinkerDropped) {
  // It is long enough to reach from address 0 across all of the code that is kept.
  std::string dropped = "void unused(volatile int* p) {\n";
  for (int i = 0; i < 2000; ++i) dropped += "  *p = 1;\n";
  dropped += "}\n";
  recipe.spec.openmp_source = "threads.cpp";
  desk.write("threads.cpp", "void g(int* out) { std::printf(\"%d %d\", out[0], out[9]); }\n" +
                                replace_all(dropped, "unused", "unused_too"));
  build("main.cpp", "void g(int*);\nvoid f(int* out) { g(out); g(out + 1); g(out); }\n" + dropped);
  EXPECT_THAT(all_lines(), ElementsAre("main.cpp:2", "threads.cpp:1"));
}

TEST_F(SourceLinesOfAModule, PutALaunchAtItsOwnLine) {
  const std::string code = std::string(200, '\n') +
                           "__global__ void kernel(int* out) { atomicAdd(out, 1); }\n"
                           "void f(int* out) { kernel<<<1, 1>>>(out); }\n";
  recipe.spec.backend = Backend::cuda;
  for (const Purpose purpose : {Purpose::emulating, Purpose::timing}) {
    if (purpose == Purpose::timing && !cuda_compiler()) continue;
    recipe.purpose = purpose;
    build("cuda.cu", code);
    EXPECT_THAT(all_lines(), ElementsAre("cuda.cu:201", "cuda.cu:202"));
  }
}

TEST_F(SourceLinesOfAModule, AreFoundWithinTheLimitsOfTheSandbox) {
  build("main.cpp", "void f(int* out) { *out = 1; }\n");
  EXPECT_THAT(all_lines(make_sandbox({.bubblewrap = false})), ElementsAre("main.cpp:1"));
}

TEST_F(SourceLinesOfAModule, AreAbsentIfItIsDamaged) {
  build("main.cpp", "void f(int* out) { *out = 1; }\n");
  fs::resize_file(module, 5000);
  EXPECT_THAT(all_lines(), testing::IsEmpty());
}

}  // namespace gpulab
