#include "profile/gpu_model.hpp"

#include "base/places.hpp"
#include "config/numbers.hpp"
#include "config/sweep.hpp"

namespace gpulab {
namespace {

struct Figure {
  const char* key;
  double GpuModel::* field;
  double unit;
  double least = 1e-4;
};

constexpr std::array<Figure, 17> gpu_figures{{
    {"multiprocessors", &GpuModel::multiprocessors, 1, 1},
    {"threads_per_multiprocessor", &GpuModel::resident_threads, 1, 1024},
    {"blocks_per_multiprocessor", &GpuModel::resident_blocks, 1, 1},
    {"shared_kib_per_multiprocessor", &GpuModel::shared_bytes, 1 << 10},
    {"l2_mib", &GpuModel::l2_bytes, 1 << 20},
    {"clock_ghz", &GpuModel::clock, 1e9},
    {"float_tflops", &GpuModel::float_flops, 1e12},
    {"double_tflops", &GpuModel::double_flops, 1e12},
    {"tensor_tflops", &GpuModel::tensor_flops, 1e12},
    {"memory_gb_per_s", &GpuModel::memory_speed, 1e9},
    {"l2_gb_per_s", &GpuModel::l2_speed, 1e9},
    {"link_gb_per_s", &GpuModel::link_speed, 1e9},
    {"memory_latency_ns", &GpuModel::memory_latency, 1e-9},
    {"l2_latency_ns", &GpuModel::l2_latency, 1e-9},
    {"block_start_ns", &GpuModel::block_start, 1e-9},
    {"contended_atomic_ns", &GpuModel::contended_atomic, 1e-9},
    {"scattered_atomic_ns", &GpuModel::scattered_atomic, 1e-9},
}};

fs::path gpu_folder() { return share_folder() / "data/gpus"; }

fs::path file_of_gpu(const std::string& name) {
  for (const std::string& known : gpu_model_names()) {
    if (same_name(name, known)) return gpu_folder() / (known + ".yaml");
  }
  if (fs::is_regular_file(name)) return name;
  throw Error("there is no GPU model \"{}\". Choose from {}, or give the path of a GPU's file.",
              printable(name), join(gpu_model_names()));
}

double read_figure(const Yaml& root, const char* key, double least) {
  const Yaml& node = root.require(key, "a GPU's file");
  const double value = read_number(node, key, parse_real);
  if (value < least || value > 1e6)
    node.fail("{} = {} is out of range. It must be from {} to 1,000,000.", key, node.text, least);
  return value;
}

}  // namespace

Strings gpu_model_names() {
  Strings names;
  for (const fs::path& file : list_folder(gpu_folder())) names.push_back(file.stem());
  return names;
}

GpuModel read_gpu_model(const std::string& name) {
  const fs::path file = file_of_gpu(name);
  const Yaml root = read_yaml(file);
  Strings keys = {"title", "calibrated", "accuracy", "capability"};
  for (const Figure& figure : gpu_figures) keys.emplace_back(figure.key);
  root.allow_keys(keys, "a GPU's file");
  const Yaml* calibrated = root.find("calibrated");
  GpuModel gpu{.name = file.stem(),
               .title = printable(root.text_at("title", file.stem())),
               .calibrated = calibrated && calibrated->as_flag("calibrated"),
               .accuracy = printable(trim(root.text_at("accuracy")))};
  const double capability = read_figure(root, "capability", 1);  // 8.6, or as nvcc has it, 86
  gpu.capability = static_cast<int>(std::lround(capability < 20 ? 10 * capability : capability));
  for (const Figure& figure : gpu_figures)
    gpu.*figure.field = read_figure(root, figure.key, figure.least) * figure.unit;
  return gpu;
}

std::string gpu_model_for(const std::string& real_name) {
  const Strings words = split(lower(real_name), " -");
  for (const std::string& name : gpu_model_names()) {
    if (has(words, name) || mentions(join(words, "-"), '-' + name + "-gpu")) return name;
  }
  return default_gpu_model;
}

}  // namespace gpulab
