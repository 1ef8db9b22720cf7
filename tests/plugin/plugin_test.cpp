#include "plugin/catalog.hpp"
#include "plugin/problem.hpp"
#include "support/support.hpp"

namespace gpulab {

TEST(Catalog, NamesAndPassesOverWhatIsNoUsablePlugin) {
  Desk desk;
  desk.write("junk/text.so", "not a library");
  desk.environment["GPULAB_PATH"] =
      fmt::format("{}:{}", (install_prefix() / "tests/broken").string(), (desk / "junk").string());
  const auto reply = desk.gpulab({"list"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out, HasSubstr("vecadd"));
  EXPECT_THAT(reply.err, AllOf(HasSubstr("broken_NO_SYMBOL.so: it is no gpulab plugin"),
                               HasSubstr("broken_NEWER_ABI.so: it needs plugin ABI 2"),
                               HasSubstr("broken_CRASH_ON_LOAD.so: it crashes"),
                               HasSubstr("text.so: it cannot be loaded")));
}

TEST(Signature, IsTakenApartByNameAndType) {
  const Signature signature = parse_signature("void f(const double *x, unsigned long long n);");
  EXPECT_EQ(signature.function, "f");
  ASSERT_EQ(signature.arguments.size(), 2);
  EXPECT_TRUE(signature.arguments[0].pointer);
  EXPECT_EQ(signature.arguments[1].element, Element::u64);
  EXPECT_THAT(error_of([] { parse_signature("int f(float)"); }),
              HasSubstr("needs a type and a name"));
  EXPECT_THAT(error_of([] { parse_signature("f(float x)"); }), HasSubstr("must look like"));
  const Signature returning = parse_signature("std::size_t g(const Scene& scene, __half* y)");
  EXPECT_EQ(returning.result.element, Element::u64);
  EXPECT_EQ(returning.arguments[0].type, "Scene");
  EXPECT_EQ(returning.arguments[1].element, Element::f16);
  EXPECT_TRUE(parse_signature("void h(void)").arguments.empty());
}

TEST(Problem, RefusesASizeThatItsArgumentCannotHold) {
  EXPECT_THAT(
      error_of([] { Problem(load_plugin(test_labs() / "faulty.so"), {{"n", 3'000'000'000}}, {}); }),
      HasSubstr("does not fit its type"));
}

}  // namespace gpulab
