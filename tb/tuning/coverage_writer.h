// For `make coverage`, which makes this a member of every model. It saves the model's counts in the
// folder $FLYNN_COVERAGE when the model is destroyed or the process exits, so no bench has to.
#ifndef TB_TUNING_COVERAGE_WRITER_H
#define TB_TUNING_COVERAGE_WRITER_H

#include <cstdlib>
#include <set>
#include <string>
#include <unistd.h>

// verilated.h is left for later, because packed_triggers.h must be the first to include it.
template <typename Context> class coverage_writer_of {
    Context *context;

    static std::set<coverage_writer_of *> &living() {
        static auto *const writers = new std::set<coverage_writer_of *>;
        return *writers;
    }

    static void save_all() {
        while (!living().empty()) (*living().begin())->save();
    }

    void save() {
        const char *folder = getenv("FLYNN_COVERAGE");
        if (living().erase(this) == 0 || folder == nullptr) return;
        std::string path = std::string(folder) + "/XXXXXX";
        if (close(mkstemp(path.data())) == 0) context->coveragep()->write(path.c_str());
    }

public:
    explicit coverage_writer_of(Context *context) : context(context) {
        living().insert(this);
        atexit(save_all);
    }
    ~coverage_writer_of() { save(); }
};

#define coverage_writer coverage_writer_of<VerilatedContext>

#endif
