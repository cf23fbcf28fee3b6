// A Flynn system as a SystemC module with TLM-2.0 sockets, built on <flynn/sim.h>.
//
// It takes one cycle in the middle of each `period`, from time zero until its run ends. Accesses are
// loosely timed: Flynn's own memory latency applies, and a delay that a target adds is ignored.
#ifndef FLYNN_SYSTEMC_H
#define FLYNN_SYSTEMC_H

#include <flynn/config.h>
#include <flynn/sim.h>

#include <memory>
#include <string>
#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

namespace flynn {

class system : public sc_core::sc_module {
public:
    // All of RAM, at its own addresses. Images are loaded by debug transport.
    tlm_utils::simple_initiator_socket<system> memory{"memory"};
    // Loads and stores of 1 to 8 bytes, from FLYNN_EXTERNAL_BASE up to FLYNN_ACCELERATOR_BASE.
    tlm_utils::simple_initiator_socket<system> devices{"devices"};
    // RAM as the harts see it, for a user's own masters. Use it from a thread, and not inside a
    // transaction that this module began.
    tlm_utils::simple_target_socket_optional<system> host{"host"};
    // The PLIC's sources 1 to 8. Bind a peripheral's output to one.
    sc_core::sc_vector<sc_core::sc_signal<bool>> interrupts{"interrupts", 8};
    sc_core::sc_event ended;

    // An empty `program` leaves loading to the caller, after sc_start(SC_ZERO_TIME).
    system(const sc_core::sc_module_name &name, const sc_core::sc_time &period, std::string program = "")
        : sc_module(name), period_(period), program_(std::move(program)) {
        if (!sim_) throw std::bad_alloc();
        const flynn_memory ram = {this, read_ram, write_ram};
        const flynn_device window = {this, read_device, write_device};
        flynn_attach_memory(sim(), &ram);
        flynn_attach_device(sim(), FLYNN_EXTERNAL_BASE, FLYNN_ACCELERATOR_BASE - FLYNN_EXTERNAL_BASE, &window);
        host.register_b_transport(this, &system::serve_host);
        SC_THREAD(run);
        set_stack_size(stack_bytes);
        SC_METHOD(pass_on_interrupts);
        for (const auto &line : interrupts) sensitive << line;
    }

    // For settings, the console, statistics and the rest of <flynn/sim.h>, but not for flynn_run().
    flynn_sim *sim() const { return sim_.get(); }
    flynn_state state() const { return state_; }

private:
    SC_HAS_PROCESS(system);
    static constexpr size_t stack_bytes = 8 << 20;

    std::unique_ptr<flynn_sim, void (*)(flynn_sim *)> sim_{flynn_create(), flynn_destroy};
    sc_core::sc_time period_;
    std::string program_;
    flynn_state state_ = FLYNN_RUNNING;
    bool clocking_ = false;  // The model is inside a call, which a target may have put to sleep.

    void start_of_simulation() override {
        if (!program_.empty() && !flynn_load_elf(sim(), program_.c_str())) SC_REPORT_ERROR(name(), flynn_error(sim()));
    }

    // The host socket and slow targets can put the model ahead of time, or behind it.
    void run() {
        const uint64_t ticks = period_.value();
        while (state_ == FLYNN_RUNNING) {
            const uint64_t due = flynn_cycles(sim()) * ticks + ticks / 2, now = sc_core::sc_time_stamp().value();
            if (now < due || clocking_) {
                wait(now < due ? sc_core::sc_time::from_value(due - now) : period_);
                continue;
            }
            clocking_ = true;
            state_ = flynn_run(sim(), 1);
            clocking_ = false;
        }
        ended.notify();
    }

    void pass_on_interrupts() {
        for (unsigned i = 0; i < interrupts.size(); i++) flynn_set_interrupt(sim(), i + 1, interrupts[i].read());
    }

    void serve_host(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay) {
        if (payload.get_byte_enable_ptr() != nullptr)
            return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        if (payload.get_streaming_width() < payload.get_data_length())
            return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
        while (clocking_) wait(period_);
        const uint64_t before = flynn_cycles(sim()), address = payload.get_address();
        bool done = true;
        clocking_ = true;
        if (payload.is_read())
            done = flynn_read_memory(sim(), address, payload.get_data_ptr(), payload.get_data_length());
        if (payload.is_write())
            done = flynn_write_memory(sim(), address, payload.get_data_ptr(), payload.get_data_length());
        clocking_ = false;
        delay += period_ * static_cast<double>(flynn_cycles(sim()) - before);
        payload.set_response_status(done ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }

    bool transport(tlm_utils::simple_initiator_socket<system> &socket, tlm::tlm_command command, uint64_t address,
                   void *bytes, size_t count) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(static_cast<unsigned char *>(bytes));
        payload.set_data_length(static_cast<unsigned>(count));
        payload.set_streaming_width(static_cast<unsigned>(count));
        if (!clocking_) return socket->transport_dbg(payload) == count;
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        return payload.is_response_ok();
    }

    void access_ram(tlm::tlm_command command, uint64_t address, void *bytes, size_t count) {
        constexpr int cannot_run = 125;
        if (transport(memory, command, address, bytes, count)) return;
        SC_REPORT_WARNING(name(), "the memory refused an access, which ends the run");
        flynn_stop(sim(), cannot_run);
    }

    static void read_ram(void *self, uint64_t address, void *bytes, size_t count) {
        static_cast<system *>(self)->access_ram(tlm::TLM_READ_COMMAND, address, bytes, count);
    }

    static void write_ram(void *self, uint64_t address, const void *bytes, size_t count) {
        static_cast<system *>(self)->access_ram(tlm::TLM_WRITE_COMMAND, address, const_cast<void *>(bytes), count);
    }

    static bool read_device(void *user, uint64_t offset, unsigned bytes, uint64_t *value) {
        auto *self = static_cast<system *>(user);
        return self->transport(self->devices, tlm::TLM_READ_COMMAND, FLYNN_EXTERNAL_BASE + offset, value, bytes);
    }

    static bool write_device(void *user, uint64_t offset, unsigned bytes, uint64_t value) {
        auto *self = static_cast<system *>(user);
        return self->transport(self->devices, tlm::TLM_WRITE_COMMAND, FLYNN_EXTERNAL_BASE + offset, &value, bytes);
    }
};

}  // namespace flynn

#endif
