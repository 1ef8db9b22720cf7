#include "support/support.hpp"

namespace gpulab {
namespace {

// A machine with a stand-in for the driver, and an nvcc of version 13.0 that takes no g++ after 11.
class Doctor : public testing::Test {
 protected:
  Doctor() {
    const fs::path nvcc = desk.write("cuda/bin/nvcc", R"(#!/bin/sh
[ "$1" = --version ] && echo "Cuda compilation tools, release 13.0" && exit
echo "error: #error -- unsupported GNU version! gcc versions later than 11 are not supported!" && exit 1
)");
    fs::permissions(nvcc, fs::perms::owner_all);
    desk.environment.insert({{"GPULAB_NVCC", nvcc}, {"GPULAB_NVCXX", "none"}});
  }
  void install_driver(int cuda, int capability) {
    desk.environment.insert({{"LD_LIBRARY_PATH", install_prefix() / "tests/driver"},
                             {"FAKE_CUDA", std::to_string(cuda)},
                             {"FAKE_CAPABILITY", std::to_string(capability)}});
  }
  std::string complaint(const std::string& name) const {
    const Json report = Json::parse(desk.gpulab({"doctor", "--json"}).out);
    for (const auto& check : report.at("checks")) {
      if (check.at("name") == name && check.at("ok") == false)
        return check.value("detail", "") + '\n' + check.value("fix", "");
    }
    return "none";
  }

  Desk desk;
};

TEST_F(Doctor, NoDriver) {
  desk.write("empty/libcuda.so.1", "");
  desk.environment["LD_LIBRARY_PATH"] = desk / "empty";
  EXPECT_THAT(complaint("GPU"), AllOf(HasSubstr("no NVIDIA driver"), HasSubstr("install")));
}

TEST_F(Doctor, AnOldDriver) {
  install_driver(12040, 80);
  EXPECT_THAT(complaint("CUDA"), AllOf(HasSubstr("driver is too old: it runs up to CUDA 12.4"),
                                       HasSubstr("Update the driver")));
}

TEST_F(Doctor, AHostCompilerTooNewForNvcc) {
  install_driver(13000, 80);
  EXPECT_THAT(complaint("CUDA"),
              AllOf(HasSubstr("is too new for nvcc 13.0"), HasSubstr("GPULAB_CXX=g++-11")));
}

TEST_F(Doctor, AGpuTooOldForTheToolkit) {
  install_driver(13000, 61);
  EXPECT_THAT(complaint("CUDA"),
              AllOf(HasSubstr("Fake GPU is too old for CUDA 13"), HasSubstr("CUDA 12 toolkit")));
}

TEST_F(Doctor, OpenAccThatWouldFallBackToTheHost) {
  install_driver(13000, 80);
  const std::string said = complaint("OpenACC");
  if (mentions(said, "cannot offload")) GTEST_SKIP() << "this test needs a g++ that offloads";
  EXPECT_THAT(said, AllOf(HasSubstr("fall back to the host"), HasSubstr("libgomp-plugin-nvptx1")));
}

TEST_F(Doctor, ASlurmJobThatAskedForNoGpu) {
  install_driver(13000, 0);
  desk.environment.insert({{"SLURM_JOB_ID", "7"}, {"SLURM_JOB_GPUS", ""}, {"SLURM_STEP_GPUS", ""}});
  EXPECT_THAT(complaint("GPU"), AllOf(HasSubstr("asked for no GPU"), HasSubstr("--gpus=1")));
}

}  // namespace
}  // namespace gpulab
