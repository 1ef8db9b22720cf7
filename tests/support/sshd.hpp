#pragma once

#include "support/support.hpp"

namespace gpulab {

int free_port();
// False if it does not come to hold within two minutes.
bool comes_to_hold(const std::function<bool()>& holds);

// A real sshd on loopback, with a home folder of its own, and an ssh in the desk's PATH that knows
// it. Each host's name logs in with the key of that name; `own` has a shell.
class Sshd {
 public:
  explicit Sshd(Desk& desk, std::map<std::string, std::string> far_environment = {});

  // Returns the public key's file.
  fs::path make_key(const std::string& name) const;
  void authorize(const std::string& lines) const;
  fs::path home() const { return state_ / "home"; }
  // No job has its folder there any more.
  bool is_idle() const;
  // Of the newest that was started.
  pid_t ssh_process() const { return std::stoi(read_file(state_ / "ssh.pid")); }

 private:
  TempFolder state_;
  std::optional<Child> daemon_;
};

}  // namespace gpulab

#define SKIP_WITHOUT_SSHD() \
  if (!gpulab::fs::exists("/usr/sbin/sshd")) GTEST_SKIP() << "this test needs openssh-server"
