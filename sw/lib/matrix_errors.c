#include <flynn/matrix.h>

const char *flynn_matrix_error_text(int error) {
    switch (error) {
    case FLYNN_MATRIX_OK: return "no error";
    case FLYNN_MATRIX_UNKNOWN_COMMAND: return "an unknown command, flag or activation";
    case FLYNN_MATRIX_BAD_SHAPE: return "sizes that do not fit each other";
    case FLYNN_MATRIX_OUTSIDE_MEMORY: return "an operand or a result outside RAM";
    case FLYNN_MATRIX_OUTSIDE_BUFFER: return "bytes outside the unified buffer";
    case FLYNN_MATRIX_OUTSIDE_ACCUMULATORS: return "rows outside the accumulators";
    case FLYNN_MATRIX_WEIGHTS_OVERFLOW: return "more weights than the FIFO holds";
    case FLYNN_MATRIX_WEIGHTS_MISSING: return "a multiplication whose weights were not read";
    case FLYNN_MATRIX_QUEUE_OVERFLOW: return "a command sent to a full queue";
    case FLYNN_MATRIX_PARTIAL_WRITE: return "a command written in less than 64-bit words";
    default: return "an unknown error";
    }
}
