#include "base/translation.hpp"

#include <regex>

#include "base/plural_rule.hpp"
#include "base/retelling.hpp"
#include "course/comments.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

constexpr const char* russian = R"(msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

#, fuzzy
msgid "title"
msgstr "guess"

msgid "{count} case"
msgid_plural "{count} cases"
msgstr[0] "one"
msgstr[1] "few"
msgstr[2] "many"
msgid "lab"
msgstr "работа"

msgid "untranslated"
msgstr ""

#~ msgid "old"
#~ msgstr "gone"
)";

PoFile chinese() { return read_po(source_path("translations/zh.po")); }

PoFile as_if_translated(const std::string& pot) {
  return parse_po(std::regex_replace(pot, std::regex(R"((msgstr(\[\d\])?) "")"), "$1 \"x\""),
                  "pot");
}

std::set<std::string> gap_names(const std::string& message) {
  const Strings names = Gaps(message).names;
  return {names.begin(), names.end()};
}

TEST(Catalogs, AreReadAsGettextReadsThem) {
  for (const std::string& text :
       {std::string(russian), "\uFEFF" + replace_all(russian, "\n", "\r\n")}) {
    const PoFile catalog = parse_po(text, "ru.po");
    EXPECT_EQ(catalog.entries.size(), 2);
    EXPECT_EQ(*catalog.find("lab"), "работа");
    for (const auto& [count, form] :
         {std::pair{1, "one"}, {21, "one"}, {3, "few"}, {11, "many"}, {0, "many"}})
      EXPECT_EQ(*catalog.find("{count} case", count), form);
  }
}

TEST(Catalogs, AMistakeIsPointedAt) {
  EXPECT_THAT(error_of([] { parse_po("msgid \"a\"\nmsgstr “b”\n", "x.po"); }),
              HasSubstr("x.po:2: "));
  EXPECT_THAT(error_of([] { plural_form("n >", 1); }), HasSubstr("Plural-Forms"));
  EXPECT_THAT(error_of([] { plural_form(std::string(100'000, '('), 1); }), HasSubstr("too long"));
}

TEST(Chinese, HasEveryMessageThatAStudentReads) {
  const Finished listed =
      run_command({.arguments = {source_path("scripts/list-messages")}, .output_limit = 1 << 22});
  ASSERT_TRUE(listed.ok()) << listed.output;
  const PoFile wanted = as_if_translated(listed.output), catalog = chinese();
  EXPECT_GT(wanted.entries.size(), 1500);
  for (const auto& [english, entry] : wanted.entries)
    EXPECT_TRUE(catalog.find(english))
        << "Run scripts/list-messages translations/zh.po, and translate: " << english;
}

TEST(Chinese, KeepsEveryGap) {
  for (const auto& [english, entry] : chinese().entries)
    EXPECT_EQ(gap_names(entry.forms[0]), gap_names(entry.plural.empty() ? english : entry.plural))
        << english;
}

TEST(Chinese, HasEveryLabsTextsAndHandout) {
  for (const std::string& lab : shipped_labs()) {
    const fs::path folder = source_path("labs") / lab;
    const PoFile catalog = read_po(folder / "translations/zh.po");
    for (const auto& [english, entry] :
         as_if_translated(Desk().gpulab({"list", lab, "--pot"}).out).entries)
      EXPECT_TRUE(catalog.find(english)) << lab << ": " << english;
    // A changed command, step or question must be changed in both.
    const auto skeleton = [](const fs::path& handout) {
      Strings parts;
      for (const std::string& line : lines_of(read_file(handout))) {
        if (std::regex_search(line, std::regex(R"(^(#+|\d+\.|```\w*)( |$))")))
          parts.push_back(line.substr(0, line.find(' ')));
        if (line.starts_with("gpulab ") && !line.ends_with(".") && !line.ends_with("。"))
          parts.push_back(trim(line.substr(0, line.find_first_of("#\""))));
      }
      return parts;
    };
    EXPECT_EQ(skeleton(folder / "translations/handout.zh.md"), skeleton(folder / "handout.md"))
        << lab;
  }
}

TEST(Retelling, FindsEveryMessageThatIsMadeInEnglish) {
  const PoFile catalog = chinese();
  Retelling retelling;
  retelling.add(catalog);
  int tried = 0;
  for (const auto& [english, entry] : catalog.entries) {
    const Gaps gaps(english);
    if (gaps.names.empty() || gaps.names[0] != "0" || !mentions(english, " ")) continue;
    GapValues values;
    for (const std::string& name : gaps.names) values[name] = "value" + name;
    EXPECT_EQ(retelling.of(gaps.filled(values)), fill_in(entry.forms[0], values));
    ++tried;
  }
  EXPECT_GT(tried, 300);
}

TEST(Retelling, GoesIntoGapsAndSentencesAndLeavesTheRest) {
  Retelling retelling;
  retelling.add(parse_po(R"(msgid "{} is missing from {}"
msgstr "{1} 缺少 {0}"
msgid "a config"
msgstr "配置"
msgid "Add it."
msgstr "请加上。"
msgid "lab"
msgstr "实验"
msgid "{sentence}. {next}"
msgstr "{sentence}。{next}"
)",
                         "zh.po"));
  EXPECT_EQ(retelling.of("run.yaml:3:1: lab is missing from a config"),
            "run.yaml:3:1: 配置缺少 lab");
  EXPECT_EQ(retelling.of("a config. Add it.\n  x.cu: what g++ said\n"),
            "配置。请加上。\n  x.cu: what g++ said\n");
}

TEST(Language, IsTheLocalesUnlessItIsNamed) {
  const auto is_chinese = [](const std::map<std::string, std::string>& variables) {
    Desk desk;
    for (const char* name : {"GPULAB_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"})
      desk.environment[name] = "";
    for (const auto& [name, value] : variables) desk.environment[name] = value;
    return mentions(desk.gpulab({"list"}).out, "向量");
  };
  EXPECT_TRUE(is_chinese({{"LANG", "zh_CN.UTF-8"}}));
  EXPECT_TRUE(is_chinese({{"LANG", "en_US.UTF-8"}, {"LANGUAGE", "zh_CN:en"}}));
  EXPECT_TRUE(is_chinese({{"LC_ALL", "C"}, {"GPULAB_LANG", "ZH-cn"}}));
  EXPECT_FALSE(is_chinese({{"LANG", "zh_CN.UTF-8"}, {"LC_ALL", "C"}}));
  EXPECT_FALSE(is_chinese({{"LANG", "zh_CN.UTF-8"}, {"GPULAB_LANG", "en"}}));
  EXPECT_FALSE(is_chinese({{"GPULAB_LANG", "../translations/zh"}}));
}

TEST(Language, ACourseCanAddOne) {
  Desk desk;
  desk.environment["GPULAB_LANG"] = "ru";
  EXPECT_THAT(desk.gpulab({"list"}).err, HasSubstr("no translation into ru"));
  desk.environment["GPULAB_TRANSLATIONS"] = desk.write("po/ru.po", russian).parent_path();
  EXPECT_THAT(desk.gpulab({"list"}).out, AllOf(HasSubstr("работа"), HasSubstr("title")));
  desk.write("po/ru.po", "msgid \"Hint {number} of {count}: {hint}\"\nmsgstr \"Совет {number}\"\n");
  const Desk::Reply hint = desk.gpulab({"hint", "cuda", "--lab", "vecadd"});
  EXPECT_THAT(hint.out, HasSubstr("cudaMalloc"));
  EXPECT_THAT(hint.err, HasSubstr("has other gaps"));
}

TEST(Chinese, WordsFindingsAndErrorsButNotWhatProgramsRead) {
  Desk desk;
  desk.environment["GPULAB_LANG"] = "zh";
  desk.gpulab({"start", "vecadd", "."});
  EXPECT_THAT(read_file(desk / "notes.md"), HasSubstr("学号"));
  EXPECT_EQ(english_in(join(comments_in(read_file(desk / "cuda.cu")), "\n")), "");
  EXPECT_TRUE(is_same_code(read_file(desk / "cuda.cu"),
                           read_file(source_path("labs/vecadd/starters/cuda.cu"))));
  EXPECT_THAT(desk.gpulab({"hint", "--help"}).out + desk.gpulab({"--help"}).out,
              Not(testing::ContainsRegex("Usage|Options|Subcommands|Positionals|REQUIRED")));
  EXPECT_EQ(
      english_in(desk.gpulab({"hint", "cuda"}).out + desk.gpulab({"run", "--set", "size=1"}).err),
      "");
  desk.write("cuda.cu", read_file(source_path("labs/vecadd/mistakes/cuda/grid_rounded_down.cu")));
  const Json task = desk.check({"cuda.cu"});
  EXPECT_EQ(task.at("status"), "failed");
  EXPECT_EQ(task.at("findings").at(0).at("kind"), "tail-unwritten");
  EXPECT_EQ(english_in(desk.gpulab({"check", "cuda.cu", "--changed"}).out), "");

  const std::string example = source_path("examples/matmul-classic.json");
  const std::string table = desk.gpulab({"show", example}).out;
  EXPECT_EQ(english_in(table), "");
  // The head and the first row end in a column that is set to the right.
  EXPECT_EQ(display_width(lines_of(table).at(2)), display_width(lines_of(table).at(3)));
  EXPECT_EQ(desk.gpulab({"show", example, "--format", "csv"}).out,
            Desk().gpulab({"show", example, "--format", "csv"}).out);
}

TEST(Chinese, FeedbackSaysWhatIsWrongWithTheFiles) {
  Classroom room;
  room.environment["GPULAB_LANG"] = "zh";
  room.set_lab_file(
      "{cases: {n: 300}, tasks: {openmp: {}, cuda: {speed: {points: 5, params: {n: 300}}}}}");
  room.write("class/li/openmp.cpp", read_file(source_path("labs/vecadd/starters/openmp.cpp")));
  room.write("class/wu/old/openmp.cpp", std::string("\xff\xfe/\0/\0", 6));
  room.write("class/wu/cuda2.cu",
             read_file(source_path("labs/vecadd/mistakes/cuda/grid_rounded_down.cu")));
  room.grade();
  EXPECT_THAT(room.feedback("li"), AllOf(HasSubstr("仍是初始代码"), HasSubstr("缺失")));
  EXPECT_EQ(english_in(room.feedback("li") + room.feedback("wu")), "");
  EXPECT_THAT(read_file(room / "out/grades.csv"), HasSubstr("still the starter"));
}

}  // namespace
}  // namespace gpulab
