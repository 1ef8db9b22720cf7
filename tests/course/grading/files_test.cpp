// The files that grading reads: sheets, names and archives.
#include <random>

#include "course/grading/intake/download_names.hpp"
#include "course/grading/intake/submissions.hpp"
#include "course/grading/marking/sheet.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

std::string random_text(std::mt19937& random, const Strings& pieces, unsigned most) {
  std::string text;
  for (unsigned count = random() % most; count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}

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

TEST(DownloadNames, ComeBackAsTheyWereMade) {
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::string student = 'x' + random_text(random, {"é", " ", "李", "-", "'", "_o", "."}, 6),
                      id = std::to_string(random());
    const std::string file = random_text(random, {"a", "_1_2_", " ", "(", "_"}, 5) + "z.cu";
    for (const std::string& name :
         {fmt::format("{}_LATE_{}_99_{}", student, id, replace_all(file, ".cu", "-2.cu")),
          fmt::format("{}_{}_assignsubmission_file_{}", student, id, file)}) {
      const DownloadName read = read_download_name(name).value();
      ASSERT_EQ(std::tie(read.student, read.id, read.file), std::tie(student, id, file)) << name;
    }
    const auto any = read_download_name(random_text(
        random, {"_", "1", "99999999999", "LATE", "_assignsubmission_file", "\xff", "-", "."}, 60));
    ASSERT_TRUE(!any || (!any->student.empty() &&
                         any->id.find_first_not_of("0123456789") == std::string::npos));
  }
}

TEST(Archives, AreRefusedPastTheirAllowanceOrTheirFolder) {
  const Desk desk;
  const auto unpack = [&](const Contents& contents) {
    write_archive(desk / "a.zip", contents);
    const TempFolder folder;
    Allowance allowance{1e6, 2};
    return error_of([&] {
      unpack_archive(desk / "a.zip", folder.path(), allowance,
                     [](const fs::path&) { return true; });
    });
  };
  EXPECT_EQ(unpack({{"a/b..c", "1"}}), "no error");
  EXPECT_THAT(unpack({{"a", std::string(2'000'000, 'x')}}), HasSubstr("more than 1.00 MB"));
  EXPECT_THAT(unpack({{"a", ""}, {"b", ""}, {"c", ""}}), HasSubstr("more than 2 files"));
  for (const std::string& name : Strings{"a/../../b", "..\\b", desk / "planted"})
    EXPECT_THAT(unpack({{name, "1"}}), HasSubstr("outside its folder"));
}

TEST(Archives, AZipOfTheClassFolderIsThatFolder) {
  const Desk desk;
  write_archive(
      desk / "a.zip",
      {{"class/ann/cuda.cu", "1"}, {"class/bob/cuda.cu", "2"}, {"__MACOSX/class/._ann", ""}});
  const Submissions submissions(desk / "a.zip", {});
  ASSERT_EQ(submissions.all().size(), 2);
  EXPECT_EQ(submissions.all()[1].student, "bob");
  EXPECT_EQ(sources_of(submissions.all()[1]), (Contents{{"cuda.cu", "2"}}));
}

}  // namespace
}  // namespace gpulab
