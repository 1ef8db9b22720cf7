#include "plugin/declarations.hpp"

#include "plugin/catalog.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// What is said of a lab with the input x, the output y and the parameter n, after a change.
std::string refusal_after(const std::function<void(Lab&, std::vector<BufferSpec>&)>& change) {
  Lab lab{.name = "lab",
          .functions = {{.name = "f", .signature = parse_signature("void f(float* x, float* y)")}},
          .params = {{.name = "n"}},
          .variants = {{.name = "serial", .source = "serial.cpp"}}};
  std::vector<BufferSpec> buffers = {{.name = "x", .fill = Parts::any},
                                     {.name = "y", .role = Role::out, .reference = Parts::any}};
  change(lab, buffers);
  return error_of([&] { settle_declarations(lab, buffers); });
}

std::string refusal_of_signature(const std::string& text) {
  return refusal_after(
      [&](Lab& lab, auto&) { lab.functions[0].signature = parse_signature(text); });
}

TEST(Declarations, ASignatureMustFitTheBuffers) {
  EXPECT_EQ(refusal_of_signature("void f(const float* x, float* y, int n)"), "no error");
  EXPECT_THAT(refusal_of_signature("float f(float* x, float* y)"), HasSubstr(".returns<float>"));
  EXPECT_THAT(refusal_of_signature("float* f(float* x, float* y)"), HasSubstr("returns a pointer"));
  EXPECT_THAT(refusal_of_signature("void f(__half* x, float* y)"), HasSubstr("another type"));
  EXPECT_THAT(refusal_of_signature("void f(float* x)"), HasSubstr("y is no function's argument"));
}

TEST(Declarations, ASecondFunctionNeverReplacesTheFirst) {
  EXPECT_THAT(refusal_after([](Lab& lab, auto&) { lab.functions.push_back(lab.functions[0]); }),
              HasSubstr("declares \"f\" twice"));
  EXPECT_THAT(
      refusal_after([](Lab& lab, auto&) {
        lab.functions.push_back({.name = "g", .signature = parse_signature("void g(float* y)")});
        lab.variants[0].functions = {"g"};
      }),
      HasSubstr("must define every function"));
}

TEST(Declarations, ASetUpHasNoWayToTheResult) {
  EXPECT_THAT(refusal_after([](Lab& lab, auto&) {
                lab.functions[0].set_up = parse_signature("void prepare(float* y)");
              }),
              HasSubstr("prepare is not timed"));
}

TEST(Declarations, ARungBuildsOnAnEarlierOne) {
  EXPECT_THAT(refusal_after([](Lab& lab, auto&) { lab.variants[0].below = "serial"; }),
              HasSubstr("not declared before it"));
  const LabPointer lab = Catalog(ignore_warning).find("matmul");
  const auto below = [&](const char* name) { return find_named(lab->variants, name)->below; };
  EXPECT_EQ(below("openmp"), "reordered");
  EXPECT_EQ(below("naive"), "");
  EXPECT_EQ(below("cublas"), "warptiled");
}

TEST(Declarations, OnlyARealGpuCanBeAskedFor) {
  EXPECT_THAT(refusal_after([](Lab& lab, auto&) { lab.variants[0].tensor_products = 1; }),
              HasSubstr("runs on the CPU"));
  EXPECT_THAT(
      refusal_after([](Lab& lab, auto&) {
        lab.variants[0] = {
            .name = "x", .backend = Backend::cuda, .capability = 900, .only_capability = true};
      }),
      HasSubstr("no GPU has"));
}

TEST(Declarations, ALengthIsAnIntegerOutput) {
  EXPECT_THAT(refusal_after([](Lab&, auto& buffers) { buffers[1].length = "x"; }),
              HasSubstr("the length of y must be an integer"));
}

}  // namespace
}  // namespace gpulab
