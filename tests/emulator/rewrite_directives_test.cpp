#include "emulator/rewrite/directives/rewrite_directives.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab {
namespace {

OuterVariables outer_of(std::string_view body) {
  const std::string text = fmt::format("; {}", body);
  const Tokens tokens(text);
  return outer_variables(tokens, 1, tokens.size());
}

TEST(DirectiveLine, KeepsAConditionsColonOutOfASection) {
  const Directive directive(
      {.text = "#pragma acc data copyout(zero: s->a[p ? 1 : 2:n][:m], rows[i][0:k])"});
  const Clause& clause = *directive.find("copyout");
  EXPECT_TRUE(clause.has_modifier("zero"));
  const std::vector<ListItem> items = clause.items();
  ASSERT_EQ(items.size(), 2);
  EXPECT_EQ(items[0].base, "s->a");
  EXPECT_EQ(items[0].bounds.at(0).lower, "p ? 1 : 2");
  EXPECT_EQ(items[0].bounds.at(1).length, "m");
  EXPECT_EQ(items[1].base, "rows[i]");
}

TEST(DirectiveLine, DropsTheClausesForOtherDevices) {
  const Directive directive({.text = "#pragma acc loop device_type(host) seq device_type(*) gang"});
  EXPECT_FALSE(directive.has("seq"));
  EXPECT_TRUE(directive.has("gang"));
}

TEST(OuterVariables, AreThoseThatTheCodeDoesNotDeclare) {
  const OuterVariables outer = outer_of(R"(for (int i = 0, e = 1; i < n; ++i) {
    const float *row = a + i, t = b[i]; std::array<int, 2> pair{}; auto [u, v] = f(); float (*p)[2] = q;
    sum += row[0] * c[i]; ++count; e = x == y; u = 1; pair[0] = p[0][0]; *out = 1; s.field = r->next[0];
    if (t <= limit) shift <<= 1;
    auto g = [&](float* w) { w[0] = 1; };
  })");
  EXPECT_THAT(outer.assigned, ElementsAre("count", "shift", "sum"));
  EXPECT_THAT(outer.used, ElementsAre("b", "c", "out", "r", "s"));
}

TEST(Statement, EndsAfterItsLastBranch) {
  for (const std::string_view statement :
       {"if (a) for (;;) x = [] { f(); }; else { }", "do x(); while (y);",
        "again: while (a) if (b) c();", "\n#pragma omp critical\nx++;",
        "try { } catch (...) { }"}) {
    const std::string text = fmt::format("{} next();", statement);
    const Tokens tokens(text, {}, Directives::kept);
    EXPECT_EQ(tokens[end_of_statement(tokens, 0)].text, "next") << statement;
  }
}

TEST(RewrittenDirectives, NameWhatIsNotCovered) {
  EXPECT_THAT(
      rewrite_directives("# 1 \"a.c\"\n#pragma acc routine bind(g)\nint f();", Language::c).errors,
      HasSubstr("a.c:1: error: not emulated: OpenACC's bind clause"));
}

// The compiler has refused such a file by then, but the rewriter runs beside it.
TEST(RewrittenDirectives, SurviveAnyJumbleOfTokens) {
  const Strings pieces = split(
      "{|}|(|)|[|]|;|for|if|else|x|=|:|,|int|<|*|&|\n#pragma acc parallel loop collapse(2) "
      "copy(a[:\n|"
      "\n#pragma omp parallel for private(x)\n|\n#pragma acc host_data use_device()\n|\n#pragma "
      "omp simd\n|"
      "\n#pragma acc loop tile()\n|\n#pragma acc wait(devnum:)\n|\n#pragma acc \n",
      "|");
  std::mt19937 random(3);
  for (int round = 0; round < 2000; ++round) {
    std::string text = "first ";
    for (int p = 0; p < 25; ++p) text += '\n' + pieces[random() % pieces.size()] + " \n";
    EXPECT_THAT(rewrite_directives(text, Language::cpp).code, testing::StartsWith("first"));
  }
}

}  // namespace
}  // namespace gpulab
