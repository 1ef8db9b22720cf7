#include "course/archive.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(Archives, AreRefusedPastTheirAllowance) {
  const Desk desk;
  const auto unpack = [&](const Contents& contents) {
    write_archive(desk / "a.zip", contents);
    const TempFolder folder;
    Allowance allowance{1e6, 2};
    return error_of([&] { unpack_archive(desk / "a.zip", folder.path(), allowance); });
  };
  EXPECT_EQ(unpack({{"a/b..c", "1"}}), "no error");
  EXPECT_THAT(unpack({{"a", std::string(2'000'000, 'x')}}), HasSubstr("more than 1.00 MB"));
  EXPECT_THAT(unpack({{"a", ""}, {"b", ""}, {"c", ""}}), HasSubstr("more than 2 files"));
}

TEST(Archives, AnEntryThatCannotBeWrittenCostsNoOther) {
  const Desk desk;
  for (const auto& [name, why] :
       {std::pair<std::string, std::string>{"a/../../b", "outside its folder"},
        {"..\\b", "outside its folder"},
        {desk / "planted", "outside its folder"},
        {"first/below", "no file can have that path"}}) {
    write_archive(desk / "a.zip", {{"first", "1"}, {name, "2"}, {"last", "3"}});
    const TempFolder folder;
    Allowance allowance{1e6, 10};
    const std::vector<EntryFault> faults = unpack_archive(desk / "a.zip", folder / "in", allowance);
    ASSERT_EQ(faults.size(), 1) << name;
    EXPECT_THAT(faults[0].why, HasSubstr(why));
    EXPECT_EQ(read_file(folder / "in/first") + read_file(folder / "in/last"), "13");
    EXPECT_FALSE(fs::exists(folder / "b") || fs::exists(desk / "planted"));
  }
}

}  // namespace
}  // namespace gpulab
