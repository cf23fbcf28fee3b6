// Names from a user's program, which may be any bytes.
#ifndef TB_SIM_TEXT_H
#define TB_SIM_TEXT_H

#include <jansson.h>

// A JSON string, with `?` for each control character, and for each byte above ASCII unless all is UTF-8.
json_t *text_json(const char *text);

#endif
