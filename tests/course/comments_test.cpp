#include "course/comments.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(Comments, AreFoundWholeWithEitherLineEnding) {
  const std::string code = R"(// One that
// goes on.

// Another.
const char* address = "http://x"; // At the end.
  // TODO: first, which
  // goes on too.
  // TODO: second.
/* In a
 * block. */
)";
  for (const std::string& saved : {code, replace_all(code, "\n", "\r\n")})
    EXPECT_THAT(
        comments_in(saved),
        testing::ElementsAre("One that goes on.", "Another.", "At the end.",
                             "TODO: first, which goes on too.", "TODO: second.", "In a block."));
}

TEST(Comments, KeepTheirStyleAndPlaceWhenReworded) {
  const auto reword = [](const std::string& words) { return words == "a b" ? "x\ny" : words; };
  EXPECT_EQ(with_comments_reworded("  // a\n  // b\n/*a b*/ f();  //as it was", reword),
            "  // x\n  // y\n/* x\n * y */ f();  //as it was");
}

TEST(Comments, NoWordingChangesTheCode) {
  const Strings pieces = {"*/", "/*", "*", "/", "\\", "\n", "\r", " ", "\"", "字", "x;"};
  std::mt19937 random(1);
  const auto any_words = [&](const std::string&) {
    std::string words;
    for (auto count = random() % 6; count > 0; --count) words += pieces[random() % pieces.size()];
    return words;
  };
  const std::string code = "int a; // one\nint b; /* two */ int c;\n";
  for (int round = 0; round < 2000; ++round) {
    const std::string reworded = with_comments_reworded(code, any_words);
    EXPECT_TRUE(is_same_code(reworded, code)) << reworded;
    EXPECT_THAT(reworded, Not(HasSubstr("\\\nint b")));
  }
}

TEST(Comments, DoNotMakeCodeDiffer) {
  EXPECT_TRUE(is_same_code("\uFEFFf(/* a */ 1); // b\r\n", "f(1);"));
  EXPECT_FALSE(is_same_code("f(\"// a\");", "f(\"// b\");"));
  EXPECT_FALSE(is_same_code("// f(1);", "f(1);"));
}

}  // namespace
}  // namespace gpulab
