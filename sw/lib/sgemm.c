#define GEMM flynn_sgemm
#define SCALAR_GEMM flynn_scalar_sgemm
#define BITS 32
typedef float real;

#include "gemm.h"
