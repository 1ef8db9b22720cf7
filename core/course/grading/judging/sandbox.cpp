// A command is wrapped in three others. Bubblewrap gives it new namespaces, and a file system of
// only the system's folders, read-only, with the secrets among them masked. `env -i` drops our
// variables. The warden sets the limits and watches them.
#include "course/grading/judging/sandbox.hpp"

#include <pwd.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "base/error.hpp"
#include "base/places.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

constexpr std::size_t scratch_bytes = 64 << 20;

// Only the folders of programs, libraries and headers: a compiler's prefix may be somebody's home.
std::set<fs::path> system_folders() {
  std::set<fs::path> prefixes = {"/", "/usr", "/usr/local"};
  for (const Compiler* compiler : {&host_compiler(), &cuda_compiler(), &nvhpc_compiler()}) {
    if (*compiler)
      prefixes.insert({compiler->path.parent_path().parent_path(),
                       fs::canonical(compiler->path).parent_path().parent_path()});
  }
  if (cuda_compiler()) prefixes.insert(cuda_folder());
  std::set<fs::path> folders = {"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf",
                                "/etc/ld.so.conf.d", "/sys"};
  for (const auto& prefix : prefixes) {
    for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "targets", "nvvm",
                             "extras", "x86_64-conda-linux-gnu"})
      folders.insert(prefix / part);
  }
  for (const fs::path& folder : cuda_library_folders()) folders.insert(folder);
  // A wrapper may lie anywhere.
  if (cuda_compiler()) folders.insert(cuda_compiler().path);
  if (nvhpc_compiler())
    folders.insert(fs::canonical(nvhpc_compiler().path).parent_path().parent_path().parent_path());
  for (const fs::path folder : split(environment("LD_LIBRARY_PATH").value_or(""), ":")) {
    if (folder.is_absolute()) folders.insert(folder.lexically_normal());
  }
  // Where containers keep the driver.
  for (const char* part : {"lib", "lib64"}) folders.insert(fs::path("/usr/local/nvidia") / part);
  std::erase_if(folders, [](const fs::path& folder) { return access(folder.c_str(), F_OK) != 0; });
  return folders;
}

bool is_within_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const fs::path& folder) {
    return *path.lexically_relative(folder).begin() != "..";
  });
}

// Each mount makes bubblewrap slower to start, so a folder that leads into another is only a link.
Strings system_mounts(const std::vector<fs::path>& secrets) {
  const std::set<fs::path> folders = system_folders();
  std::set<fs::path> targets;
  for (const auto& folder : folders) targets.insert(fs::canonical(folder));
  std::vector<fs::path> seen;
  const auto is_new = [&](const fs::path& path) {
    if (is_within_any(path, seen)) return false;
    seen.push_back(path);
    return true;
  };
  Strings mounts;
  for (const auto& target : targets) {
    if (is_new(target)) append(mounts, {"--ro-bind", target, target});
  }
  std::vector<fs::path> masked;
  for (const auto& secret : secrets) {
    if (!is_within_any(secret, seen) || is_within_any(secret, masked)) continue;
    masked.push_back(secret);
    append(mounts, fs::is_directory(secret) ? Strings{"--tmpfs", secret, "--remount-ro", secret}
                                            : Strings{"--ro-bind", "/dev/null", secret});
  }
  for (const auto& folder : folders) {
    if (is_new(folder)) append(mounts, {"--symlink", fs::canonical(folder), folder});
  }
  return mounts;
}

Strings bubblewrap_for(const Command& command, const std::vector<fs::path>& readable,
                       const Strings& mounts) {
  Strings flags = {"bwrap",         "--unshare-all", "--die-with-parent",
                   "--new-session", "--as-pid-1",    "--cap-drop",
                   "ALL",           "--proc",        "/proc",
                   "--dev",         "/dev"};
  for (const char* scratch : {"/tmp", "/dev/shm"})
    append(flags, {"--size", std::to_string(scratch_bytes), "--tmpfs", scratch});
  append(flags, mounts);
  const auto gpus = command.environment.find("CUDA_VISIBLE_DEVICES");
  const bool uses_gpus = gpus != command.environment.end() && !gpus->second.empty();
  if (uses_gpus) {
    for (const auto& device : list_folder("/dev")) {
      if (device.filename().string().starts_with("nvidia") || device == "/dev/dxg")
        append(flags, {"--dev-bind", device, device});
    }
  }
  std::set<fs::path> shown(readable.begin(), readable.end());
  shown.insert(libexec_folder());
  for (const auto& path : shown) append(flags, {"--ro-bind", path, path});
  if (!command.folder.empty()) append(flags, {"--bind", command.folder, command.folder});
  append(flags, {"--chdir", command.folder.empty() ? "/tmp" : command.folder, "--remount-ro",
                 "/dev", "--remount-ro", "/", "--"});
  return flags;
}

// The grader's own variables may hold tokens.
Strings clean_environment(const Command& command) {
  Strings words = {"/usr/bin/env", "-i", "HOME=/tmp"};
  for (const char* name :
       {"PATH", "LD_LIBRARY_PATH", "CPATH", "LIBRARY_PATH", "OPENBLAS_CORETYPE"}) {
    if (const auto value = environment(name)) words.push_back(fmt::format("{}={}", name, *value));
  }
  for (const auto& [name, value] : command.environment)
    words.push_back(fmt::format("{}={}", name, value));
  return words;
}

std::optional<uid_t> id_of(const std::string& user) {
  if (user.empty()) return std::nullopt;
  const passwd* entry = getpwnam(user.c_str());
  if (!entry) throw Error("--as-user: there is no user \"{}\"", user);
  if (geteuid() != 0) throw Error("only root can use --as-user");
  return entry->pw_uid;
}

Confine confinement(SandboxOptions options) {
  std::erase_if(options.secrets, [](const fs::path& secret) { return !fs::exists(secret); });
  for (auto& secret : options.secrets) secret = fs::canonical(secret);
  std::ranges::sort(options.secrets);
  const Strings mounts = system_mounts(options.secrets);
  const std::optional<uid_t> user = id_of(options.user);
  return [=](Command command, const std::vector<fs::path>& readable) {
    if (user && !command.folder.empty() && chown(command.folder.c_str(), *user, *user) != 0)
      throw Error("cannot give {} to {}: {}", command.folder.string(), options.user, last_error());
    Strings words = options.bubblewrap ? bubblewrap_for(command, readable, mounts) : Strings();
    append(words, clean_environment(command));
    append(words,
           {libexec_folder() / "gpulab-warden", command.descriptors.empty() ? "compile" : "run",
            fmt::format("{:.0f}", options.memory_bytes), user ? std::to_string(*user) : "same"});
    command.arguments.insert(command.arguments.begin(), words.begin(), words.end());
    if (command.folder.empty()) command.folder = "/";
    return command;
  };
}

// Ubuntu, from 23.10 on, lets only programs that have an AppArmor profile use a user namespace.
bool apparmor_restricts_namespaces() {
  int restricts = 0;
  std::ifstream("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") >> restricts;
  return restricts != 0;
}

Obstacle try_bubblewrap(const Confine& confine) {
  if (!find_program("bwrap"))
    return {"bwrap was not found", "Only grading needs it: sudo apt install bubblewrap"};
  const Finished tried = run_command(confine({{"true"}}, {}), 30);
  if (tried.ok()) return {};
  return {.reason = "bwrap does not work: " + trim(tried.output),
          .fix = bubblewrap_fix(tried.output, apparmor_restricts_namespaces())};
}

}  // namespace

std::string bubblewrap_fix(const std::string& complaint, bool apparmor_restricts) {
  if (mentions(complaint, "Unknown option")) return "Install bubblewrap 0.7 or later.";
  if (!apparmor_restricts)
    return "It needs user namespaces, which this system or container must allow.";
  return "AppArmor denies it a user namespace until its profile is loaded:\n"
         "  sudo apt install apparmor-profiles\n"
         "  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
         "  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";
}

Obstacle sandbox_obstacle() { return try_bubblewrap(confinement({.secrets = {}})); }

Confine make_sandbox(const SandboxOptions& options) {
  Confine confine = confinement(options);
  if (!options.bubblewrap) {
    const Finished tried = run_command(confine({{"true"}}, {}), 30);
    if (!tried.ok()) throw Error("submissions cannot be started: {}", trim(tried.output));
  } else if (const Obstacle obstacle = try_bubblewrap(confine)) {
    throw Error(
        "there is no sandbox for the submissions: {}\n{}\n--no-sandbox grades without one, and "
        "lets students' code read and change your files.",
        obstacle.reason, obstacle.fix);
  }
  return confine;
}

}  // namespace gpulab
