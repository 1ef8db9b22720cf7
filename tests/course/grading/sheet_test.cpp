#include "course/grading/marking/sheet.hpp"

#include "support/random_text.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

std::string utf16(const std::u16string& text) {
  return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

TEST(Sheets, ReadTheSameHoweverTheyAreSaved) {
  for (const std::string& bytes :
       Strings{"a,b\n李,1.5\n", "a,b\r\n李,\"1,5\"", "\uFEFFa;b\r李; 1,5\r",
               "sep=;\r\n\"a\";b\r\n\"李\";1,50\r\n\r\n", utf16(u"\ufeffa\tb\r\n李\t1.5\r\n")}) {
    const Sheet sheet(bytes, "x.csv");
    EXPECT_EQ(sheet.text(0, 0) + sheet.text(1, 0), "a李");
    EXPECT_EQ(sheet.number(1, 1), 1.5);
    EXPECT_EQ(sheet.bytes(), bytes);
  }
}

TEST(Sheets, NameWhatIsAmbiguousOrBroken) {
  for (const auto& test : {std::pair{"a,b\nx,7,5\n", "x.csv:2: this row has more cells"},
                           {"a,b\nx,\"1,000\"\n", "between thousands"},
                           {"a,b\n\"x\n\n", "x.csv:2: a quote"},
                           {"a，b\nx，1\n", "full-width"},
                           {"a,b\nx,７\n", "full-width"},
                           {"PK\3\4", "workbook"},
                           {"", "empty"}}) {
    EXPECT_THAT(error_of([&] { Sheet(test.first, "x.csv").number(1, 1); }), HasSubstr(test.second));
  }
}

TEST(Sheets, SettingACellChangesNoOtherWhateverTheyHold) {
  std::mt19937 random(1);
  int tried = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string bytes =
        "a;b;c;d;e;f\n" +
        random_text(random,
                    {";", ",", "\"", "\"\"", "\n", "\r\n", " ", "1,5", "x", "\xd5\xc5", "="}, 25);
    std::optional<Sheet> before;
    if (error_of([&] { before.emplace(bytes, ""); }) != "no error" || before->rows() < 2) continue;
    ASSERT_EQ(before->bytes(), bytes);
    Sheet changed = *before;
    changed.set(1, 2, 7.25);
    const Sheet after(changed.bytes(), "");
    ASSERT_EQ(after.rows(), before->rows());
    ASSERT_EQ(after.number(1, 2), 7.25);
    for (std::size_t cell = 0; cell < 6 * after.rows(); ++cell)
      ASSERT_TRUE(cell == 8 || after.text(cell / 6, cell % 6) == before->text(cell / 6, cell % 6))
          << bytes;
    ++tried;
  }
  EXPECT_GT(tried, 1000);
}

TEST(Sheets, AreReadInAnotherEncodingOnlyWhenItIsNamed) {
  const std::string bytes = "a;b\r\nJ\xf6rg;1\r\n";
  EXPECT_THAT(error_of([&] { Sheet(bytes, "x.csv").words(1, 0); }), HasSubstr("--encoding"));
  EXPECT_EQ(Sheet(bytes, "x.csv").number(1, 1), 1);
  Sheet named(bytes, "x.csv", "CP1252");
  EXPECT_EQ(named.words(1, 0), "Jörg");
  named.set(1, 1, 2);
  EXPECT_EQ(named.bytes(), "a;b\r\nJ\xf6rg;2\r\n");
  EXPECT_EQ(Sheet("a\nJörg\n", "x.csv", "GBK").words(1, 0), "Jörg");
}

TEST(Sheets, RefuseAnIdThatASpreadsheetHasRounded) {
  for (const char* id : {"2.023E+11", "\"2,023E+11\"", "2E+11"}) {
    const Sheet sheet(fmt::format("id,b\n{},1\n", id), "x.csv");
    EXPECT_THAT(error_of([&] { sheet.identity(1, 0); }),
                AllOf(HasSubstr("x.csv:2"), HasSubstr("E+11")));
  }
  EXPECT_EQ(Sheet("id,b\n202300000001,1\n", "x.csv").identity(1, 0), "202300000001");
}

TEST(Sheets, TakeAnIdThatWasSavedWithAPoint) {
  const Sheet sheet("id;b\n412.0;1\n410,00;1\n412.01;1\nann.0;1\n", "x.csv");
  Strings ids;
  for (std::size_t row = 1; row < sheet.rows(); ++row) ids.push_back(sheet.identity(row, 0));
  EXPECT_THAT(ids, ElementsAre("412", "410", "412.01", "ann.0"));
}

}  // namespace
}  // namespace gpulab
