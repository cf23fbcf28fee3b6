// The matrix product of gemm.h, on doubles.
#define NAME "dgemm"
#define GEMM flynn_dgemm
#define SCALAR_GEMM flynn_scalar_dgemm
#define RANDOM flynn_random_doubles
typedef double real;

#include "gemm.h"
