#include "cli/cluster_flags.hpp"

namespace gpulab {

void add_cluster_flags(CLI::App& command, ClusterFlags& flags) {
  CLI::Option* slurm = command.add_flag("--slurm", flags.slurm,
                                        "Spread the work over a Slurm job array, and wait for it");
  command
      .add_option("--sbatch", flags.sbatch,
                  "Your options for sbatch, as in --sbatch=\"-p gpu --gpus=1\"")
      ->needs(slurm)
      ->allow_extra_args(false);
  command.add_option("--parts", flags.parts, "The most jobs in the array (default: 50)")
      ->needs(slurm)
      ->check(CLI::Range(std::size_t{1}, max_parts));
  command
      .add_option("--part", flags.part,
                  "Do only this share of the work, as one job of any scheduler")
      ->type_name("I/N")
      ->excludes(slurm);
}

Strings ClusterFlags::sbatch_words() const {
  Strings words;
  for (const auto& options : sbatch) append(words, CLI::detail::split_up(options));
  return words;
}

LostText run_on_slurm(const ClusterFlags& flags, JobArray array) {
  array.sbatch_options = flags.sbatch_words();
  ProgressLine line;
  const std::size_t total = array.numbers.size();
  const std::string id = run_job_array(array, [&](const std::string& job, std::size_t left) {
    line.show(total - std::min(left, total), total, "Slurm job " + job, {});
  });
  return [array, id](std::size_t number) { return lost_job_text(array, id, number); };
}

}  // namespace gpulab
