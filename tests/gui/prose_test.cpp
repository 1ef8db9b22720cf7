#include <random>

#include "document/formats.hpp"
#include "drawing/export.hpp"
#include "prose/parse.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

std::string html_of_markdown(const std::string& markdown, Pictures pictures = Pictures()) {
  std::string html;
  for (const Prose& prose : parse_markdown(markdown, pictures)) html += block_html(prose);
  return html;
}

TEST(Markdown, KeepsWhatCudaStudentsType) {
  for (const std::string typed :
       {"__global__", "2*n*n*n", "add<<<blocks, threads>>>(x)", "std::vector<float>",
        "~5 ms to ~7 ms", "$5 and $6", "<div>a tag</div>", "[1]: https://example.org/book",
        "[^1]: a footnote", "$a_1 * b_2 * c\\,d$", "<!-- never closed"})
    EXPECT_THAT(html_of_markdown(typed), HasSubstr(escape_html(typed)));
  EXPECT_THAT(html_of_markdown("|a|b|\n|-|-|\n|1|2|extra|\n"), HasSubstr("extra"));
  EXPECT_THAT(html_of_markdown("[the data](data.csv)"), HasSubstr("the data (data.csv)"));
  EXPECT_EQ(html_of_markdown("<!-- hidden\n\nstill --> shown"), "<p>shown</p>");
  EXPECT_EQ(html_of_markdown("~~~\n# $x$ <!-- __global__ -->\n~~~"),
            "<pre># $x$ &lt;!-- __global__ --&gt;</pre>");
}

TEST(Markdown, ReadsNotesAsTheyAreMeant) {
  EXPECT_EQ(html_of_markdown("**结论：**合并。**“带宽”**是"),
            "<p><strong>结论：</strong>合并。<strong>“带宽”</strong>是</p>");
  EXPECT_EQ(html_of_markdown("$5 and $10. 公式$a_i$, $ T = 3 $"),
            "<p>$5 and $10. 公式<code>$a_i$</code>, <code>$ T = 3 $</code></p>");
  EXPECT_EQ(html_of_markdown("C:\\Users\\_x\\*.cu\nnext"), "<p>C:\\Users\\_x\\*.cu<br>next</p>");
}

TEST(Markdown, LosesNoWordInAnyMixtureOfMarks) {
  const Strings marks = {" ", "\n", "\n\n",    "# ",  "- ", "1. ",     "> ",        "*",   "**",
                         "_", "`",  "\n```\n", "$",   "$$", "|",       "\n|-|-|\n", "<b>", "</",
                         "<", "[",  "]",       "]: ", "\\", "\n---\n", "    ",      "&",   "~~"};
  std::mt19937 random(19);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string typed;
    constexpr int words = 8;
    for (int word = 0; word < words; ++word)
      typed += marks[random() % marks.size()] + marks[random() % marks.size()] +
               fmt::format("w{}x", word);
    const std::string html = html_of_markdown(typed);
    for (int word = 0; word < words; ++word)
      ASSERT_THAT(html, HasSubstr(fmt::format("w{}x", word))) << typed;
    ASSERT_THAT(html, Not(HasSubstr("<b>"))) << typed;
  }
}

TEST(Markdown, TooDeepANestIsRefused) {
  EXPECT_THAT(error_of([] { html_of_markdown(std::string(100'000, '>') + "x"); }),
              HasSubstr("nested"));
}

TEST(Markdown, ShowsPicturesOnlyFromWithinItsBoundary) {
  const Desk desk;
  QImage image(2, 2, QImage::Format_RGB32);
  image.fill(Qt::red);
  desk.write("ws/my 图.png", png_bytes(image));
  desk.write("ws/my (1).png", png_bytes(image));
  const fs::path outside = desk.write("private/p.png", png_bytes(image));
  fs::create_symlink(outside, desk / "ws/link.png");
  desk.write("ws/x.svg",
             R"(<svg width="2" height="2"><image xlink:href="../private/p.png"/></svg>)");
  const auto html_in_workspace = [&](const std::string& typed) {
    return html_of_markdown(typed, Pictures(desk / "ws", desk / "ws"));
  };
  for (const char* typed :
       {"![](<my 图.png>)", "![x](my%20图.png)", "![](my 图.png)", "![](my (1).png)",
        "![[my 图.png]]", "<img src='my 图.png' width=9>", "![a][b]\n\n[b]: my%20图.png"})
    EXPECT_THAT(html_in_workspace(typed), HasSubstr("data:image/png")) << typed;
  for (const std::string& name : Strings{outside, "../private/p.png", "%2e%2e/private/p.png",
                                         "link.png", "x.svg", "absent.png"})
    EXPECT_THAT(html_in_workspace("![](" + name + ')'),
                AllOf(Not(HasSubstr("data:image")), HasSubstr(name + " is left out")));
}

TEST(CodeColours, LeaveTheTextAsItIs) {
  const std::string code =
      "#pragma omp for // why\n\n/* a\nb */ __global__ void f() { g<<<1'000, 2>>>(\"//\\\"\"); "
      "}\n'\\";
  Strings lines;
  std::map<Ink, std::string> by_ink;
  for (const InkedLine& line : ink_code(code)) {
    lines.emplace_back();
    for (const auto& [text, ink] : line) {
      lines.back() += text;
      by_ink[ink] += text;
    }
  }
  EXPECT_EQ(join(lines, "\n"), code);
  EXPECT_EQ(by_ink[Ink::comment], "// why/* ab */");
  EXPECT_EQ(by_ink[Ink::cuda], "__global__<<<>>>");
}

}  // namespace
}  // namespace gpulab
