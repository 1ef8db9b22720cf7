// Buffers whose lengths and contents come from a MatrixMarket file, as compressed rows.
#include <fstream>
#include <gpulab/lab.hpp>
#include <sstream>

using gpulab::Backend, gpulab::Case, gpulab::Random;

namespace {

struct Sparse {
  int rows = 0, columns = 0;
  std::vector<int> starts, indices;
  std::vector<double> values;
};

Sparse read_matrix_market(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  while (std::getline(file, line) && line.starts_with('%')) continue;
  Sparse matrix;
  std::size_t count = 0;
  std::istringstream(line) >> matrix.rows >> matrix.columns >> count;
  std::map<std::pair<int, int>, double> entries;
  for (int row = 0, column = 0; file >> row >> column && row >= 1 && row <= matrix.rows &&
                                column >= 1 && column <= matrix.columns;)
    file >> entries[{row, column}];
  if (count == 0 || entries.size() != count)
    throw std::runtime_error(path + " does not hold the entries that it declares");
  matrix.starts.resize(matrix.rows + 1);
  for (const auto& [place, value] : entries) {
    ++matrix.starts[place.first];
    matrix.indices.push_back(place.second - 1);
    matrix.values.push_back(value);
  }
  for (int row = 0; row < matrix.rows; ++row) matrix.starts[row + 1] += matrix.starts[row];
  return matrix;
}

}  // namespace

GPULAB_LAB(spmv, lab) {
  lab.function(
      "void spmv(const int* starts, const int* indices, const double* values, const double* x, "
      "double* y, int rows)");
  const auto matrix =
      lab.file("matrix", "data/small.mtx", "a general MatrixMarket file", read_matrix_market);
  const auto rows = lab.derived("rows", [=](const Case& c) { return c[matrix].rows; });
  const auto count = lab.derived("count", [=](const Case& c) { return c[matrix].values.size(); });
  const auto from = [=](auto member) {
    return [=](const Case& c, Random&, std::size_t i) { return (c[matrix].*member)[i]; };
  };
  lab.input<int>("starts", {[=](const Case& c) { return c[rows] + 1; }})
      .fill(from(&Sparse::starts));
  lab.input<int>("indices", {count}).fill(from(&Sparse::indices));
  lab.input<double>("values", {count}).fill(from(&Sparse::values));
  const auto x =
      lab.input<double>("x", {[=](const Case& c) { return c[matrix].columns; }}).uniform(-1, 1);
  lab.output<double>("y", {rows}).expect([=](const Case& c, std::size_t row) {
    const Sparse& m = c[matrix];
    gpulab::Near sum{0, 0};
    for (int at = m.starts[row]; at < m.starts[row + 1]; ++at) {
      sum.value += m.values[at] * c[x][m.indices[at]];
      sum.allowed += 32 * gpulab::double_rounding * std::abs(m.values[at]);
    }
    return sum;
  });
  lab.flops([=](const Case& c) { return 2 * c[count]; });
  lab.variant("serial", Backend::serial, "a loop over the rows");
  lab.variant("cuda", Backend::cuda, "a thread for each row").device_buffers();
}
