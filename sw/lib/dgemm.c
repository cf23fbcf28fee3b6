#define GEMM flynn_dgemm
#define SCALAR_GEMM flynn_scalar_dgemm
#define BITS 64
typedef double real;

#include "gemm.h"
