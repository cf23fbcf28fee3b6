// Matrix products: C += A * B, where A is m by k and B is k by n. Matrices are stored by rows, and
// `lda` is the number of elements from one row of A to the next.
//
// Each element is a chain of fused multiply-adds in the order of k, so the vector and scalar
// versions agree bit for bit. Without a vector unit the first two are scalar too. Safe on all harts.
#ifndef FLYNN_BLAS_H
#define FLYNN_BLAS_H

#include <stddef.h>

typedef void flynn_dgemm_function(size_t m, size_t n, size_t k, const double *a, size_t lda, const double *b,
                                  size_t ldb, double *c, size_t ldc);
typedef void flynn_sgemm_function(size_t m, size_t n, size_t k, const float *a, size_t lda, const float *b, size_t ldb,
                                  float *c, size_t ldc);

flynn_dgemm_function flynn_dgemm, flynn_scalar_dgemm;
flynn_sgemm_function flynn_sgemm, flynn_scalar_sgemm;

#endif
