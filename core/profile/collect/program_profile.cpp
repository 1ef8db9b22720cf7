#include <future>

#include "base/places.hpp"
#include "base/translation.hpp"
#include "profile/collect/from_gpu.hpp"
#include "profile/collect/from_tally.hpp"
#include "profile/collect/profiling.hpp"
#include "toolchain/authors_files.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/tracer_library.hpp"
#include "worker/tracer/tracer.hpp"

namespace gpulab {
namespace {

class ProgramProfiling : public Profiling {
 public:
  ProgramProfiling(const ProgramRequest& request, const ProfileOptions& options)
      : Profiling(options, {.task = "program"}), request_(request), program_(request) {
    profile_.file = printable(program_.name());
    for (const ProgramSource& source : program_.sources().files) {
      if (source.language == SourceLanguage::cuda) cuda_files_.push_back(source.file);
    }
  }

 private:
  fs::path folder() const override { return ""; }

  // nvcc runs in another folder.
  Strings absolute_flags() const {
    Strings flags = program_.flags();
    for (std::string& flag : flags) {
      if (flag.starts_with("-I") && flag.size() > 2)
        flag = "-I" + fs::absolute(flag.substr(2)).string();
    }
    return joined({flags,
                   {"-Xcompiler=-fopenmp",
                    "-Xcompiler=-idirafter," +
                        (install_prefix() / "include/gpulab/emulator/samples").string()}});
  }

  ResourcesByKernel ask_for_resources() const {
    ResourcesByKernel all;
    for (const fs::path& file : cuda_files_)
      all.merge(ask_nvcc_for_resources(file, absolute_flags(), options_.gpu.capability));
    return all;
  }

  void emulate() override {
    if (!host_compiler()) return profile_.notes.push_back(no_host_compiler().text());
    auto resources = std::async(std::launch::async, [&] { return ask_for_resources(); });
    if (const Built built = program_.build(true); !built.succeeded)
      return note_build_failure(built.messages);
    Command command = program_.command(program_.executable());
    command.environment[profiled_variable] = "1";
    const ProgramRun run = supervise(command, request_.limits, [](const ProgramRun&) {});
    SourceLines lines(program_.executable(), "");
    add_tally(profile_, run.tally, run.events, lines, options_.gpu, resources.get());
    profile_.output = run.output;
    if (run.stop == ProgramRun::Stop::time) return note_time_limit();
    if (run.stop == ProgramRun::Stop::memory)
      return profile_.notes.push_back(
          msgid("The emulator stopped it for want of memory, so its counts are of what had run by "
                "then."));
    if (run.ending.ok() || note_lack(run.events)) return;
    // It may well notice that its results are wrong.
    if (run.tally.has_skipped_blocks)
      return profile_.notes.push_back(
          translatable("{}, which may be for that reason.", ending_text(run.ending)));
    note_failure(ending_text(run.ending));
  }

  static std::string ending_text(const Ending& ending) {
    return ending.signal != 0 ? translatable("It crashed ({})", signal_name(ending.signal))
                              : translatable("It ended with status {}", ending.status);
  }

  // nvcc hands file names to a shell, so it sees each file through a link with a plain name.
  Finished run_nvcc() {
    Strings inputs;
    for (const ProgramSource& source : program_.sources().files) {
      const std::string link = fmt::format("folder{}", &source - program_.sources().files.data()),
                        name = fmt::format("{}/file{}", link, source.file.extension().string());
      fs::create_directory_symlink(fs::absolute(source.file).parent_path(),
                                   scratch_ / (link + "-headers"));
      write_file(scratch_ / name, read_file(source.file));
      append(inputs, {name, "-I" + link + "-headers"});
    }
    const Strings libraries = {"-Xlinker=--as-needed", "-lcublas", "-lcurand"};
    return run_command(
        {.arguments = joined(
             {{cuda_compiler().path, "-ccbin", host_compiler().path, "-O3", "-lineinfo",
               "--expt-relaxed-constexpr", "--extended-lambda",
               fmt::format("-arch=sm_{}", options_.machine.gpus[0].capability), "-o", "program"},
              cuda_files_.size() > 1 ? Strings{"-rdc=true"} : Strings(),
              inputs,
              absolute_flags(),
              prefixed("-l", request_.libraries),
              libraries}),
         .folder = scratch_.path()});
  }

  // From a path that the compiler had, back to the author's.
  std::string name_of_source(const fs::path& path) const {
    const auto& files = program_.sources().files;
    for (std::size_t f = 0; f < files.size(); ++f) {
      const std::string link = fmt::format("folder{}", f);
      if (path.parent_path().filename() == link) return files[f].file.lexically_normal();
      if (const std::size_t at = path.string().find(link + "-headers/"); at != std::string::npos)
        return (files[f].file.parent_path() / path.string().substr(path.string().find('/', at) + 1))
            .lexically_normal();
    }
    return is_authors_file(path.string()) ? path : "";
  }

  int gpus_used() const override { return options_.gpus; }

  Command command_on(const GpuTurn& turn) const {
    Command command = program_.command(scratch_ / "program");
    command.environment = {{"CUDA_VISIBLE_DEVICES", turn.visible_devices(gpus_used())}};
    return command;
  }

  bool build_for_gpu() override {
    Obstacle obstacle = cuda_compiler() ? tracer_library().obstacle : no_cuda_compiler();
    if (cuda_files_.empty() || program_.sources().has_openacc)
      obstacle = {.reason = msgid("of whole programs, only those in CUDA are built for a GPU")};
    if (obstacle) {
      profile_.notes.push_back(translatable("It was not run on the GPU: {}", obstacle.text()));
      return false;
    }
    if (const Finished built = run_nvcc(); !built.ok()) {
      profile_.notes.push_back(translatable("It was not run on the GPU, since nvcc refuses it:") +
                               '\n' + printable(built.output.substr(0, 2000)));
      return false;
    }
    return true;
  }

  std::optional<Timeline> trace(const GpuTurn& turn, GpuWatch& watch) override {
    const fs::path file = scratch_ / "trace";
    fs::remove(file);
    Command command = command_on(turn);
    command.environment.insert(
        {{"CUDA_INJECTION64_PATH", tracer_library().file}, {trace_file_variable, file}});
    Child child(command);
    for (const Stopwatch elapsed; child.running() && elapsed.seconds() < options_.seconds;
         watch.look())
      child.wait_readable(-1, 0);
    const Finished run{child.finish(0), child.take_output()};
    profile_.output = run.output;
    if (!run.ok())
      note_failure(run.timed_out ? msgid("It ran past --seconds on the GPU")
                                 : translatable("{} on the GPU", ending_text(run)));
    Timeline timeline = read_trace(fs::exists(file) ? read_file(file) : "");
    if (!timeline.empty()) return timeline;
    if (run.ok())
      profile_.notes.emplace_back(msgid("No kernel times: its trace on the GPU has no records."));
    return std::nullopt;
  }

  HardwareCounts count_on_gpu(const GpuTurn& turn) override {
    const auto run = [&](const Strings& launcher) {
      Command command = command_on(turn);
      command.arguments = joined({launcher, command.arguments});
      command.shared = Shared::nothing;
      run_command(command, 5 * options_.seconds);
    };
    return count_on_hardware(run, [&](const fs::path& path) { return name_of_source(path); });
  }

  const ProgramRequest& request_;
  const Program program_;
  std::vector<fs::path> cuda_files_;
  TempFolder scratch_;
};

}  // namespace

Profile profile_program(const ProgramRequest& request, const ProfileOptions& options) {
  return ProgramProfiling(request, options).run();
}

}  // namespace gpulab
