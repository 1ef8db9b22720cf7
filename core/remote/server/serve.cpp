// No command line comes from the other end, only typed messages. Under a class's terms this process
// is trusted as a grader is: it runs the installed lab's own code, and puts the student's in the
// sandbox.
#include "remote/server/serve.hpp"

#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/ticket.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "course/grading/judging/sandbox.hpp"
#include "machine/gpu_turn.hpp"
#include "remote/server/lab_intake.hpp"

namespace gpulab::remote {
namespace {

constexpr std::ptrdiff_t most_folders_deep = 64;

Welcome allowance_under(const Terms& terms) {
  if (terms.is_own_account) return {.most_bytes = max_job_bytes, .most_files = 50'000};
  return {.most_bytes = static_cast<std::uint64_t>(1e6 * terms.limits.megabytes),
          .most_files = 500};
}

// A job that was just stopped may take a moment to end.
Ticket admit(const Terms& terms) {
  constexpr double patience_seconds = 2;
  const fs::path folder = cache_folder() / "keys" / sha256(terms.key).substr(0, 32);
  fs::create_directories(folder);
  Ticket ticket(folder, {0});
  for (const Stopwatch waited; std::ssize(ticket.ahead_in(0)) >= terms.limits.jobs;) {
    if (waited.seconds() > patience_seconds)
      throw Error("your key may have {} at a time, and has that many running",
                  translatable_count("{} job", "{} jobs", terms.limits.jobs));
    sleep_unless_interrupted(0.1);
  }
  return ticket;
}

Confine sandbox_for(const Workplace& place) {
  if (const Obstacle obstacle = sandbox_obstacle())
    throw Error("this server has no sandbox, so it runs nothing: {}. Tell its administrator.",
                obstacle.reason);
  SandboxOptions options{.memory_bytes = 1e9 * place.terms.limits.gigabytes,
                         .secrets = {install_prefix() / "lib/gpulab", cache_folder()}};
  Catalog catalog(ignore_warning);
  for (const LabPointer& lab : catalog.all()) append(options.secrets, {lab->file, lab->folder()});
  return [sandbox = make_sandbox(options), root = place.root](Command command,
                                                              std::vector<fs::path> readable) {
    readable.insert(readable.begin(), root);
    return sandbox(std::move(command), readable);
  };
}

// Takes the lab and the files, and returns the job that follows them.
Request take_delivery(Workplace& place) {
  const Welcome allowance = allowance_under(place.terms);
  place.line.send(allowance);
  std::optional<LabIntake> intake;
  for (std::uint64_t files = 0, bytes = 0;; ++files) {
    Frame<Request> frame = place.line.receive();
    bytes += frame.bytes.size();
    // The offer and the job are two more messages.
    if (files >= allowance.most_files + 2 || bytes > allowance.most_bytes)
      throw Error("a job may send {} files, of {} in all", allowance.most_files,
                  format_bytes(static_cast<double>(allowance.most_bytes)));
    if (const auto* offer = std::get_if<LabOffer>(&frame.message)) {
      if (intake) throw Error("a job has one lab");
      intake.emplace(*offer, place);
    } else if (const auto* of_lab = std::get_if<PartOfLab>(&frame.message)) {
      if (intake) intake->add(*of_lab, frame.bytes);
    } else if (const auto* file = std::get_if<JobFile>(&frame.message)) {
      if (std::ranges::distance(file->name.value) > most_folders_deep)
        throw Error("a file may lie {} folders deep", most_folders_deep);
      const fs::path path = place.path_of(file->name);
      fs::create_directories(path.parent_path());
      if (path.has_filename()) write_new_file(path, frame.bytes);
    } else {
      if (intake) place.offered_lab = intake->finish();
      return std::move(frame.message);
    }
  }
}

void do_job(Line& line, const Terms& terms, const fs::path& folder) {
  const auto ticket = terms.is_own_account ? std::nullopt : std::optional(admit(terms));
  Workplace place{.line = line, .terms = terms, .root = folder / "files"};
  const Request job = take_delivery(place);
  if (!terms.is_own_account && !std::holds_alternative<DoctorJob>(job)) {
    place.cache = folder / "cache";
    place.confine = sandbox_for(place);
  }
  std::visit(
      [&](const auto& message) {
        if constexpr (requires { perform(message, place); }) perform(message, place);
      },
      job);
}

// A cluster's nodes see the home folder, and not the login node's /tmp.
fs::path folder_for_jobs(const Terms& terms) {
  const fs::path folder =
      terms.is_own_account ? cache_folder() / "jobs" : fs::temp_directory_path();
  fs::create_directories(folder);
  return fs::canonical(folder);
}

}  // namespace

void serve(const Terms& terms) {
  const TempFolder folder(folder_for_jobs(terms));
  const fs::path root = folder / "files";
  fs::create_directory(root);
  setenv(files_root_variable, root.c_str(), 1);
  Line line(
      {.most_bytes = allowance_under(terms).most_bytes,
       .most_seconds = terms.is_own_account ? std::nullopt : std::optional(terms.limits.seconds),
       .job_folder = folder.path(),
       .left_out = root});
  listen_to_waits(
      [&](const std::string& text) { line.send(Notice{.text = text, .is_about_waiting = true}); });
  try {
    do_job(line, terms, folder.path());
    line.send(Done());
  } catch (const Interrupted&) {
    const std::string why = line.why_stopped();
    line.send(Failure{why.empty() ? msgid("the job was stopped there") : why});
  } catch (const std::exception& error) {
    line.send(Failure{error.what()});
  }
  listen_to_waits({});
}

}  // namespace gpulab::remote
