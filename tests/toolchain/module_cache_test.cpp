#include "toolchain/module_cache.hpp"

#include <cstdlib>

#include "support/support.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

// Each header defines WORD as a string, which can then be found in the module's bytes.
class ModuleCache : public testing::Test {
 protected:
  ~ModuleCache() override {
    for (const auto& [name, value] : saved_variables_) {
      if (value) setenv(name.c_str(), value->c_str(), 1);
      if (!value) unsetenv(name.c_str());
    }
  }

  void set_variable(const char* name, const std::string& value) {
    saved_variables_.try_emplace(name, environment(name));
    setenv(name, value.c_str(), 1);
  }

  fs::path write_header(const fs::path& name, const std::string& word) const {
    return desk.write(name, fmt::format("#define WORD \"word-{}\"\n", word));
  }

  void write_source(const std::string& preamble, const fs::path& name = "work/main.cpp") {
    recipe.source = desk.write(name, preamble + "\nvoid f(int*) { std::puts(WORD); }\n");
  }

  static bool holds(const Module& module, const std::string& word) {
    return mentions(read_file(module.file), "word-" + word);
  }

  // The next build must compile and hold the word, and the one after it must not compile.
  void expect_rebuilt_with(const std::string& word) const {
    const Module built = build_module(recipe);
    ASSERT_FALSE(built.file.empty()) << built.messages;
    EXPECT_FALSE(built.cached) << word;
    EXPECT_TRUE(holds(built, word)) << word;
    EXPECT_TRUE(build_module(recipe).cached) << word;
  }

  void expect_edit_is_seen(const fs::path& header) const {
    for (const char* word : {"old", "new"}) {
      write_header(header, word);
      expect_rebuilt_with(word);
    }
  }

  // Each build saves work/word.h with its `word`, if it has one, when the compiler has read it.
  void save_in_each_build(const std::function<std::string()>& word) {
    recipe.confine = [this, word](Command command, const std::vector<fs::path>&) {
      const std::string next = word();
      if (next.empty()) return command;
      const Strings save = {"cp", write_header("next.h", next), desk / "work/word.h"};
      command.arguments = {"sh", "-c", shell_line(command.arguments) + " && " + shell_line(save)};
      return command;
    };
  }

  fs::path cached_file(const std::string& extension) const {
    for (const auto& file : list_folder(recipe.cache)) {
      if (file.extension() == extension) return file;
    }
    throw Error("the cache has no {} file", extension);
  }

  const Desk desk;
  Recipe recipe{.interface = {{parse_signature("void f(int* out)")}}, .cache = desk / "cache"};

 private:
  std::map<std::string, std::optional<std::string>> saved_variables_;
};

TEST_F(ModuleCache, GoesByTheContentOfAHeaderBesideTheSource) {
  write_source("#include \"my $#helper.h\"", "实验 1/a $(b).cpp");
  expect_edit_is_seen("实验 1/my $#helper.h");
  write_header("实验 1/my $#helper.h", "new");
  EXPECT_TRUE(build_module(recipe).cached);
}

TEST_F(ModuleCache, SeesAHeaderInTheFolderAbove) {
  write_source("#include \"../word-above.h\"");
  expect_edit_is_seen("word-above.h");
}

TEST_F(ModuleCache, SeesAHeaderNamedByAnAbsolutePath) {
  write_source(fmt::format("#include \"{}\"", (desk / "far/word.h").string()));
  expect_edit_is_seen("far/word.h");
}

TEST_F(ModuleCache, SeesAHeaderFoundThroughTheEnvironment) {
  write_source("#include <word.h>");
  set_variable("CPLUS_INCLUDE_PATH", desk / "system");
  expect_edit_is_seen("system/word.h");
  set_variable("CPATH", desk / "user");
  expect_edit_is_seen("user/word.h");
}

TEST_F(ModuleCache, SeesTheHeadersOfBothFilesOfAVariant) {
  recipe.spec.openmp_source = "threads.cpp";
  recipe.source = desk.write("work/main.cpp", "void g();\nvoid f(int*) { g(); }\n");
  desk.write("work/threads.cpp", "#include \"word.h\"\nvoid g() { std::puts(WORD); }\n");
  expect_edit_is_seen("work/word.h");
}

TEST_F(ModuleCache, SeesANewHeaderThatShadowsTheOneThatWasRead) {
  set_variable("CPATH", fmt::format("{0}/first:{0}/second", (desk / "path").string()));
  write_source("#include \"deep/word.h\"");
  for (const std::string folder : {"path/second", "path/first", "work"}) {
    write_header(folder + "/deep/word.h", folder);
    expect_rebuilt_with(folder);
  }
}

TEST_F(ModuleCache, SeesANewHeaderThatShadowsOneOfTheSystems) {
  write_source("#include \"errno.h\"\n#ifndef WORD\n#define WORD \"word-system\"\n#endif");
  expect_rebuilt_with("system");
  write_header("work/errno.h", "own");
  expect_rebuilt_with("own");
}

TEST_F(ModuleCache, SeesANewHeaderThatTheSourceTestsFor) {
  write_source(
      "#if __has_include(\"word.h\")\n#include \"word.h\"\n"
      "#else\n#define WORD \"word-default\"\n#endif");
  expect_rebuilt_with("default");
  write_header("work/word.h", "own");
  expect_rebuilt_with("own");
}

TEST_F(ModuleCache, BuildsAgainIfAHeaderIsSavedDuringTheBuild) {
  write_source("#include \"word.h\"");
  write_header("work/word.h", "old");
  int builds = 0;
  save_in_each_build([&] { return ++builds == 1 ? "new" : ""; });
  expect_rebuilt_with("new");
  EXPECT_EQ(builds, 2);
}

TEST_F(ModuleCache, KeepsNoRecordIfAHeaderNeverHoldsStill) {
  write_source("#include \"word.h\"");
  write_header("work/word.h", "0");
  int builds = 0;
  save_in_each_build([&] { return std::to_string(++builds); });
  EXPECT_TRUE(holds(build_module(recipe), "2"));
  ASSERT_EQ(builds, 3);
  save_in_each_build([] { return ""; });
  expect_rebuilt_with("3");
}

TEST_F(ModuleCache, CachesAHeaderThatIsDatedInTheFuture) {
  write_source("#include \"word.h\"");
  const fs::path header = write_header("work/word.h", "early");
  fs::last_write_time(header, fs::last_write_time(header) + std::chrono::hours(24));
  expect_rebuilt_with("early");
}

TEST_F(ModuleCache, ReplacesADamagedBinary) {
  write_source("#define WORD \"word-whole\"");
  expect_rebuilt_with("whole");
  const fs::path binary = cached_file(".so");
  fs::resize_file(binary, 5000);
  expect_rebuilt_with("whole");
  const fs::path rebuilt = build_module(recipe).file;
  write_file(rebuilt, replace_all(read_file(rebuilt), "word-whole", "word-wrong"));
  expect_rebuilt_with("whole");
  fs::remove(build_module(recipe).file);
  expect_rebuilt_with("whole");
}

TEST_F(ModuleCache, ReplacesADamagedRecord) {
  write_source("#define WORD \"word-whole\"");
  expect_rebuilt_with("whole");
  const fs::path record = cached_file(".json");
  const std::string intact = read_file(record);
  for (const std::string& damaged :
       {intact.substr(0, 100), std::string("[1]"), std::string(R"({"record": 1, "checksum": []})"),
        replace_all(intact, R"("messages":"")", R"("messages":"x")")}) {
    write_file(record, damaged);
    expect_rebuilt_with("whole");
  }
}

TEST_F(ModuleCache, SeesAChangedToolOrVariable) {
  const auto install_tool = [&](const std::string& word) {
    const fs::path tool = desk.write(
        "tool", fmt::format("#!/bin/sh\necho {} > module.so; echo 'a: a.cpp' > a.d\n", word));
    fs::permissions(tool, fs::perms::owner_all);
  };
  const BuildCommand run_tool{.arguments = {desk / "tool"}};
  const BuildJob job{.stages = {{run_tool}}, .source_folder = desk / "work"};
  const auto build = [&] { return build_through_cache(job, {}, recipe.cache); };

  install_tool("old");
  EXPECT_FALSE(build().was_cached);
  EXPECT_TRUE(build().was_cached);
  install_tool("newer");
  EXPECT_EQ(read_file(build().file), "newer\n");
  for (const char* variable : {"LIBRARY_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    set_variable(variable, "changed");
    EXPECT_FALSE(build().was_cached) << variable;
  }
}

}  // namespace gpulab
