// The one file of the library that touches Verilator.
#include "model.h"

#include <cstdarg>
#include <flynn/config.h>
#include <memory>
#include <sstream>
#include <string>

#include "model_print.h"

#include "../tuning/single_pass.h"

#include "verilated.h"
#include "verilated_syms.h"

#ifdef FLYNN_CHECKED
#include "verilated_vcd_c.h"

namespace {
// Verilator's own file would abort the process when the disk is full.
struct wave_sink final : VerilatedVcdFile {
    void (*deliver)(void *, const char *, size_t) = nullptr;
    void *user = nullptr;

    bool open(const std::string &) override { return true; }
    void close() override {}
    ssize_t write(const char *text, ssize_t size) override {
        deliver(user, text, static_cast<size_t>(size));
        return size;
    }
};
}  // namespace
#endif

struct model {
    VerilatedContext context;
    std::unique_ptr<Vflynn_top> top;
    std::string messages;
#ifdef FLYNN_CHECKED
    wave_sink sink;
    std::unique_ptr<VerilatedVcdC> wave;
#endif
};

static const char top_path[] = "TOP.flynn_top.";
static thread_local model *selected;

model *model_create(uint32_t seed, uint32_t settings, pins *pins) try {
    auto created = std::make_unique<model>();
    model_select(created.get());
    created->context.threads(1);
    created->context.randReset(2);
    created->context.randSeed(static_cast<int>(seed % INT32_MAX) + 1);  // Zero would ask for a seed by chance.
    created->context.fatalOnError(false);
    created->context.assertOn(false);
#ifdef FLYNN_CHECKED
    created->context.traceEverOn(true);
#endif
    created->top = std::make_unique<Vflynn_top>(&created->context, "TOP");

    Vflynn_top &top = *created->top;
#define BIND_PIN(type, name) *(pins->name = &top.name) = 0;
#define BIND_ARRAY(type, name) pins->name = &top.name[0];
    MODEL_PINS(BIND_PIN, BIND_ARRAY)
    top.settings = settings;
    return created.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void model_destroy(model *model) {
    if (model == nullptr) return;
    model_select(model);
    delete model;
}

void model_interrupt(model *model) {
    Vflynn_top &top = *model->top;
    model_select(model);
    model->context.assertOn(false);
    top.memory_rvalid = top.memory_bvalid = top.host_arvalid = top.host_awvalid = top.host_wvalid = 0;
    top.external_reply_valid = top.uart_receive_valid = 0;
}

void model_select(model *model) {
    selected = model;
    Verilated::threadContextp(&model->context);
}

void model_tick(model *model) { evaluate_cycle(*model->top); }

const void *model_variable(const model *model, const char *scope, const char *name) {
    const VerilatedScope *instance = model->context.scopeFind((top_path + std::string(scope)).c_str());
    const VerilatedVar *variable = instance != nullptr ? instance->varFind(name) : nullptr;
    return variable != nullptr ? variable->datap() : nullptr;
}

void model_find_all(model *model, const char *name, void (*found)(void *, const char *, const void *), void *user) {
    for (const auto &[path, scope] : *model->context.scopeNameMap())
        if (const VerilatedVar *variable = scope->varFind(name))
            found(user, path + strlen(top_path), variable->datap());
}

int model_print(const char *format, ...) {
    constexpr size_t kept_bytes = 2000;
    char text[kept_bytes];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (selected->messages.size() < kept_bytes) selected->messages += text;
    return size;
}

#ifdef FLYNN_CHECKED
const char *model_failure(const model *model) { return model->context.gotError() ? model->messages.c_str() : nullptr; }

void model_enable_assertions(model *model) { model->context.assertOn(true); }

void model_open_wave(model *model, const char *scopes, void (*write)(void *, const char *, size_t), void *user) {
    constexpr int every_level = 99;
    model->sink.deliver = write;
    model->sink.user = user;
    model->wave = std::make_unique<VerilatedVcdC>(&model->sink);
    std::istringstream list(scopes != nullptr ? scopes : "");
    for (std::string scope; std::getline(list, scope, ',');) {
        const size_t star = scope.find('*');
        for (int tile = 0; tile < (star != std::string::npos ? FLYNN_TILES : 1); tile++) {
            std::string path = scope;
            if (star != std::string::npos) path.replace(star, 1, std::to_string(tile));
            model->wave->dumpvars(every_level, top_path + path);
        }
    }
    if (scopes != nullptr) model->wave->dumpvars(1, "TOP.clk");
    model->top->trace(model->wave.get(), every_level);
    model->wave->set_time_resolution("1ns");
    model->wave->open("wave");
}

void model_tick_dumping(model *model, uint64_t cycle) {
    Vflynn_top &top = *model->top;
    model->wave->dump(10 * cycle);
    top.clk = 0;
    top.eval();
    model->wave->dump(10 * cycle + 5);
    top.clk = 1;
    top.eval();
}

void model_flush_wave(model *model) { model->wave->flush(); }

void model_close_wave(model *model) { model->wave->close(); }
#endif
