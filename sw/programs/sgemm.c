// The matrix product of gemm.h, on singles.
#define NAME "sgemm"
#define GEMM flynn_sgemm
#define SCALAR_GEMM flynn_scalar_sgemm
#define RANDOM flynn_random_floats
typedef float real;

#include "gemm.h"
