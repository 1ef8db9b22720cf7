#include <random>

#include "base/files_root.hpp"
#include "config/plan.hpp"
#include "remote/client/ssh.hpp"
#include "remote/frames.hpp"
#include "remote/server/class_keys.hpp"
#include "support/random_text.hpp"
#include "support/support.hpp"

namespace gpulab::remote {
namespace {

template <class Message>
std::string bytes_of(const Message& message, const std::string& bytes = "") {
  return frame_head(dump(encode(message)), bytes.size()) + bytes;
}

std::string some_requests() {
  return bytes_of<Request>(LabOffer{.name = "vecadd"}) +
         bytes_of<Request>(JobFile{{"/a/\xd6\xd0.cu"}}, std::string("a\0b", 3)) +
         bytes_of<Request>(CheckJob{.files = {{"cuda", {"/a.cu"}}}, .on = Processor::gpu}) +
         bytes_of<Request>(
             RunJob{.config = {{"params", {{"n", {1, 2}}}}}, .slurm = SlurmOptions()}) +
         bytes_of<Request>(ProfileJob{.program = WholeProgram{.paths = {{"a.cu"}}}});
}

// What is read from the pieces, written again.
template <class Message>
std::string read_back(std::string_view bytes, std::mt19937& random) {
  FrameReader<Message> reader({.json = 100'000, .bytes = 1000});
  std::string again;
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, 1 + random() % 200);
    bytes.remove_prefix(piece.size());
    reader.add(piece);
    while (const auto frame = reader.next()) again += bytes_of(frame->message, frame->bytes);
  }
  return again;
}

template <class Message>
void expect_to_survive_damage(const std::string& whole) {
  std::mt19937 random(1);
  EXPECT_EQ(read_back<Message>(whole, random), whole);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = whole;
    const std::string_view bytes("[]{}\",:-.e0919nt\0\xff", 18);
    for (auto changes = 1 + random() % 3; changes > 0; --changes)
      damaged[random() % damaged.size()] = bytes[random() % bytes.size()];
    std::string once;
    if (error_of([&] { once = read_back<Message>(damaged, random); }) != "no error") {
      ++refused;
    } else {
      ASSERT_EQ(read_back<Message>(once, random), once) << round;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(Frames, DamagedOnesAreRefusedOrReadAsSomethingWhole) {
  expect_to_survive_damage<Request>(some_requests());
  Measured measured{.measurement = {.variant = "cuda", .status = Status::ok}};
  measured.measurement.total = summarize({1, 2, 3});
  expect_to_survive_damage<Reply>(bytes_of<Reply>(measured) + bytes_of<Reply>(Progress()) +
                                  bytes_of<Reply>(OutputFile{"a.png"}, "png"));
}

TEST(Frames, OnesPastTheLimitsAreRefusedBeforeTheyHaveCome) {
  const auto complaint = [](const std::string& bytes) {
    FrameReader<Request> reader({.json = 1'000'000, .bytes = 1000});
    reader.add(bytes);
    return error_of([&] { reader.next(); });
  };
  EXPECT_THAT(complaint(frame_head("", 1001)), HasSubstr("over the limit"));
  EXPECT_THAT(complaint(std::string(16, '\xff')), HasSubstr("too long"));
  EXPECT_THAT(complaint(frame_head(std::string(400'000, '[') + std::string(400'000, ']'), 0)),
              HasSubstr("not one of gpulab's"));
}

TEST(FilesRoot, NoNameLeadsOutOfIt) {
  setenv(files_root_variable, "/jobs/7", 1);
  EXPECT_EQ(path_from("/jobs/7/home/a", "../b/c.h"), "/jobs/7/home/b/c.h");
  EXPECT_EQ(path_from("/jobs/7/home/a", "/etc/passwd"), "/jobs/7/etc/passwd");
  EXPECT_EQ(path_from("/labs/julia", "data/a"), "/labs/julia/data/a");
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string name = random_text(random, {"..", "/", "/", ".", "7", {'\0'}, "jobs"}, 12);
    const std::string path = fs::path(path_from("/jobs/7/a", name).c_str()).lexically_normal();
    ASSERT_TRUE((path + '/').starts_with("/jobs/7/")) << name;
  }
  unsetenv(files_root_variable);
}

TEST(SentConfigs, GiveTheSamePlanThere) {
  for (const std::string& name : files_under("configs", 1)) {
    const Plan here = read_plan(source_path("configs") / name, {}, ignore_warning);
    const Plan there = make_plan_for(here.lab, parse_yaml({name, dump(here.config, 0)}), here.base);
    EXPECT_EQ(Json::diff(here.config, there.config), Json::array()) << name;
    ASSERT_EQ(here.jobs.size(), there.jobs.size()) << name;
    for (std::size_t j = 0; j < here.jobs.size(); ++j)
      EXPECT_EQ(here.jobs[j].params, there.jobs[j].params) << name;
  }
}

TEST(Ssh, AnUnknownHostIsNamedEvenBehindAJumpHost) {
  EXPECT_THAT(why_no_greeting("gpu", {.status = 255},
                              "ssh: Could not resolve hostname gate: Name or service not known\r\n"
                              "Connection closed by UNKNOWN port 65535\r\n"),
              AllOf(HasSubstr("gpu is not a host that ssh can find"), HasSubstr("hostname gate")));
}

class ClassKeys : public testing::Test {
 protected:
  std::string lines_for(const std::string& sheet) {
    return authorized_keys_for(desk.write("roster.csv", sheet), "", {},
                               [&](const std::string& warning) { warnings += warning; });
  }
  std::string complaint(const std::string& sheet) {
    return error_of([&] { lines_for(sheet); });
  }

  const std::string key =
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f";
  Desk desk;
  std::string warnings;
};

TEST_F(ClassKeys, OnlyTheKeyIsTakenFromWhatAStudentSent) {
  const std::string clean = lines_for("id,key\nann," + key + '\n');
  EXPECT_THAT(clean,
              AllOf(testing::StartsWith("restrict,command=\""), HasSubstr("serve --key=ann "),
                    testing::EndsWith("\" " + key + " ann\n")));
  for (const std::string& cell :
       {key + " ann@laptop",
        "---- BEGIN SSH2 PUBLIC KEY ----\nComment: ann\n" + key.substr(12) +
            "\n---- END SSH2 PUBLIC KEY ----",
        "command=\"\"sh\"\",pty " + key, key.substr(0, 40) + '\n' + key.substr(40)})
    EXPECT_EQ(lines_for("\xef\xbb\xbfName;Student ID;SSH key\r\nAnn Lee;ann;\"" + cell + "\"\r\n"),
              clean);
  desk.write("keys/ann.pub", key + "\r\n");
  EXPECT_EQ(authorized_keys_for(desk / "keys", "", {}, ignore_warning), clean);
  EXPECT_THAT(lines_of(lines_for("id,key\n\"$(x)\"\"\nssh-rsa\"," + key + "\nbo,\n")),
              ElementsAre(HasSubstr("--key=__x___ssh-rsa-")));
  EXPECT_THAT(warnings, HasSubstr("roster.csv:4: bo has no key"));
}

TEST_F(ClassKeys, StudentsWhoShareAColumnAreStillToldApart) {
  const std::string other = replace_all(key, "HR4f", "HR4g");
  const auto names_under = [&](const std::string& header, const char* first, const char* second) {
    Strings names;
    for (const auto& line : lines_of(
             lines_for(fmt::format("{},key\n{},{}\n{},{}\n", header, first, key, second, other))))
      names.push_back(line.substr(line.find("HR4") + 5));
    return names;
  };
  EXPECT_THAT(names_under("Section ID,Student ID,Name", "1,11,Ann", "1,12,Bo"),
              ElementsAre("11", "12"));
  EXPECT_THAT(names_under("ID number,Email address", ",a@x", ",b@x"), ElementsAre("a@x", "b@x"));
  EXPECT_THAT(names_under("First name,Last name", "Wei,Wang", "Wei,Li"), ElementsAre("wang", "li"));
  EXPECT_THAT(names_under("Timestamp,Email", "9:00,ann@x", "9:05,Ann@x"),
              ElementsAre("ann@x", "ann@x"));
  EXPECT_EQ(lines_of(lines_for(fmt::format("id,key 1,key 2\nann,{},{}", key, other))).size(), 2);
}

TEST_F(ClassKeys, AKeyThatCannotServeIsNamedWithItsLine) {
  const std::string start = "id,key\nann," + key + "\nbo,";
  EXPECT_THAT(complaint(start + key), HasSubstr("roster.csv:3: bo has the same key as ann"));
  EXPECT_THAT(complaint(start + key.substr(0, key.size() - 4)), HasSubstr("cut short"));
  EXPECT_THAT(complaint(start + "-----BEGIN OPENSSH PRIVATE KEY-----"), HasSubstr("private key"));
  EXPECT_THAT(complaint(start + "SHA256:abc"), HasSubstr("not a public key"));
  EXPECT_THAT(complaint("id,name\nann,Ann"), HasSubstr("no column of public keys"));
}

}  // namespace
}  // namespace gpulab::remote
