// Each core adds up its part first. The totals of the parts before it then say where it starts.
#include <omp.h>

#include <cstddef>
#include <numeric>
#include <vector>

// Calls visit(i, the sum of term(j) for all j before i), and returns the sum of all terms.
template <class Term, class Visit>
int visit_with_sums(std::size_t n, Term term, Visit visit) {
  std::vector<int> totals(omp_get_max_threads());
#pragma omp parallel
  {
    const std::size_t part = omp_get_thread_num(), parts = omp_get_num_threads();
    const std::size_t begin = n * part / parts, end = n * (part + 1) / parts;
    int total = 0;
    for (std::size_t i = begin; i < end; ++i) total += term(i);
    totals[part] = total;
#pragma omp barrier
    int sum = std::reduce(totals.begin(), totals.begin() + part);
    for (std::size_t i = begin; i < end; ++i) {
      visit(i, sum);
      sum += term(i);
    }
  }
  return std::reduce(totals.begin(), totals.end());
}

void scan(const int* x, int* sums, std::size_t n) {
  visit_with_sums(
      n, [=](std::size_t i) { return x[i]; }, [=](std::size_t i, int sum) { sums[i] = sum; });
}

std::size_t compact(const int* x, int* kept, std::size_t n) {
  const auto flag = [=](std::size_t i) { return x[i] > 0 ? 1 : 0; };
  return visit_with_sums(n, flag, [=](std::size_t i, int place) {
    if (x[i] > 0) kept[place] = x[i];
  });
}
