#include "support/classroom.hpp"

namespace gpulab {

Classroom::Classroom() {
  environment.insert({{"GPULAB_NVCC", "none"}, {"CUDA_VISIBLE_DEVICES", "-1"}});
  write("lab/vecadd.so", read_file(install_prefix() / "lib/gpulab/vecadd.so"));
  fs::copy(install_prefix() / "lib/gpulab/vecadd", *this / "lab/vecadd",
           fs::copy_options::recursive);
  set_lab_file("{cases: {n: [1, 100]}, tasks: {openmp: }}");
}

std::string Classroom::openmp_after(const std::string& statements, const std::string& before) {
  return before + "\nvoid vecadd(const double* x, const double* y, double* z, std::size_t n) {\n" +
         statements +
         "\n#pragma omp parallel for\nfor (std::size_t i = 0; i < n; ++i) z[i] = x[i] + y[i];\n}\n";
}

Desk::Reply Classroom::grade(const Strings& flags, const std::string& submissions) const {
  Strings arguments = {"grade", "lab", submissions, "-o", "out"};
  append(arguments, flags);
  return gpulab(arguments);
}

std::string Classroom::cell(const std::string& student, const std::string& column,
                            const std::string& folder) const {
  const Sheet sheet = Sheet::read(*this / folder / "grades.csv");
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    for (std::size_t c = 0; c < sheet.columns(); ++c) {
      if (sheet.text(row, 0) == student && sheet.text(0, c) == column) return sheet.text(row, c);
    }
  }
  return "no such cell";
}

}  // namespace gpulab
