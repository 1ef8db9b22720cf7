// cuBLAS's arithmetic. Matrices are column-major.
#include <cmath>

#include "base/parallel.hpp"
#include "emulator/cuda/blas_call.hpp"

namespace gpulab::emulator::blas {
namespace {

using Index = std::ptrdiff_t;

// TF32 keeps 10 bits of the fraction.
float as_tf32(float value) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x1000) & ~0x1fffU);
}
double as_tf32(double value) { return value; }

// With a factor of 0 the old value is not read, so it may be unset.
template <class T>
T scaled(T factor, const T& value) {
  return factor == 0 ? 0 : factor * value;
}

// c = alpha * a * b + beta * c, with a packed so that the inner loop walks along its columns.
template <class T>
cublasStatus_t multiply(BlasCall& call, int m, int n, int k, Scalar<T> alpha, Matrix<const T> a,
                        Matrix<const T> b, Scalar<T> beta, Matrix<T> c) {
  constexpr std::size_t products_worth_a_thread = 10'000'000;
  return call.run([=, tf32 = call.allows_tf32()] {
    std::vector<T> packed;
    for (Index l = 0; l < k; ++l) {
      for (Index i = 0; i < m; ++i) packed.push_back(tf32 ? as_tf32(a(i, l)) : a(i, l));
    }
    const auto some_columns = [&](std::size_t first, std::size_t end) {
      for (auto j = static_cast<Index>(first); std::cmp_less(j, end); ++j) {
        std::vector<T> sums(static_cast<std::size_t>(m));
        for (Index l = 0; l < k; ++l) {
          const T factor = tf32 ? as_tf32(b(l, j)) : b(l, j), *column = packed.data() + l * m;
#pragma omp simd
          for (Index i = 0; i < m; ++i) sums[i] += column[i] * factor;
        }
        for (Index i = 0; i < m; ++i) c(i, j) = *alpha * sums[i] + scaled(*beta, c(i, j));
      }
    };
    parallel_for(static_cast<std::size_t>(n), products_worth_a_thread / (packed.size() + 1) + 1,
                 some_columns);
  });
}

template <class T, class Term, class Finish = std::identity>
cublasStatus_t sum_up(BlasCall& call, int n, T* result, Term term, Finish finish = {}) {
  return call.run([=, to = call.result(result)] {
    long double sum = 0;
    for (Index i = 0; i < n; ++i) sum += term(i);
    *to = static_cast<T>(finish(sum));
  });
}

// BLAS counts from 1.
template <class T, class Beats>
cublasStatus_t find_extreme(BlasCall& call, int n, Matrix<const T> x, int* result, Beats beats) {
  return call.run([=, to = call.result(result)] {
    int best = 0;
    for (int i = 1; i < n; ++i) best = beats(std::abs(x(i)), std::abs(x(best))) ? i : best;
    *to = n > 0 ? best + 1 : 0;
  });
}

template <class T>
cublasStatus_t axpy(BlasCall call, int n, const T* alpha, const T* x, int incx, T* y, int incy) {
  return call.run([n, factor = call.scalar(alpha), from = call.vector("x", x, n, incx),
                   to = call.vector("y", y, n, incy)] {
    for (Index i = 0; i < n; ++i) to(i) = std::fma(*factor, from(i), to(i));
  });
}

template <class T>
cublasStatus_t scal(BlasCall call, int n, const T* alpha, T* x, int incx) {
  return call.run([n, factor = call.scalar(alpha), to = call.vector("x", x, n, incx)] {
    for (Index i = 0; i < n; ++i) to(i) *= *factor;
  });
}

template <class T>
cublasStatus_t copy(BlasCall call, int n, const T* x, int incx, T* y, int incy) {
  return call.run([n, from = call.vector("x", x, n, incx), to = call.vector("y", y, n, incy)] {
    for (Index i = 0; i < n; ++i) to(i) = from(i);
  });
}

template <class T>
cublasStatus_t dot(BlasCall call, int n, const T* x, int incx, const T* y, int incy, T* result) {
  return sum_up(call, n, result,
                [a = call.vector("x", x, n, incx), b = call.vector("y", y, n, incy)](Index i) {
                  return 1.0 * a(i) * b(i);
                });
}

template <class T>
cublasStatus_t nrm2(BlasCall call, int n, const T* x, int incx, T* result) {
  return sum_up(
      call, n, result, [a = call.vector("x", x, n, incx)](Index i) { return 1.0L * a(i) * a(i); },
      sqrtl);
}

template <class T>
cublasStatus_t asum(BlasCall call, int n, const T* x, int incx, T* result) {
  return sum_up(call, n, result,
                [a = call.vector("x", x, n, incx)](Index i) { return std::abs(a(i)); });
}

template <class T>
cublasStatus_t iamax(BlasCall call, int n, const T* x, int incx, int* result) {
  return find_extreme(call, n, call.vector("x", x, n, incx), result, std::greater());
}

template <class T>
cublasStatus_t iamin(BlasCall call, int n, const T* x, int incx, int* result) {
  return find_extreme(call, n, call.vector("x", x, n, incx), result, std::less());
}

template <class T>
cublasStatus_t gemv(BlasCall call, cublasOperation_t trans, int m, int n, const T* alpha,
                    const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy) {
  if (trans != CUBLAS_OP_N) std::swap(m, n);
  const auto matrix = call.matrix("a", a, trans, m, n, lda), from = call.vector("x", x, n, incx);
  const auto to = call.vector("y", y, m, incy);
  return multiply(call, m, 1, n, call.scalar(alpha), matrix, from, call.scalar(beta), to);
}

template <class T>
cublasStatus_t ger(BlasCall call, int m, int n, const T* alpha, const T* x, int incx, const T* y,
                   int incy, T* a, int lda) {
  const auto column = call.vector("x", x, m, incx),
             row = call.matrix("y", y, CUBLAS_OP_N, 1, n, incy);
  const auto to = call.matrix("a", a, CUBLAS_OP_N, m, n, lda);
  return multiply(call, m, n, 1, call.scalar(alpha), column, row, {.value = 1}, to);
}

template <class T>
cublasStatus_t geam(BlasCall call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c,
                    int ldc) {
  const Scalar<T> of_a = call.scalar(alpha), of_b = call.scalar(beta);
  // A matrix whose factor is 0 need not be there.
  const auto first = *of_a == 0 ? Matrix<const T>{c, 0, 0} : call.matrix("a", a, transa, m, n, lda);
  const auto second =
      *of_b == 0 ? Matrix<const T>{c, 0, 0} : call.matrix("b", b, transb, m, n, ldb);
  return call.run([=, to = call.matrix("c", c, CUBLAS_OP_N, m, n, ldc)] {
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < m; ++i)
        to(i, j) = scaled(*of_a, first(i, j)) + scaled(*of_b, second(i, j));
    }
  });
}

template <class T>
cublasStatus_t gemm(BlasCall call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    int k, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta,
                    T* c, int ldc) {
  const auto left = call.matrix("a", a, transa, m, k, lda),
             right = call.matrix("b", b, transb, k, n, ldb);
  const auto to = call.matrix("c", c, CUBLAS_OP_N, m, n, ldc);
  return multiply(call, m, n, k, call.scalar(alpha), left, right, call.scalar(beta), to);
}

template <class T>
cublasStatus_t gemm_batches(const BlasCall& call, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const T* alpha,
                            const T* a, int lda, long long a_step, const T* b, int ldb,
                            long long b_step, const T* beta, T* c, int ldc, long long c_step,
                            int batches) {
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  for (int batch = 0; batch < batches && status == CUBLAS_STATUS_SUCCESS; ++batch)
    status = gemm(call, transa, transb, m, n, k, alpha, a + batch * a_step, lda, b + batch * b_step,
                  ldb, beta, c + batch * c_step, ldc);
  return status;
}

}  // namespace
}  // namespace gpulab::emulator::blas

// NOLINTBEGIN(bugprone-macro-parentheses): lists of parameters and arguments
#define GPULAB_CUBLAS_DEFINITION(name, routine, parameters, arguments)                   \
  cublasStatus_t cublas##name(cublasHandle_t handle, GPULAB_UNWRAP parameters) {         \
    return gpulab::emulator::blas::routine({__func__, handle}, GPULAB_UNWRAP arguments); \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_CUBLAS_FUNCTIONS(GPULAB_CUBLAS_DEFINITION, S, s, float)
GPULAB_CUBLAS_FUNCTIONS(GPULAB_CUBLAS_DEFINITION, D, d, double)
