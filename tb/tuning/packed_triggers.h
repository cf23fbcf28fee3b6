// Verilator 5.006 keeps a bool for each clock edge, and tests several before each block of logic.
// With a clock gate for every unit, that was a sixth of the model's instructions. This class takes
// the place of its own and keeps bits, as later versions do, so that one test serves for all.
#ifndef TB_TUNING_PACKED_TRIGGERS_H
#define TB_TUNING_PACKED_TRIGGERS_H

#include <verilated_config.h>

#if VERILATOR_VERSION_INTEGER == 5006000
#define VlTriggerVec VlTriggerVecOfBools
#include <verilated.h>
#undef VlTriggerVec

template <size_t Size> class VlTriggerVec final {
    static constexpr size_t Words = (Size + 63) / 64;
    std::array<uint64_t, Words> words{};

    struct Flag {
        uint64_t &word;
        size_t place;

        operator bool() const { return word >> place & 1; }
        void operator=(uint32_t bit) { word = (word & ~(uint64_t{1} << place)) | uint64_t{bit & 1} << place; }
    };

public:
    Flag at(size_t index) { return {words[index / 64], index % 64}; }
    bool any() const {
        return std::any_of(words.begin(), words.end(), [](uint64_t word) { return word != 0; });
    }
    void clear() { words = {}; }
    void set(const VlTriggerVec &other) {
        for (size_t i = 0; i < Words; i++) words[i] |= other.words[i];
    }
    void andNot(const VlTriggerVec &a, const VlTriggerVec &b) {
        for (size_t i = 0; i < Words; i++) words[i] = a.words[i] & ~b.words[i];
    }
};
#endif

#endif
